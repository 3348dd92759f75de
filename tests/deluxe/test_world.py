"""The world generator: its guarantees on whole worlds, then each step on a small drawn map."""

from collections import Counter
from functools import cache
from hashlib import sha256
from itertools import combinations, product

import pytest

from empire._core import Dice
from empire.deluxe.world import generate
from empire.deluxe.world._world import altitudes
from empire.deluxe.world.cities import Lottery, found_cities
from empire.deluxe.world.grid import Grid
from empire.deluxe.world.starts import candidates, spread_starts
from empire.deluxe.world.terrain import flood, grow_forests, mark_heights, run_rivers
from empire.errors import BadInput

LAND = ".:=&^"
EXTREMES = list(product((0, 100), repeat=2))
CASES = [
    *[(20, 20, 4, *settings) for settings in EXTREMES],
    *[(30, 20, 6, *settings) for settings in EXTREMES],
    *[(60, 40, 3, *settings) for settings in EXTREMES],
    (20, 20, 2, None, None),
    (20, 150, 5, 100, 100),
    (200, 20, 2, 0, 0),
    (100, 60, 6, None, None),
    (200, 150, 6, None, None),
]
every_case = pytest.mark.parametrize("case", CASES, ids=str)


def dice(seed=0):
    return Dice(b"%d" % seed, "world")


@cache
def built(width, height, seats, wetness=None, roughness=None, seed=0):
    return generate(width, height, seats, wetness, roughness, dice(seed))


def usual_worlds():
    return [built(60, 40, 4, seed=seed) for seed in range(10)]


def squares(rows, symbols):
    return {(x, y) for y, row in enumerate(rows) for x, at in enumerate(row) if at in symbols}


def around(place):
    x, y = place
    return {(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)} - {place}


def apart(first, second):
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))


def regions(places):
    left, found = set(places), []
    while left:
        region = [left.pop()]
        for place in region:
            joined = around(place) & left
            left -= joined
            region += joined
        found.append(set(region))
    return found


def drawn(*rows):
    """A grid of these rows inside a ring of sea, so the first symbol is at 1,1."""
    grid = Grid(len(rows[0]) + 2, len(rows) + 2)
    sea = "~" * grid.width
    grid.terrain = list(sea + "".join(f"~{row}~" for row in rows) + sea)
    return grid


def inside(grid):
    return [row[1:-1] for row in grid.rows()[1:-1]]


def heights(*rows):
    return [0 if digit == "~" else int(digit) * 100 for digit in drawn(*rows).terrain]


# Whole worlds


@every_case
def test_one_sea_rings_a_map_of_the_size_asked(case):
    width, height = case[:2]
    rows = built(*case).rows
    assert [len(row) for row in rows] == [width] * height
    assert set("".join(rows)) <= set(LAND + "~")
    assert set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)) == {"~"}
    assert len(regions(squares(rows, "~"))) == 1


