"""Ferries, and the passengers that find their own way aboard."""

import pytest

from .drawn import city, drawn, pass_turns, refusal, told, unit, units


def typed(game):
    return [item["text"] for item in game.log("red") if item["kind"] == "order" and not item["by"]]


def ashore_beyond(game, x):
    return [
        e["id"]
        for e in units(game).values()
        if e["at"][0] >= x and e["id"][0] in "IA" and not e["aboard"]
    ]


STRAIT = """
    I I . T ~ ~ ~ . . .
    I A . ~ ~ ~ ~ . . .
    I I I ~ ~ ~ ~ . . .
    I . . ~ ~ ~ ~ . . .
"""


def test_a_ferry_shuttles_until_all_near_its_start_are_across():
    game = drawn(STRAIT)
    game.order("red", "ferry T1 1,1 8,1")
    assert unit(game, "T1")["standing"] == "ferry 1,1 8,1"
    pass_turns(game, 20)
    assert len(ashore_beyond(game, 7)) == 8
    assert unit(game, "T1")["standing"] == "ferry 1,1 8,1"
    assert unit(game, "T1")["at"][0] == 3


def test_a_sentry_is_left_at_its_post():
    game = drawn(STRAIT)
    game.order("red", "sentry I1", "ferry T1 1,1 8,1")
    pass_turns(game, 20)
    assert unit(game, "I1")["at"] == [0, 0]


def test_goto_overseas_is_refused_until_there_is_a_ferry_and_then_takes_it():
    game = drawn("""
        I . . . . . T ~ ~ . . H .
        ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
    """)
    game.order("red", "explore I1")
    pass_turns(game, 6)
    assert "`ferry`" in refusal(game, "goto I1 12,0").message
    game.order("red", "ferry T1 5,0 9,0", "goto I1 10,0")
    pass_turns(game, 8)
    assert (unit(game, "I1")["at"], unit(game, "I1")["standing"]) == ([10, 0], None)


def test_a_ferry_between_two_ports_loads_and_unloads_in_them():
    game = drawn("OIIA ~ T ~ ~ O")
    game.order("red", "ferry T1 0,0 5,0")
    pass_turns(game, 5)
    assert [(e["at"], e["aboard"], e["standing"]) for e in units(game).values()][:3] == [
        ([5, 0], None, None)
    ] * 3


def test_two_ferries_make_a_chain():
    game = drawn("I T ~ ~ . O . T ~ ~ . H")
    game.order("red", "ferry T1 0,0 4,0", "ferry T2 6,0 10,0", "goto I1 10,0")
    pass_turns(game, 12)
    assert unit(game, "I1")["at"] == [10, 0]


def test_a_ferry_wakes_at_the_sight_of_an_enemy_with_its_troops_aboard():
    game = drawn("I T ~ ~ ~ ~ ~ i .")
    game.order("red", "ferry T1 0,0 8,0")
    pass_turns(game, 5)
    assert {(item["unit"], item["cause"]) for item in told(game, "woke")} == {
        ("T1", "enemy"),
        ("I1", "enemy"),
    }
    assert (unit(game, "I1")["aboard"], told(game, "attacked")) == ("T1", [])


@pytest.mark.parametrize("far_shore", ["^", "o", "~"])
def test_a_ferry_that_cannot_land_its_troops_wakes(far_shore):
    game = drawn(f"A T ~ ~ ~ {far_shore} ~")
    game.order("red", "ferry T1 0,0 5,0")
    pass_turns(game, 6)
    assert ("T1", "blocked") in [(item["unit"], item["cause"]) for item in told(game, "woke")]
    assert unit(game, "A1")["aboard"] == "T1"


def test_a_ferry_runs_between_places_on_land():
    assert "2,0 is sea" in refusal(drawn("I T ~ ."), "ferry T1 0,0 2,0").message


@pytest.mark.parametrize("seed", range(5))
def test_a_person_takes_an_overseas_city_with_no_order_to_any_passenger(seed):
    game = drawn(
        """
        ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
        ~ O . & . ~ ~ ~ ~ ~ . : . . ~
        ~ . . . O ~ ~ ~ ~ ~ . . * . ~
        ~ O . . . ~ ~ ~ ~ ~ . ^ . . ~
        ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
        """,
        seed=str(seed),
    )
    game.order("red", "build 4,2 transport", "build 1,3 fighter", "rally 1,1 3,2")
    pass_turns(game, 12)
    game.order("red", "explore F1", "build 1,3 armor")
    pass_turns(game, 18)
    [target] = [each["name"] for each in game.view("red")["cities"] if each["owner"] is None]
    game.order("red", f"ferry T1 4,2 {target}", f"rally 1,1 {target}", f"rally 1,3 {target}")
    orders = typed(game)
    pass_turns(game, 20)
    assert city(game, [12, 2])["owner"] == "red"
    assert set(typed(game)[len(orders) :]) == {"end"}
    assert not [order for order in orders if order.split()[-1][0] in "IA" and order != "end"]
