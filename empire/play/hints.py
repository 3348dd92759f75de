"""What the master would do in a seat, acted out on a spare copy of what that seat knows."""

from typing import Any

from .._core import Dice
from ..ruleset import Step
from ..shapes import Advice
from .computers import brief
from .turns import Play


def hint(play: Play, seat: int, unit: str | None) -> list[str]:
    if unit is not None:
        return hint_and_advice(play, seat, unit)[0]
    return [play.ruleset.phrase(step) for step in _rehearse(play, seat, None)]


def advise(play: Play, seat: int, unit: str | None) -> list[Advice]:
    return hint_and_advice(play, seat, unit)[1]


def hint_and_advice(play: Play, seat: int, unit: str | None) -> tuple[list[str], list[Advice]]:
    """Both from one rehearsal."""
    errands: list[Any] = []
    steps = _rehearse(play, seat, errands)
    advice = play.ruleset.advise(play.knowledge(seat), steps, errands, unit)
    if unit is None:
        return [play.ruleset.phrase(step) for step in steps], advice
    return [order for each in advice for order in each["orders"]], advice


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
