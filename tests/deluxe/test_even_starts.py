"""Even starts: the appraisal on drawn maps, the choice on whole worlds, and the option."""

import math
import os
import subprocess
from hashlib import sha256
from itertools import combinations
from pathlib import Path

import pytest

from empire import BadInput, Simulation
from empire.deluxe.world import generate
from empire.deluxe.world.appraisal import CITY, DOUBLING, POINT, Appraiser, log
from empire.deluxe.world.grid import Grid
from empire.play import setup

from .drawn import scenario
from .test_world import CASES, apart, built, dice, drawn

SEATS = ["red", "blue"]
SIZE = {"size": "60x40"}


def appraiser(*rows):
    """For a drawn map on which `*` is a city and a digit a start. Gives the starts too."""
    grid = drawn(*rows)
    marks = {square: mark for square, mark in enumerate(grid.terrain) if mark not in ".~"}
    starts = sorted((square for square in marks if marks[square] != "*"), key=marks.get)
    return Appraiser(grid, list(marks)), starts


def appraise(*rows):
    judge, starts = appraiser(*rows)
    return judge.appraise(starts)


def even(width, height, seats, wetness=None, roughness=None, seed=0):
    return generate(width, height, seats, wetness, roughness, dice(seed), even=True)


def lead(world):
    grid = Grid.from_rows(world.rows)
    judge = Appraiser(grid, [grid.square(*city) for city in world.cities])
    worth = judge.appraise([grid.square(*start) for start in world.starts])
    return (max(worth) - min(worth)) / POINT


def least_gap(world):
    return min(apart(*pair) for pair in combinations(world.starts, 2))


# The appraisal


def test_the_logarithm_is_rounded_down_to_a_step():
    for amount in (*range(1, 300), 1023, 1024, 1025, 600_000):
        assert log(amount) == math.floor(DOUBLING * math.log2(amount))


def test_mirrored_starts_are_appraised_alike():
    first, second = appraise("1..*...*~~~~~*~~~~~*...*..2")
    assert first == second


def test_more_cities_at_home_or_a_short_voyage_away_are_worth_more():
    first, second = appraise("1..*..*..*~~~~~~~~~~~......*..2")
    assert first > second
    first, second = appraise("1..*" + "~" * 30 + "*.*~~*..2")
    assert first < second


def test_a_city_on_a_shared_landmass_counts_for_whoever_walks_to_it_first():
    judge, starts = appraiser("1.....*.............2")
    first, second = judge.features(starts)
    assert first.home > second.home == log(CITY)
    assert first.hostile < second.hostile


def test_of_three_seats_the_one_between_the_others_is_worst_off():
    first, middle, last = appraise("1..*..*~~~~~*..2..*~~~~~*..*..3")
    assert middle < first == last


# The choice


@pytest.mark.parametrize("case", CASES, ids=str)
def test_only_the_starts_change_and_they_stay_apart_and_grow_no_less_even(case):
    spread, world = built(*case), even(*case)
    assert (world.rows, world.cities) == (spread.rows, spread.cities)
    assert len(world.starts) == len(set(world.starts) & set(world.cities)) == case[2]
    assert least_gap(world) >= max(least_gap(spread) / 2, min(least_gap(spread) * 3 / 4, 12))
    assert case[2] > 2 or lead(world) <= lead(spread)


@pytest.mark.parametrize(("seats", "kept"), [(2, 1 / 4), (3, 1 / 2), (5, 1 / 2)])
def test_most_of_the_appraised_lead_goes(seats, kept):
    before = sum(lead(built(60, 40, seats, seed=seed)) for seed in range(8))
    assert sum(lead(even(60, 40, seats, seed=seed)) for seed in range(8)) < kept * before


def test_no_start_is_levelled_down_to_a_lonely_one_or_one_with_no_port():
    for seed in range(10):
        rows, cities, starts = even(60, 40, 2, seed=seed)
        grid = Grid.from_rows(rows)
        for start in starts:
            steps = grid.walk(grid.square(*start), 10)
            near = [grid.square(*city) for city in cities if grid.square(*city) in steps]
            assert len(near) >= 3
            assert any(steps[city] <= 3 and grid.on_coast(city) for city in near)


def test_the_seats_are_dealt_by_lot():
    northern = [even(30, 20, 2, seed=seed).starts for seed in range(40)]
    assert 10 < sum(first[::-1] < second[::-1] for first, second in northern) < 30


def test_the_same_dice_give_the_same_even_starts_on_any_platform():
    starts = [even(60, 40, seats).starts for seats in (2, 4)]
    # A new fit may change this.
    assert sha256(repr(starts).encode()).hexdigest()[:16] == "d05f87a8c15e41f5"


# The option


def start(seed, **options):
    return setup.new_setup("deluxe", SEATS, seed, SIZE | options, None, None, None)


def test_a_seed_has_spread_starts_unless_it_asks_and_no_seed_has_even_ones(monkeypatch):
    spread, level = start("1", starts="spread"), start("1", starts="EVEN")
    assert start("1") == spread != level
    monkeypatch.setattr(setup, "new_secret", lambda _: spread.secret)
    assert start(None) == level
    assert start(None, starts="spread") == spread


def test_the_choice_is_not_logged():
    assert start("1", starts="even").options == start("1").options
    assert "starts" not in start(None).options


def test_another_value_is_refused():
    with pytest.raises(BadInput, match="one of even, spread"):
        start("1", starts="fair")


@pytest.mark.parametrize("starts", ["even", "spread"])
def test_a_scenario_refuses_the_option_but_needs_no_seed(starts):
    position = scenario("O . . . o")
    with pytest.raises(BadInput, match="Leave out starts"):
        Simulation.create(players=SEATS, options={"starts": starts}, scenario=position)
    assert Simulation.create(players=SEATS, scenario=position).turn == 1


@pytest.mark.parametrize(("first", "second"), [("even", "spread"), ("spread", "even")])
def test_a_tournaments_folder_tells_them_apart_even_if_its_first_world_does_not(
    empire, first, second
):
    small = {"size": "24x20"}
    seed = next(
        seed
        for seed in range(50)
        if start(f"{seed}/1", **small) == start(f"{seed}/1", **small, starts="even")
    )
    command = ["tournament", "easy", "easy", "--games=2", "--size=24x20", "--max-turns=2"]
    command += [f"--seed={seed}", "--jobs=1", "--out=out"]
    assert empire(*command, f"--set=starts={first}").code == 0
    assert empire(*command, f"--set=starts={first}").code == 0
    assert "differs in its options" in empire(*command, f"--set=starts={second}").err
    assert (empire(*command).code == 0) == (first == "spread")


@pytest.mark.skipif("EMPIRE_RELEASED" not in os.environ, reason="needs the released Empire")
def test_the_release_plays_a_game_with_even_starts(empire):
    assert empire("new", "--size=30x20", "--set=starts=even").code == 0
    for words in ("order end", "audit"):
        program = Path(os.environ["EMPIRE_RELEASED"]) / "bin/empire"
        subprocess.run([program, *words.split()], check=True)
    assert empire("status", "--json").json["turn"] == 2
