"""Explore, patrol, escort, home, wait and rally."""

import random

import pytest

from empire import Game

from ..scenes import computer_war
from .drawn import city, drawn, is_already_so, pass_turns, refusal, told, unit, units

FIGHTS = ("attacked", "captured", "repulsed", "bombed")


def woke(game):
    return [(item["unit"], item["cause"]) for item in told(game, "woke")]


def track(game, name, turns):
    squares = []
    for _ in range(turns):
        pass_turns(game)
        squares.append(unit(game, name)["at"])
    return squares


def test_a_troop_explores_its_whole_landmass_in_peace_and_then_wakes():
    game = drawn("""
        I . . & . ~ ~ .
        . ~ ~ . * ~ ~ .
        . . ^ . . ~ ~ .
    """)
    game.order("red", "explore I1")
    pass_turns(game, 12)
    assert [row[:6] for row in game.view("red")["map"][:3]] == ["...&.~", ".~~..~", "..^..~"]
    assert woke(game) == [("I1", "explored")]
    assert not any(told(game, kind) for kind in FIGHTS)
    assert refusal(game, "explore I1").code == "no-route"


def test_explorers_spread_out():
    game = drawn(". " * 9 + "I I " + ". " * 9)
    game.order("red", "explore I1,I2")
    pass_turns(game, 4)
    assert [each["at"][0] for each in units(game).values()] == [5, 14]


def test_an_exploring_aircraft_charts_its_range_and_comes_home():
    game = drawn("\n".join(["OF" + " ~" * 19, *["~ " * 20] * 19]))
    game.order("red", "explore F1")
    pass_turns(game, 30)
    assert (unit(game, "F1")["at"], woke(game)) == ([0, 0], [("F1", "explored")])
    assert all(" " not in row[:9] for row in game.view("red")["map"][:9])


def test_a_patrol_goes_to_and_fro():
    game = drawn("D ~ ~ ~ ~ ~")
    game.order("red", "patrol D1 4,0")
    assert unit(game, "D1")["standing"] == "patrol 0,0 4,0"
    assert [x for x, _ in track(game, "D1", 4)] == [3, 2, 1, 4]


def test_a_patrol_may_be_between_two_other_places():
    game = drawn("I . . . .")
    game.order("red", "patrol I1 4,0 to 2,0")
    assert {x for x, _ in track(game, "I1", 10)[2:]} == {2, 3, 4}


def test_a_patrolling_aircraft_refuels_and_goes_on():
    game = drawn("O . F . . . .")
    game.order("red", "patrol F1 6,0")
    pass_turns(game, 20)
    assert len(told(game, "landed")) > 3
    assert unit(game, "F1")["standing"].startswith("patrol")


def test_a_patrol_beyond_an_aircrafts_range_wakes_it_on_the_ground():
    game = drawn("OF" + " ." * 12)
    game.order("red", "patrol F1 12,0")
    assert (unit(game, "F1")["at"], woke(game)) == ([0, 0], [("F1", "fuel")])


def test_an_escort_keeps_beside_its_ward_until_that_is_gone():
    game = drawn("D ~ ~ T" + " ~" * 12)
    game.order("red", "goto T1 15,0", "escort D1 T1", "end force")
    pass_turns(game)
    for _ in range(4):
        pass_turns(game)
        assert unit(game, "T1")["at"][0] - unit(game, "D1")["at"][0] <= 1
    game.order("red", "disband T1", "end")
    assert woke(game) == [("D1", "alone")]


def test_an_escorting_aircraft_leaves_to_refuel():
    game = drawn("OF ~ ~ ~ T")
    game.order("red", "escort F1 T1")
    assert [0, 0] in track(game, "F1", 12)
    assert unit(game, "F1")["standing"] == "escort T1"


@pytest.mark.parametrize(
    ("drawing", "name", "at"),
    [
        ("O . . I . O", "I1", [5, 0]),
        ("O . . F H", "F1", [4, 0]),
        ("O . . M C", "M1", [0, 0]),
        ("O ~ ~ ~ D . . O\n. . . . . . . .\n. . . . . . . .", "D1", [0, 0]),
    ],
)
def test_home_is_the_nearest_city_or_base_that_will_have_it(drawing, name, at):
    game = drawn(drawing)
    game.order("red", f"home {name}")
    pass_turns(game, 3)
    assert (unit(game, name)["at"], woke(game)) == (at, [(name, "arrived")])
    assert is_already_so(game, f"home {name}")


def test_a_ship_that_waits_until_full_loads_what_its_port_builds():
    game = drawn("OTAAI ~ ~")
    game.order("red", "wait T1 until full")
    pass_turns(game, 6)
    assert (game.view("red")["idle"], woke(game)) == (["I2"], [])
    pass_turns(game)
    assert woke(game) == [("T1", "full")]
    assert is_already_so(game, "wait T1 full")


