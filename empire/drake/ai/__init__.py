"""The computer player. It keeps no plan: before each step it weighs every errand afresh."""

from collections.abc import Iterator

from ..._core import Dice
from ...ruleset import Briefing, Step
from ..known import Position, rate_capitals
from ._ai import next_steps
from .temper import TEMPERS, Temper

# A turn needs a handful. The bound is there so that no position can make one endless.
MOST_STEPS = 40


def play_turn(position: Position, briefing: Briefing) -> Iterator[Step]:
    temper = TEMPERS[briefing.level]
    if position.choosing():
        yield _choose_capital(position, temper, briefing.dice)
        return
    wasted = sum(briefing.dice.below(100) < temper.dawdling for _ in position.dice)
    for _ in range(MOST_STEPS):
        steps = next_steps(position, temper, len(position.dice) > wasted)
        if not steps:
            break
        yield from map(Step._make, steps)
    yield Step("end", {})


def _choose_capital(position: Position, temper: Temper, dice: Dice) -> Step:
    _, square = min(
        (cost + dice.below(temper.whim), square) for cost, square in rate_capitals(position)
    )
    return Step("capital", {"at": position.board.xy(square)})
