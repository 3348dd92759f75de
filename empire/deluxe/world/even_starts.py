"""Moves the starts until they are appraised alike, keeping them well apart and worth playing."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from ..._core import Dice
from .appraisal import POINT, Appraiser
from .grid import Grid
from .starts import Site, gap, shuffled

ELBOW_ROOM = 12  # squares between starts, on a world that can spare them
PROMISE = 60  # percent of the least promise among the spread starts that each keeps
LEVEL = POINT // 40  # this near the mean is level, since the appraisal errs by far more
SLACK = POINT // 2  # how much worse a move may make things at first, to get out of a rut
MOVES = 4000  # tried at most; most of them come too near a rival
APPRAISALS = 400  # of the whole deal, at most
WORK = 400_000  # at most, in appraisals times seats times cities


def even_starts(
    grid: Grid, cities: list[int], sites: list[Site], spread: list[Site], dice: Dice
) -> list[Site]:
    """Move one start at a time from the `spread` ones, ever less willing to make things worse."""
    appraiser, seats = Appraiser(grid, cities), len(spread)
    nearest = gap_to_keep(least_gap(grid, spread))
    poorest = min([site.promise for site in spread]) * PROMISE
    sites = [site for site in sites if 100 * site.promise >= poorest]

    @cache
    def unevenness(starts: frozenset[Site]) -> int:
        """The mean distance of an appraisal from the mean."""
        worth = appraiser.appraise([site.square for site in starts])
        return sum([abs(seats * each - sum(worth)) for each in worth]) // seats**2

    best = starts = frozenset(spread)
    allowed = min(APPRAISALS, WORK // (seats * len(cities)))
    for move in range(MOVES):
        spent = max(MOVES * unevenness.cache_info().misses // allowed, move)
        if unevenness(best) <= LEVEL or spent >= MOVES:
            break
        trial = sorted(starts)
        trial[dice.below(seats)] = sites[dice.below(len(sites))]
        if least_gap(grid, trial) >= nearest:
            slack = SLACK * (MOVES - spent) // (MOVES * seats)
            if unevenness(frozenset(trial)) <= unevenness(starts) + slack:
                starts = frozenset(trial)
                best = min(best, starts, key=unevenness)
    return shuffled(sorted(best), dice)


def gap_to_keep(spread: int) -> int:
    """Half of the spread starts' gap, since the far corners of a world are seldom alike.

    A cramped world keeps three quarters.
    """
    return max(-(-spread // 2), min(-(-spread * 3 // 4), ELBOW_ROOM))


def least_gap(grid: Grid, starts: Sequence[Site]) -> int:
    return min([gap(grid, a.square, b.square) for a, b in combinations(starts, 2)])
