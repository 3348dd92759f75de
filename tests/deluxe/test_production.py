"""Production and its handicap: rulings 13 and 14."""

import pytest

from empire import Game

from .drawn import city, drawn, pass_turns, refusal, scenario, told, unit, units

PORT = "O ~ ~ ~ o"


def turns_left(game, seat="red"):
    return game.view(seat)["cities"][0]["turns_left"]


def test_the_first_infantry_appears_on_turn_7_and_the_next_on_turn_12():
    game = drawn(PORT)
    pass_turns(game, 6)
    assert (unit(game, "I1")["at"], unit(game, "I1")["moves"]) == ([0, 0], 1)
    assert units(game, "blue") == {}
    pass_turns(game, 6)
    for seat in ("red", "blue"):
        assert [item["turn"] for item in told(game, "built", seat)] == [7, 12]


@pytest.mark.parametrize(
    ("piece", "first", "repeat"),
    [
        ("armor", 12, 10),
        ("fighter", 12, 10),
        ("bomber", 12, 10),
        ("transport", 30, 25),
        ("destroyer", 24, 20),
        ("submarine", 24, 20),
        ("cruiser", 42, 35),
        ("battleship", 60, 50),
        ("carrier", 48, 40),
    ],
)
def test_build_times(piece, first, repeat):
    game = drawn(PORT)
    game.order("red", f"build 0,0 {piece}")
    assert turns_left(game) == first
    pass_turns(game, first)
    assert [each["type"] for each in units(game).values()] == [piece]
    assert turns_left(game) == repeat


def test_changing_type_loses_the_work_and_the_discount():
    game = drawn(PORT)
    pass_turns(game, 8)
    game.order("red", "build 0,0 infantry")
    assert turns_left(game) == 3
    game.order("red", "build 0,0 armor", "build 0,0 infantry")
    assert turns_left(game) == 6


def test_only_ports_build_ships():
    game = drawn("""
        O = . ~
        . . O .
        . . . .
    """)
    assert "no port" in refusal(game, "build 0,0 destroyer").message
    game.order("red", "build 2,1 destroyer")
    assert city(game, [2, 1])["building"] == "destroyer"


def test_no_city_builds_airbases():
    assert refusal(drawn(PORT), "build 0,0 airbase").code == "illegal-order"


@pytest.mark.parametrize("place", ["1,0", "2,0", "3,0"])
def test_a_seat_builds_only_in_its_own_cities(place):
    assert refusal(drawn("O o * ."), f"build {place} armor").code == "unknown-city"


@pytest.mark.parametrize(
    ("efficiency", "handicap", "turns"),
    [(50, "none", 12), (110, "none", 6), (200, "none", 3), (1000, "none", 1), (80, "average", 12)],
)
def test_times_scale_with_efficiency_and_round_up(efficiency, handicap, turns):
    position = scenario(PORT)
    position["cities"][0]["efficiency"] = efficiency
    options = {"production.red": handicap}
    game = Game.create(None, players=["red", "blue"], scenario=position, options=options)
    pass_turns(game, turns)
    assert [item["turn"] for item in told(game, "built")] == [1 + turns]


HANDICAPS = {"advantage-3": (55, 33), "advantage-2": (70, 42), "advantage-1": (85, 51)}
HANDICAPS |= {"none": (100, 60), "slight": (115, 69), "moderate": (130, 78), "average": (150, 90)}
HANDICAPS |= {"high": (175, 105), "severe": (200, 120), "extreme": (250, 150)}
HANDICAPS |= {"impossible": (300, 180)}


@pytest.mark.parametrize("handicap", HANDICAPS)
def test_a_handicap_multiplies_one_seats_times_and_is_public(handicap):
    percent, battleship = HANDICAPS[handicap]
    game = drawn(PORT, options={"production.red": handicap})
    game.order("red", "build 0,0 battleship")
    assert (turns_left(game), turns_left(game, "blue")) == (battleship, 6)
    red = game.view("blue")["seats"][0]
    assert (red["production"], red["combat"]) == (percent, 100)
