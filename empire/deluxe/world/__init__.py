"""Builds a world from dice alone: relief, sea, terrain, cities and starts, in that order."""

from typing import NamedTuple

from ..._core import Dice
from ...errors import BadInput
from ._world import altitudes
from .cities import SQUARES_A_CITY, city_count, found_cities, land_for
from .even_starts import even_starts
from .grid import Grid
from .starts import candidates, spread_starts
from .terrain import flood, grow_forests, land_share, mark_heights, run_rivers

__all__ = ["World", "generate"]

LONG_SIDES = range(20, 201)
SHORT_SIDES = range(20, 151)
SEATS = range(2, 7)
PERCENTS = range(101)
CITIES_A_SEAT = 2

# Left to chance, a world has several continents and neither bare plains nor walls of rock.
USUAL_WETNESS = range(45, 66)
USUAL_ROUGHNESS = range(30, 71)


class World(NamedTuple):
    rows: list[str]  # a symbol of `grid` for each square; a city's square is clear
    cities: list[tuple[int, int]]  # (x, y), in reading order
    starts: list[tuple[int, int]]  # one of `cities` for each seat


def generate(
    width: int,
    height: int,
    seats: int,
    wetness: int | None,
    roughness: int | None,
    dice: Dice,
    even: bool = False,
) -> World:
    """The same dice give the same world on any platform. None leaves a setting to the dice.

    `even` changes the starts and nothing else.
    """
    short, long = sorted((width, height))
    if short not in SHORT_SIDES or long not in LONG_SIDES or seats not in SEATS:
        raise ValueError(f"cannot build a {width}x{height} world for {seats} seats")
    _require_room(width, height, seats)
    wetness = _setting(wetness, USUAL_WETNESS, dice)
    roughness = _setting(roughness, USUAL_ROUGHNESS, dice)

    grid = Grid(width, height)
    land = max(land_share(grid, wetness), land_for(seats * CITIES_A_SEAT))
    altitude = altitudes(width, height, land, roughness, dice)
    flood(grid, altitude, land)
    mark_heights(grid, altitude, roughness)
    run_rivers(grid, altitude, wetness, dice)
    grow_forests(grid, wetness, roughness, dice)
    cities = found_cities(grid, city_count(width * height, land), dice)
    sites = candidates(grid, cities, seats, dice)
    starts = spread_starts(grid, sites, seats, dice)
    if even:
        starts = even_starts(grid, cities, sites, starts, dice)
    return World(
        grid.rows(),
        [grid.place(city) for city in cities],
        [grid.place(start.square) for start in starts],
    )


def _require_room(width: int, height: int, seats: int) -> None:
    needed = seats * CITIES_A_SEAT * SQUARES_A_CITY
    if width * height < needed:
        raise BadInput(
            "bad-option",
            f"A {width}x{height} world is too small to hold {CITIES_A_SEAT} cities for each of "
            f"{seats} seats. Choose a larger size, such as {-(-needed // height)}x{height}.",
        )


def _setting(given: int | None, usual: range, dice: Dice) -> int:
    drawn = usual[dice.below(len(usual))]  # even if given, so that later throws do not shift
    if given is None:
        return drawn
    if given not in PERCENTS:
        raise ValueError(f"wetness and roughness run from 0 to 100, not {given}")
    return given