@every_case
def test_cities_are_counted_exactly_and_stand_on_clear_ground(case):
    width, height, seats = case[:3]
    rows, cities, _ = built(*case)
    assert len(cities) == min(width * height // 50, len(squares(rows, LAND)) // 15) >= 2 * seats
    assert cities == sorted(set(cities), key=lambda city: city[::-1])
    assert set(cities) <= squares(rows, ".")


@every_case
def test_every_landmass_with_a_city_has_a_port(case):
    rows, cities, _ = built(*case)
    sea = squares(rows, "~")
    for landmass in regions(squares(rows, LAND)):
        settled = landmass.intersection(cities)
        assert not settled or any(around(city) & sea for city in settled)


@every_case
def test_every_river_reaches_the_sea(case):
    rows, cities, _ = built(*case)
    sea, rivers = squares(rows, "~"), squares(rows, "=")
    assert rivers
    for river in regions(rivers | set(cities)):  # a city may stand on a river's course
        assert not river & rivers or any(around(place) & sea for place in river)


@every_case
def test_each_seat_starts_in_its_own_city(case):
    _, cities, starts = built(*case)
    assert len(starts) == len(set(starts) & set(cities)) == case[2]


@pytest.mark.parametrize(("wetness", "percent"), [(0, 60), (50, 35), (100, 10)])
def test_wetness_sets_the_share_of_land(wetness, percent):
    assert len(squares(built(52, 42, 2, wetness).rows, LAND)) == 50 * 40 * percent // 100


def test_the_sea_is_lowered_to_fit_two_cities_a_seat():
    assert len(squares(built(30, 20, 6, 100, 0).rows, LAND)) == 6 * 2 * 15


def test_settings_shift_the_terrain():
    def share(symbol, wetness, roughness):
        rows = built(60, 40, 3, wetness, roughness).rows
        return len(squares(rows, symbol)) / len(squares(rows, LAND))

    for symbol in "=&":
        assert share(symbol, 100, 0) > 2 * share(symbol, 0, 0)
    for symbol in "^:&":
        assert share(symbol, 0, 100) > 2 * share(symbol, 0, 0)


def test_roughness_frets_the_coasts():
    def coast(roughness):
        rows = built(100, 60, 2, 50, roughness).rows
        sea = squares(rows, "~")
        return sum(bool(around(place) & sea) for place in squares(rows, LAND))

    assert coast(100) > 1.15 * coast(0)


def test_usual_worlds_have_several_continents_clear_of_the_edge():
    for rows, cities, _ in usual_worlds():
        land = squares(rows, LAND)
        assert sum(len(mass.intersection(cities)) >= 3 for mass in regions(land)) >= 3
        assert sum(x in (1, 58) or y in (1, 38) for x, y in land) < 10


def test_mountains_form_narrow_ranges():
    mountains = squares(built(200, 150, 6, None, None).rows, "^")
    walled_in = sum(around(place) <= mountains for place in mountains)
    in_a_chain = sum(len(chain) for chain in regions(mountains) if len(chain) >= 8)
    assert walled_in < len(mountains) / 8
    assert in_a_chain > len(mountains) * 2 / 3


def test_cities_are_seldom_neighbours():
    cities = set(built(200, 150, 6, None, None).cities)
    assert sum(bool(around(city) & cities) for city in cities) < len(cities) / 10


def test_starts_are_far_apart_alike_and_near_a_port():
    for rows, cities, starts in usual_worlds():
        assert min(apart(*pair) for pair in combinations(starts, 2)) >= 12
        sea, neighbours = squares(rows, "~"), []
        for landmass in regions(squares(rows, LAND)):
            for start in landmass.intersection(starts):
                near = [city for city in landmass.intersection(cities) if apart(city, start) <= 10]
                assert any(apart(city, start) <= 3 and around(city) & sea for city in near)
                neighbours.append(len(near))
        assert min(neighbours) >= max(3, max(neighbours) / 2)


def test_the_same_dice_give_the_same_world_on_any_platform():
    world = generate(60, 40, 4, None, None, dice(0))
    assert world == built(60, 40, 4, seed=0) != built(60, 40, 4, seed=1)
    # Stored games hold their own map, so a deliberate change to the generator may change this.
    assert sha256(repr(tuple(world)).encode()).hexdigest()[:16] == "d5d305051015910f"


def test_giving_a_setting_shifts_no_other_throw():
    throws = dice()
    wetness, roughness = 45 + throws.below(21), 30 + throws.below(41)
    assert built(40, 30, 2) == built(40, 30, 2, wetness) == built(40, 30, 2, None, roughness)


@pytest.mark.parametrize(
    ("width", "height", "seats", "enough"), [(20, 20, 5, 25), (28, 21, 6, 29), (29, 20, 6, 30)]
)
def test_a_world_too_small_for_its_seats_is_refused(width, height, seats, enough):
    with pytest.raises(BadInput, match=f"larger size, such as {enough}x{height}") as refusal:
        generate(width, height, seats, None, None, dice())
    assert refusal.value.code == "bad-option"
    assert len(built(enough, height, seats).cities) == 2 * seats


@pytest.mark.parametrize(
    ("argument", "value"),
    [
        *product([0], (19, 201, 2**40)),
        *product([1], (-1, 19, 201)),
        *product([2], (1, 7)),
        *product([3, 4], (-1, 101)),
    ],
)
def test_arguments_out_of_range_are_errors(argument, value):
    arguments = [40, 30, 2, 50, 50]
    arguments[argument] = value
    with pytest.raises(ValueError, match=str(value)):
        generate(*arguments, dice())


@pytest.mark.parametrize(
    "arguments",
    [(0, 20, 9, 0), (20, 2**30, 9, 0), (20, 20, 0, 0), (20, 20, 400, 0), (20, 20, 9, 101)],
)
def test_the_compiled_step_checks_its_own_arguments(arguments):
    with pytest.raises(ValueError, match="cannot shape"):
        altitudes(*arguments, dice())


# Single steps


def test_the_sea_takes_the_lowest_squares_that_it_can_reach():
    grid = Grid(8, 5)
    flood(grid, heights("999992", "919323", "999994"), land=13)
    assert inside(grid) == [".....~", "...~~~", ".....~"]


def test_the_highest_land_is_mountain_and_the_next_rough():
    grid = drawn("." * 100)
    mark_heights(grid, list(range(len(grid.terrain))), roughness=100)
    assert inside(grid) == ["." * 72 + ":" * 17 + "^" * 11]


def test_a_river_runs_down_its_valley_through_mountain_rough_and_hollow():
    altitude = heights("999999999", "999999999", "987654621", "999999999", "999999999")
    for seed in range(10):
        grid = drawn(".........", ".........", ".^^^^^:::", ".........", ".........")
        run_rivers(grid, altitude, 0, dice(seed))
        assert inside(grid)[2].endswith("===")
        assert "=" not in inside(grid)[0] + inside(grid)[4]


def test_forests_favour_broken_ground():
    grid = drawn(*["." * 30 + "~" + ".:" * 15] * 30)
    grow_forests(grid, 0, 0, dice())
    forests = squares(grid.rows(), "&")
    assert len(forests) == 1800 * 4 // 100
    assert sum(x > 31 for x, _ in forests) > 3 * sum(x < 31 for x, _ in forests)
    assert len(squares(grid.rows(), ":")) == 450


def test_no_city_takes_a_mountain_or_a_landmass_without_room_for_a_port():
    grid = drawn("^^^~&^=", "^:^~^:^", "^^^~^^^")
    cities = found_cities(grid, 3, dice())
    assert [grid.place(city) for city in cities] == [(5, 1), (7, 1), (6, 2)]
    assert inside(grid) == ["^^^~.^.", "^:^~^.^", "^^^~^^^"]


def test_the_first_city_moves_to_a_port():
    for seed in range(10):
        grid = drawn("^^^^^", "^...^", "^....", "^...^", "^^^^^")
        assert grid.place(*found_cities(grid, 1, dice(seed))) == (5, 3)


def test_a_lone_island_has_a_quarter_of_the_chance():
    throws, grid = dice(), drawn(".~..")
    wins = Counter(grid.place(*found_cities(grid, 1, throws)) for _ in range(900))
    assert 70 < wins[1, 1] < 130


def test_damping_fades_over_five_squares_and_adds_up():
    grid = drawn("." * 7)
    lottery = Lottery(grid)
    for square in grid.land():
        lottery.enter(square, 10_000)
    lottery.damp(grid.land()[0])
    assert lottery.tickets[1][1:8] == [0, 100, 1200, 4000, 7000, 9200, 10_000]
    lottery.damp(grid.land()[6])
    assert lottery.tickets[1][1:8] == [0, 92, 840, 1600, 840, 92, 0]


def test_starts_pass_over_a_lone_city_and_are_dealt_evenly():
    grid = drawn(".......~~~.......~~~~~~.")
    cities = [grid.width + x for x in (1, 4, 7, 11, 14, 17, 24)]
    throws = dice()
    sites = candidates(grid, cities, 2, throws)
    deals = Counter(
        tuple(grid.place(start.square)[0] for start in spread_starts(grid, sites, 2, throws))
        for _ in range(200)
    )
    assert deals.keys() == {(1, 17), (17, 1)}
    assert 75 < deals[1, 17] < 125
