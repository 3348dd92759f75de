"""The games that the appraisal of starts is fitted to: equal computers, from random starts."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from empire import Simulation
from empire._core import Dice
from empire.deluxe.known import BY_NAME, Side
from empire.deluxe.world import World, generate
from empire.deluxe.world.grid import Grid
from empire.deluxe.world.starts import candidates, gap
from empire.play.playable import table_of

# Width, height, seats, level, and the number of worlds.
BATCHES = [
    (60, 40, 2, "expert", 560),
    (60, 40, 2, "standard", 160),
    (100, 60, 2, "expert", 150),
    (40, 30, 2, "expert", 100),
    (60, 40, 3, "expert", 40),
    (60, 40, 4, "expert", 70),
    (60, 40, 6, "expert", 30),
]
DEALS = 3  # choices of starts in each world
APART = 60  # percent of the gap between the world's own starts that they keep
SWAPS = 40  # random changes that turn the world's own starts into a deal
STRIDE = 5  # turns between readings
FIRST_VERDICT, LAST_VERDICT = 90, 180  # turns; the end of a game is the dearest part to play
ROUT = 3  # a seat with this many times the cities of any other has won
INFANTRY = BY_NAME["infantry"].index


class Deal(NamedTuple):
    width: int
    height: int
    level: str
    seed: str
    starts: list[int]

    @property
    def world(self) -> tuple[int, int, int, str]:
        return self.width, self.height, len(self.starts), self.seed


# After each stride, for each seat: its cities, and the infantry that it killed less those it lost.
Readings = list[list[tuple[int, int]]]


@lru_cache(maxsize=1)
def world_of(width: int, height: int, seats: int, seed: str) -> tuple[World, Grid, list[int]]:
    world = generate(width, height, seats, None, None, Dice(seed.encode(), "world"))
    grid = Grid.from_rows(world.rows)
    return world, grid, [grid.square(*city) for city in world.cities]


def worlds() -> Iterator[tuple[int, int, int, str, str]]:
    for width, height, seats, level, count in BATCHES:
        for number in range(count):
            yield width, height, seats, level, f"fit/{width}/{seats}/{level}/{number}"


def play_world(terms: tuple[int, int, int, str, str]) -> list[tuple[Deal, Readings]]:
    """Each deal is played twice, the second time with the seats in reverse."""
    width, height, seats, level, seed = terms
    world, grid, cities = world_of(width, height, seats, seed)
    dice = Dice(seed.encode(), "deals")
    sites = [site.square for site in candidates(grid, cities, seats, dice)]
    starts = [grid.square(*start) for start in world.starts]
    least = min(gap(grid, *pair) for pair in combinations(starts, 2)) * APART // 100
    games = []
    for _ in range(DEALS):
        for swap in range(SWAPS * seats):
            trial = starts.copy()
            trial[swap % seats] = sites[dice.below(len(sites))]
            if min(gap(grid, *pair) for pair in combinations(trial, 2)) > least:
                starts = trial
        for seated in (starts, starts[::-1]):
            deal = Deal(width, height, level, seed, seated)
            games.append((deal, play(deal, f"{seed}/{len(games)}")))
    return games


def play(deal: Deal, seed: str) -> Readings:
    world, grid, _ = world_of(*deal.world)
    owners = {grid.place(start): f"seat{seat}" for seat, start in enumerate(deal.starts)}
    cities = [{"at": list(city), "owner": owners.get(city)} for city in world.cities]
    players = [f"{name}:{deal.level}" for name in owners.values()]
    game = Simulation.create("deluxe", players, seed, None, {"map": world.rows, "cities": cities})
    sides = table_of(game).now().state.sides
    readings = []
    while game.turn <= LAST_VERDICT and not game.outcome:
        game.play_ai(STRIDE)
        readings.append([read(side) for side in sides])
        *_, second, first = sorted(held for held, _ in readings[-1])
        if game.turn > FIRST_VERDICT and first >= ROUT * second:
            break
    return readings


def read(side: Side) -> tuple[int, int]:
    held = sum(town.owner == side.seat for town in side.towns.values())
    return 0 if side.out else held, side.kills[INFANTRY] - side.losses[INFANTRY]
