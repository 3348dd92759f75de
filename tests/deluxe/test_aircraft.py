"""Fuel and airbases: rulings 9 and 11, with `touch_and_go` and `airbase_capacity`."""

import pytest

from .drawn import WON, contacts, drawn, fought, pass_turns, refusal, told, unit, units


@pytest.mark.parametrize(("name", "full", "moves"), [("F1", 18, 6), ("M1", 24, 4)])
def test_each_step_burns_fuel_and_so_do_unspent_moves(name, full, moves):
    game = drawn(f"{name[0]} ~ ^")
    game.order("red", f"move {name} e e")
    assert unit(game, name)["fuel"] == full - 2
    game.order("red", "end")
    assert unit(game, name)["fuel"] == full - moves


def test_a_fighter_left_aloft_crashes_after_three_turns():
    game = drawn("F . .")
    pass_turns(game, 2)
    assert unit(game, "F1")["fuel"] == 6
    game.order("red", "end")
    assert "F1" not in units(game)
    assert told(game, "lost")[0]["cause"] == "fuel"


def test_an_aircraft_crashes_on_the_step_that_burns_its_last_fuel():
    game = drawn("F . O", fuel={"F1": 1})
    assert "out of fuel" in refusal(game, "move F1 e e").message
    game.order("red", "move F1 e")
    assert units(game) == {}


def test_an_attack_burns_one_fuel():
    assert unit(fought("F i . o", "move F1 e", until=WON), "F1")["fuel"] == 17


@pytest.mark.parametrize(("base", "aboard"), [("O", None), ("H", "H1"), ("C", "C1")])
def test_landing_refuels_and_ends_the_turn_even_on_the_last_fuel(base, aboard):
    game = drawn(f"F . {base} .", fuel={"F1": 2})
    assert "ends its turn" in refusal(game, "move F1 e e e").message
    game.order("red", "move F1 e e")
    fighter = unit(game, "F1")
    assert (fighter["fuel"], fighter["moves"], fighter["aboard"]) == (18, 0, aboard)


@pytest.mark.parametrize("base", "OHC")
def test_an_aircraft_that_stays_landed_burns_nothing(base):
    game = drawn(f"{base}F . .")
    pass_turns(game, 4)
    assert unit(game, "F1")["fuel"] == 18


@pytest.mark.parametrize("drawing", ["M C ~", "F CFFFFFFFF ~", "M HFFFFMMMM ."])
def test_an_aircraft_passes_over_a_base_with_no_room_for_it(drawing):
    game, name = drawn(drawing), f"{drawing[0]}1"
    assert "not stop there" in refusal(game, f"move {name} e").message
    game.order("red", f"move {name} e e")
    assert unit(game, name)["at"] == [2, 0]


def test_a_fighter_can_return_to_the_full_carrier_that_it_left():
    game = drawn("CFFFFFFFF ~ ~")
    game.order("red", "move F1 e w")
    assert unit(game, "F1")["aboard"] == "C1"


@pytest.mark.parametrize("base", "OHC")
def test_with_touch_and_go_landing_does_not_end_the_turn(base):
    game = drawn(f"F {base} . .", fuel={"F1": 1}, options={"touch_and_go": "on"})
    game.order("red", "move F1 e e")
    fighter = unit(game, "F1")
    assert (fighter["at"], fighter["fuel"], fighter["moves"]) == ([2, 0], 17, 4)


@pytest.mark.parametrize(("square", "order"), [("I", "unload I1"), ("&A", "airbase A1")])
def test_troops_become_an_airbase_for_good(square, order):
    game = drawn(f"{square} . . . O")
    game.order("red", order)
    assert [(each["id"], each["at"]) for each in units(game).values()] == [("H1", [0, 0])]
    pass_turns(game)
    assert "cannot move" in refusal(game, "move H1 e").message
    assert "cannot move" in refusal(game, "goto H1 1,0").message


@pytest.mark.parametrize(("drawing", "name"), [("OI . .", "I1"), ("TA . .", "A1"), ("F . .", "F1")])
def test_only_troops_on_open_land_become_airbases(drawing, name):
    assert "cannot become an airbase" in refusal(drawn(drawing), f"airbase {name}").message


def test_aircraft_die_with_their_airbase():
    game = fought("A hfm . o", "move A1 e", until=WON)
    assert units(game, "blue") == {}


def test_an_airbase_is_a_land_unit_to_a_submarine():
    game = drawn("S h ~")
    assert (contacts(game), contacts(game, "blue")) == ([], [("submarine", 0, 0, True)])


def test_an_airbase_keeps_no_seat_alive():
    game = drawn("I . . o")
    game.order("red", "airbase I1")
    assert game.view("red")["outcome"] == {"winners": ["blue"], "reason": "conquest"}


@pytest.mark.parametrize(
    ("options", "capacity"), [({}, 8), ({"airbase_capacity": 2}, 2), ({"airbase_capacity": 20}, 20)]
)
def test_an_airbase_holds_its_capacity(options, capacity):
    game = drawn(f"F H{'M' * (capacity - 1)} F", options=options)
    game.order("red", "move F1 e")
    assert unit(game, "F1")["aboard"] == "H1"
    assert refusal(game, "move F2 w").code == "illegal-move"
