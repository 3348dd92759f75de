"""How well a seat is likely to do from a starting city, given where its rivals start.

An appraisal is a weighted sum of logarithms, all in integers. benchmarks/fit_starts.py fits the
weights to played games.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul
from typing import NamedTuple

import orjson

from .grid import Grid
from .starts import REACH, gap

DOUBLING = 128  # what a feature gains when its amount doubles
WEIGHT_SCALE = 1000
POINT = DOUBLING * WEIGHT_SCALE  # a lead of this much multiplies the odds of winning by e

CITY = 1000  # what a city adds to an amount from no distance at all
NEAR, MIDDLE, FAR = 24, 48, 72  # distances at which it has faded to nothing
LONGEST_WALK = 20  # to a first city or to a port; further makes no odds
LONGEST_HOP = 40
CONTEST = 12  # a seat that is this much nearer to a city than any rival is sure of it
OVERLAND = 10_000  # a head start for whoever needs no ship


class Features(NamedTuple):
    """The heartland is the cities within REACH steps. A city is open unless a rival walks to it
    first. The realm is the seat's likely share of each city, once none is neutral.

    Each field is the logarithm of:
    """

    first_city: int  # the steps to the nearest other city
    edge: int  # the distance to the edge of the map
    hop: int  # the distance from the heartland to the nearest city overseas
    rival: int  # the distance to the nearest rival
    home: int  # the open cities of its landmass, by their steps
    near: int  # the open cities, by their distance from the heartland
    overseas: int  # those of them on other landmasses
    far: int  # the open cities, by the voyage through one of its ports
    hostile: int  # the cities that are not open, by their distance from the heartland
    realm: int  # the cities of the realm
    landmass: int  # the cities on a landmass of the realm, on average: troops on islets lie idle
    scatter: int  # the mean square of the realm's distances from its middle
    depth: int  # the mean voyage of the nearest rival to the realm


class Surroundings(NamedTuple):
    """What does not depend on the rivals. Each table leaves out the cities that add nothing."""

    steps: dict[int, int]  # to each city of the landmass
    first_city: int
    edge: int
    hop: int
    home: dict[int, int]
    near: dict[int, int]
    overseas: dict[int, int]
    far: dict[int, int]
    hostile: dict[int, int]
    voyages: list[int]  # to every city, in order
    arrivals: list[int]  # the same, but by land where that can be done


class Appraiser:
    """Serves one world. It keeps what it works out, since a search asks about many deals."""

    def __init__(self, grid: Grid, cities: list[int]) -> None:
        self._grid, self._cities = grid, cities
        self._places = [grid.place(city) for city in cities]
        self._landmass_logs = _landmass_logs(grid, cities)
        self._distances = cache(self._measure_distances)
        self._surroundings = cache(self._survey)
        self._claims = cache(self._find_claims)

    def appraise(self, starts: Sequence[int]) -> list[int]:
        """By seat. Only the differences mean anything."""
        weights = fitted_weights()[table_for(len(starts))]
        return [sum(map(mul, weights, features)) for features in self.features(starts)]

    def features(self, starts: Sequence[int]) -> list[Features]:
        return [
            self._features(start, [other for other in starts if other != start]) for start in starts
        ]

    def _features(self, start: int, rivals: list[int]) -> Features:
        around = self._surroundings(start)
        lost = set[int]().union(*[self._claims(start, rival) for rival in rivals])

        def claimed(table: dict[int, int]) -> int:
            return sum([table[city] for city in table.keys() & lost])

        def unclaimed(table: dict[int, int]) -> int:
            return sum(table.values()) - claimed(table)

        realm, landmass, scatter, depth = self._realm(around, list(map(self._surroundings, rivals)))
        return Features(
            first_city=log(around.first_city),
            edge=log(around.edge),
            hop=log(around.hop),
            rival=log(min([gap(self._grid, start, rival) for rival in rivals])),
            home=log(unclaimed(around.home)),
            near=log(unclaimed(around.near)),
            overseas=log(CITY + unclaimed(around.overseas)),
            far=log(unclaimed(around.far)),
            hostile=log(CITY + claimed(around.hostile)),
            realm=realm,
            landmass=landmass,
            scatter=scatter,
            depth=depth,
        )

    def _realm(self, ours: Surroundings, rivals: list[Surroundings]) -> tuple[int, int, int, int]:
        arrivals = zip(ours.arrivals, _least([rival.arrivals for rival in rivals]), strict=True)
        voyages = _least([rival.voyages for rival in rivals])
        size = landmass = depth = east = south = squares = 0
        for index, (we, they) in enumerate(arrivals):
            if we < they + CONTEST:
                share, (x, y) = min(they + CONTEST - we, 2 * CONTEST), self._places[index]
                size += share
                landmass += share * self._landmass_logs[index]
                depth += share * voyages[index]
                east, south = east + share * x, south + share * y
                squares += share * (x * x + y * y)
        scatter = CITY * (size * squares - east**2 - south**2) // size**2
        return log(size), landmass // size, log(CITY + scatter), log(CITY + CITY * depth // size)

    def _find_claims(self, start: int, rival: int) -> list[int]:
        """The cities that the rival walks to first."""
        ours, theirs = self._surroundings(start).steps, self._surroundings(rival).steps
        return [city for city, steps in theirs.items() if city not in ours or steps < ours[city]]

    def _survey(self, start: int) -> Surroundings:
        grid, walk = self._grid, self._grid.walk(start)
        steps = {city: walk[city] for city in self._cities if city in walk}
        heartland = self._nearest({city: 0 for city in steps if steps[city] <= REACH})
        overseas = {city: heartland[city] for city in self._cities if city not in steps}
        ports = [city for city in steps if steps[city] <= LONGEST_WALK and grid.on_coast(city)]
        voyages = self._nearest({city: steps[city] // 2 for city in (start, *ports)})
        x, y = grid.place(start)
        return Surroundings(
            steps,
            first_city=min([LONGEST_WALK, *filter(None, steps.values())]),
            edge=min(x, y, grid.width - 1 - x, grid.height - 1 - y),
            hop=min([LONGEST_HOP, *overseas.values()]),
            home=_faded(steps, FAR),
            near=_faded(heartland, NEAR),
            overseas=_faded(overseas, NEAR),
            far=_faded(voyages, FAR),
            hostile=_faded(heartland, MIDDLE),
            voyages=list(voyages.values()),
            arrivals=[
                steps[city] - OVERLAND if city in steps else voyage
                for city, voyage in voyages.items()
            ],
        )

    def _nearest(self, sources: dict[int, int]) -> dict[int, int]:
        """The least distance to each city from any source, each of which has its own delay."""
        rows = [[delay + far for far in self._distances(city)] for city, delay in sources.items()]
        return dict(zip(self._cities, _least(rows), strict=True))

    def _measure_distances(self, city: int) -> list[int]:
        x, y = self._grid.place(city)
        return [max(abs(x - i), abs(y - j)) for i, j in self._places]


def _landmass_logs(grid: Grid, cities: list[int]) -> list[int]:
    """For each city, the logarithm of how many its landmass has."""
    counts: dict[int, int] = {}
    for landmass in grid.landmasses():
        settled = set(cities).intersection(landmass)
        counts |= dict.fromkeys(settled, len(settled))
    return [log(counts[city]) for city in cities]


def _least(rows: list[list[int]]) -> list[int]:
    """Column by column."""
    return list(map(min, *rows)) if len(rows) > 1 else rows[0]


def _faded(distances: dict[int, int], limit: int) -> dict[int, int]:
    return {
        city: CITY * (limit - distance) ** 2 // limit**2
        for city, distance in distances.items()
        if distance < limit
    }


@lru_cache(maxsize=4096)
def log(amount: int) -> int:
    """To base 2, in steps of 1/DOUBLING. Unlike `math.log`, it is the same on every platform."""
    power: int = amount**DOUBLING
    return power.bit_length() - 1


def table_for(seats: int) -> str:
    """Neighbours are a danger to both of two seats alike, but not to each of several."""
    return "two_seats" if seats == 2 else "more_seats"


@cache
def fitted_weights() -> dict[str, Features]:
    tables = orjson.loads(files(__package__).joinpath("appraisal.json").read_bytes())
    return {name: Features(**weights) for name, weights in tables.items()}