def test_a_ship_that_waits_until_repaired_goes_to_port_and_wakes_ready_to_sail():
    game = drawn("O ~ R", hits={"R1": 5})
    game.order("red", "wait R1 repaired")
    pass_turns(game, 3)
    ship = unit(game, "R1")
    assert (ship["at"], ship["hits"], ship["moves"]) == ([0, 0], 8, 2)
    assert woke(game) == [("R1", "repaired")]


def test_new_units_make_for_the_rally_point_until_it_is_off():
    game = drawn("O . . .")
    game.order("red", "rally 0,0 3,0")
    assert city(game, [0, 0])["rally"] == [3, 0]
    pass_turns(game, 6)
    assert (unit(game, "I1")["standing"], game.view("red")["idle"]) == ("goto 3,0", [])
    game.order("red", "rally 0,0 off")
    pass_turns(game, 5)
    assert [each["at"] for each in units(game).values()] == [[3, 0], [0, 0]]


def test_a_rally_point_on_land_does_not_call_ships():
    game = drawn("O . .", options={"production.red": "advantage-3"})
    game.order("red", "rally 0,0 2,0", "build 0,0 destroyer")
    pass_turns(game, 14)
    assert game.view("red")["idle"] == ["D1"]


@pytest.mark.parametrize("order", ["explore", "patrol", "goto", "home", "escort"])
def test_any_errand_wakes_at_the_sight_of_an_enemy_and_starts_no_fight(order):
    game = drawn("D ~ ~ ~ ~ ~ t ~ ~ ~ T O\n" + ". " * 12 + "\n" + ". " * 12)
    rest = {"patrol": "9,0", "goto": "9,0", "escort": "T1"}.get(order, "")
    game.order("red", f"{order} D1 {rest}")
    pass_turns(game, 3)
    assert (unit(game, "D1")["at"], woke(game)) == ([5, 0], [("D1", "enemy")])
    assert told(game, "attacked") == []


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("escort D1 D1", "cannot escort itself"),
        ("escort D1 I9", "no unit I9"),
        ("patrol D1 3,0", "between a square and itself"),
        ("ferry D1 0,0 1,0", "no transport"),
        ("wait D1 full", "no transport or carrier"),
        ("wait D1 tuesday", "full or repaired"),
        ("explore H1", "cannot move"),
        ("rally 1,0 2,0", "no city at 1,0"),
        ("rally 0,0 Atlantis", "no city called 'atlantis'"),
    ],
)
def test_a_senseless_errand_is_refused(order, words):
    assert words in refusal(drawn("O H ~ D"), order).message


def test_a_rally_is_not_lifted_by_naming_its_own_city():
    game = drawn("O . .")
    game.order("red", "rally 0,0 2,0")
    assert "keeps them there" in refusal(game, "rally 0,0 0,0").message


@pytest.mark.parametrize("seed", range(4))
def test_random_errands_in_a_real_war_never_fail_crash_or_pick_a_fight(seed):
    """The war is made a scenario, and red then gives standing orders alone."""
    with computer_war(turns=70, seed=str(seed), size="40x30") as war:
        position = war.referee_view()
    position["units"] = [each | {"fuel": None} for each in position["units"]]
    game = Game.create(None, players=["red", "blue"], seed="1", scenario=position)
    dice, given = random.Random(seed), 0
    for _ in range(25):
        view = game.view("red")
        places = ["{},{}".format(*each["at"]) for each in view["cities"] + view["units"]]
        for each in view["units"]:
            here, there = dice.choices(places, k=2)
            ward = dice.choice(view["units"])["id"]
            errands = ["explore {}", "home {}", f"goto {{}} {here}", f"patrol {{}} {here}"]
            errands += [f"escort {{}} {ward}", "wait {} full", *[f"ferry {{}} {here} {there}"] * 3]
            errands += ["conquer {}"] * 2
            orders = [dice.choice(errands).format(each["id"])] * (each["standing"] is None)
            given += game.order("red", *orders, keep_going=True)["applied"]
        aloft = [name for name in game.view("red")["idle"] if name[0] in "FM"]
        game.order("red", *(f"home {name}" for name in aloft), keep_going=True)
        pass_turns(game)
    assert given > 30
    assert game.audit()["ok"]
    assert [item for item in told(game, "lost") if item["cause"] == "fuel"] == []
    assert {item["type"] for item in told(game, "attacked")} <= {"submarine"}  # unseen
    assert {item["owner"] for kind in FIGHTS[1:] for item in told(game, kind)} <= {None}
