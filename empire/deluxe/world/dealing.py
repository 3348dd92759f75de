"""Starts for a map that somebody drew, chosen as they are on a world of our own."""

from collections.abc import Collection, Sequence

from ..._core import Dice
from .even_starts import even_starts
from .grid import SEA, Grid
from .starts import candidates, shuffled, spread_starts

MOST_CITIES = 600  # as on the largest world; of more, a sample stands for them all

Square = tuple[int, int]


def deal(
    rows: list[str],
    cities: Sequence[Square],
    barred: Collection[Square],
    seats: int,
    even: bool,
    dice: Dice,
) -> list[Square]:
    """A city for each seat. There must be enough that are not `barred`."""
    shore = SEA * (len(rows[0]) + 2)  # a grid has sea all round, and a drawn map need not
    grid = Grid.from_rows([shore, *(SEA + row + SEA for row in rows), shore])
    free = [grid.square(x + 1, y + 1) for x, y in cities if (x, y) not in barred]
    squares = sorted(shuffled(sorted(free), dice)[:MOST_CITIES])
    sites = candidates(grid, squares, seats, dice)
    starts = spread_starts(grid, sites, seats, dice)
    if even:
        starts = even_starts(grid, squares, sites, starts, dice)
    return [(x - 1, y - 1) for x, y in (grid.place(start.square) for start in starts)]
