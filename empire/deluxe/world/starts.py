"""Chooses the starting cities: far apart, of like promise, and dealt to the seats by lot.

A seed keeps the starts that this gives it, so a better choice belongs in `even_starts`.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeVar

from ..._core import Dice
from .grid import MOUNTAIN, Grid

REACH = 10  # steps overland: about as far as the first infantry get before ships matter
NEAR_PORT = 3  # steps
CITY_WORTH = 40  # in squares of open land; a city next door is worth twice that
FAR_PORT_FLAWS = 2
LONELY_FLAWS = {0: 8, 1: 1}  # by the number of other cities within reach
CHOICE = 4  # candidates wanted for each seat, before flawed ones are let in
MOST_CANDIDATES = 60  # bounds the work on a large world
SEARCHES = 5

T = TypeVar("T")


class Site(NamedTuple):
    square: int
    flaws: int  # for a distant port and for want of neighbours
    promise: int  # the worth of the cities and open land within reach
    landmass: int
    room: int  # cities on the whole landmass


def spread_starts(grid: Grid, sites: list[Site], seats: int, dice: Dice) -> list[Site]:
    gaps = {site.square: {site.square: 0} for site in sites}
    for first, second in combinations(gaps, 2):
        gaps[first][second] = gaps[second][first] = gap(grid, first, second)

    @cache  # the searches soon cross each other's tracks
    def merit(starts: tuple[Site, ...]) -> int:
        """A product, so that no virtue makes up for the lack of another. Powers are weights."""
        apart = min([gaps[a.square][b.square] for a, b in combinations(starts, 2)])
        promise = [start.promise for start in starts]
        homes = [start.landmass for start in starts]
        room = [100 * start.room // homes.count(start.landmass) for start in starts]
        flaws = sum([start.flaws for start in starts])
        return apart**3 * _likeness(promise) ** 3 * _likeness(room) * min(promise) // (2 + flaws)

    def search() -> tuple[Site, ...]:
        """From a random choice, move one start at a time for as long as that helps."""
        starts = tuple(shuffled(sites, dice)[:seats])
        best, before = merit(starts), -1
        while best > before:
            before = best
            for seat in range(seats):
                for site in sites:
                    trial = (*starts[:seat], site, *starts[seat + 1 :])
                    if (worth := merit(trial)) > best:
                        starts, best = trial, worth
        return starts

    starts = max([search() for _ in range(SEARCHES)], key=merit)
    return shuffled(starts, dice)


def candidates(grid: Grid, cities: list[int], seats: int, dice: Dice) -> list[Site]:
    """The least flawed cities, or a random sample if there are many."""
    homes: dict[int, tuple[int, int]] = {}
    for number, landmass in enumerate(grid.landmasses()):
        home = set(cities).intersection(landmass)
        homes |= dict.fromkeys(sorted(home), (number, len(home)))

    sites = []
    flawless = 0
    for city in shuffled(cities, dice):
        steps = grid.walk(city, REACH)
        near = [square for square in steps if square in homes]
        promise = sum([grid.terrain[square] != MOUNTAIN for square in steps])
        promise += sum([CITY_WORTH * (2 * REACH - steps[other]) // REACH for other in near])
        port = any(steps[other] <= NEAR_PORT and grid.on_coast(other) for other in near)
        flaws = (0 if port else FAR_PORT_FLAWS) + LONELY_FLAWS.get(len(near) - 1, 0)
        sites.append(Site(city, flaws, promise, *homes[city]))
        flawless += flaws == 0
        if flawless == MOST_CANDIDATES:
            break
    sites.sort(key=lambda site: site.flaws)
    worst = sites[: CHOICE * seats][-1].flaws
    return [site for site in sites if site.flaws <= worst][:MOST_CANDIDATES]


def gap(grid: Grid, first: int, second: int) -> int:
    (x, y), (i, j) = grid.place(first), grid.place(second)
    return max(abs(x - i), abs(y - j))


def _likeness(amounts: list[int]) -> int:
    """From 1, for amounts far apart, to 101 for equal ones."""
    return 1 + 100 * min(amounts) // max(amounts)


def shuffled(items: Sequence[T], dice: Dice) -> list[T]:
    items = list(items)
    for last in range(len(items) - 1, 0, -1):
        pick = dice.below(last + 1)
        items[last], items[pick] = items[pick], items[last]
    return items
