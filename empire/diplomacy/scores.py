"""The two common ways to score a finished game. Each shares out 100 points."""

from collections.abc import Sequence

from .known import Power
from .shapes import Score

# In these the game was only stopped, so all who survive share the points, and not just the leaders.
STOPPED = ("last-year", "turn-limit", "stalemate")


def scores(power: Power, winners: Sequence[int], reason: str) -> dict[str, Score]:
    position = power.position
    names = position.board.powers
    size = position.unit_count if position.prototype else position.center_count
    sharers = filter(power.survives, range(len(names))) if reason in STOPPED else winners
    squares = {number: size(number) ** 2 for number in sharers}
    total = sum(squares.values())
    table = {name: Score(draw_size=0.0, sum_of_squares=0.0) for name in names}
    for number, square in squares.items():
        equal = 100 / len(squares)
        by_size = 100 * square / total if total else equal
        table[names[number]] = Score(draw_size=round(equal, 2), sum_of_squares=round(by_size, 2))
    return table
