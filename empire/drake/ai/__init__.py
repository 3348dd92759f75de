"""The computer player. It keeps no plan: before each step it weighs every errand afresh."""

from collections.abc import Iterator

from ..._core import Dice
from ...ruleset import Step
from ..known import Position, rate_capitals
from ._ai import Temper, further_cost, next_steps

# A turn needs a handful. The bound is there so that no position can make one endless.
MOST_STEPS = 40


def play_turn(position: Position, temper: Temper, dice: Dice) -> Iterator[Step]:
    if position.choosing():
        yield _choose_capital(position, temper, dice)
        return
    wasted = sum(dice.below(100) < temper.dawdling for _ in position.dice if temper.dawdling)
    for _ in range(MOST_STEPS):
        steps = next_steps(position, temper, len(position.dice) > wasted)
        if not steps:
            break
        yield from map(Step._make, steps)
    yield Step("end", {})


def _choose_capital(position: Position, temper: Temper, dice: Dice) -> Step:
    _, square = min(
        (10 * (cost + dice.below(temper.whim)) + further_cost(position, temper, square), square)
        for cost, square in rate_capitals(position)
    )
    return Step("capital", {"at": position.board.xy(square)})
