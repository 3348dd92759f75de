"""What the master would do in a seat, acted out on a spare copy of what that seat knows."""

from typing import Any

from .._core import Dice
from ..ruleset import Step
from ..shapes import Advice
from .computers import brief
from .turns import Play


def hint(play: Play, seat: int, unit: str | None) -> list[str]:
    if unit is not None:
        return [order for each in advise(play, seat, unit) for order in each["orders"]]
    return [play.ruleset.phrase(step) for step in _rehearse(play, seat, None)]


def advise(play: Play, seat: int, unit: str | None) -> list[Advice]:
    errands: list[Any] = []
    return play.ruleset.advise(play.knowledge(seat), _rehearse(play, seat, errands), errands, unit)


def _rehearse(play: Play, seat: int, errands: list[Any] | None) -> list[Step]:
    play.state.require_accepted(seat)
    spare, act = play.ruleset.rehearsal(play.knowledge(seat))
    dice = Dice(b"", f"hint/{seat}/{play.state.turn}")  # which owe nothing to the game's secret
    briefing, steps = brief(play, seat, "master", dice)._replace(errands=errands), []
    for chosen in play.ruleset.computer(spare, briefing):
        if chosen.kind != "memo":
            steps.append(step := Step(chosen.kind, chosen.data))
            if step.kind == "end" or not act(step):
                break
    return steps
