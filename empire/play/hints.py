"""What the master would do in a seat, acted out on a spare copy of what that seat knows."""

from .._core import Dice
from ..ruleset import Step
from .computers import brief
from .turns import Play


def hint(play: Play, seat: int) -> list[str]:
    play.state.require_accepted(seat)
    ruleset = play.ruleset
    spare, act = ruleset.rehearsal(play.knowledge(seat))
    dice = Dice(b"", f"hint/{seat}/{play.state.turn}")  # which owe nothing to the game's secret
    orders = []
    for chosen in ruleset.computer(spare, brief(play, seat, "master", dice)):
        step = Step(chosen.kind, chosen.data)
        if step.kind != "memo":
            orders.append(ruleset.phrase(step))
            if step.kind == "end" or not act(step):
                break
    return orders
