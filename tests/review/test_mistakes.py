"""A planted blunder is the first mistake listed, and what a seat could not know is no mistake."""

import pytest

from ..deluxe.drawn import LOST, WON, drawn, fought, pass_turns
from ..diplomacy.cases import scene
from ..drake.tables import DOUBLES, PLAIN, table


def mistakes(game, seat="red"):
    """The referee must find the same as the seat, which is judged by its knowledge alone."""
    found = [each for each in game.review(seat)["mistakes"] if each["seat"] == seat]
    assert found == [each for each in game.review(None)["mistakes"] if each["seat"] == seat]
    return [(each["kind"], each["turn"], each["at"], each["cost"]) for each in found]


def suffered(drawing, orders, reply, until):
    """The game after red's turn and blue's reply, on the first seed that tells red `until`."""
    for seed in range(200):
        game = drawn(drawing, seed=str(seed))
        game.order("red", *orders, "end force")
        game.order("blue", *reply.split(";"), keep_going=True)
        if any(until.items() <= item.items() for item in game.news("red")):
            return game
        game.close()
    raise AssertionError(f"no seed gives {until}")


SUNK = {"kind": "defended", "won": False}


def test_a_laden_transport_lost_unescorted_comes_before_lesser_mistakes():
    with suffered("O I ~ TIIA b", ["disband I1"], "move B1 w", SUNK) as game:
        assert mistakes(game) == [
            ("unescorted-transport", 1, [3, 0], 54),
            ("wasted-production", 1, [1, 0], 6),
        ]


@pytest.mark.parametrize(
    ("drawing", "reply"),
    [
        ("O ~ ~ TII s", "move S1 w"),  # a transport is blind to submarines
        ("O ~ ~ TII ~ b", "move B1 w; move B1 w"),  # out of sight
        ("O ~ D TII b", "move B1 w"),
        ("O ~ ~ T b", "move B1 w"),
    ],
)
def test_an_unforeseen_escorted_or_empty_loss_is_no_mistake(drawing, reply):
    with suffered(drawing, [], reply, SUNK) as game:
        assert mistakes(game) == []


@pytest.mark.parametrize("result", [WON, LOST])
def test_an_attack_at_long_odds_costs_the_same_however_it_ends(result):
    with fought("I a .", "move I1 e", until=result) as game:
        assert mistakes(game) == [("long-odds", 1, [1, 0], 1.5)]


def test_cargo_counts_in_what_an_attack_risks():
    with fought("O ~ TII b", "move T1 e", until=LOST) as game:
        assert mistakes(game) == [("long-odds", 1, [3, 0], 42)]


@pytest.mark.parametrize(
    ("drawing", "order"),
    [("TII s ~", "move T1 e"), ("OI a .", "move I1 e"), ("A i .", "move A1 e")],
    ids=["blind", "to save a city", "at good odds"],
)
def test_some_lost_attacks_are_no_mistake(drawing, order):
    with fought(drawing, order, until=LOST) as game:
        assert mistakes(game) == []


@pytest.mark.parametrize(
    ("drawing", "orders", "reply", "expected"),
    [
        ("O . . OA a", ["move A1 w w"], "move A1 w", [("city-left-open", 1, [3, 0], 30)]),
        ("O . . O a", [], "move A1 w", []),  # nothing could be done
        ("O . . OI a . o", ["move I1 e"], "move A1 w", []),  # it tried
    ],
)
def test_a_city_is_left_open_only_if_it_could_have_been_defended(drawing, orders, reply, expected):
    with suffered(drawing, orders, reply, {"kind": "city-lost"}) as game:
        assert mistakes(game) == expected


def test_a_crash():
    with drawn("O F . . . . o", fuel={"F1": 1}) as game:
        game.order("red", "move F1 e")
        assert mistakes(game) == [("crash", 1, [2, 0], 12)]


def test_work_that_is_thrown_away():
    with drawn("O . . . . . o") as game:
        game.order("red", "build 0,0 armor")
        pass_turns(game, 8)
        game.order("red", "build 0,0 armor", "build 0,0 fighter", "build 0,0 bomber")
        assert mistakes(game) == [("wasted-production", 9, [0, 0], 8)]


def test_idle_troops_but_not_a_lone_guard():
    with drawn("OIII . . . . . . . . . oi") as game:
        for seat, city in (("red", "0,0"), ("blue", "10,0")):
            game.order(seat, f"build {city} battleship", "end force")
        pass_turns(game, 20)
        assert mistakes(game) == [("idle-troops", 1, [0, 0], 4.8)]
        assert mistakes(game, "blue") == []


# 1938

BOARD = "w..s. ..... ....w"


def test_a_capital_left_open():
    with table(BOARD, red="@0,0 P0,0 P0,2", blue="@4,2 P2,0") as game:
        game.order("red", "move P1 s", "end")
        game.order("blue", "move P1 w w")
        assert mistakes(game) == [("capital-left-open", 1, [0, 0], 4)]


def test_no_guard_would_have_stopped_an_army():
    with table(BOARD, red="@0,0 P0,1", blue="@4,2 A1,0") as game:
        game.order("red", "end")
        game.order("blue", "move A1 w")
        assert mistakes(game) == []


def test_friendly_fire_and_doubles_that_produce_nothing():
    with table(BOARD, [DOUBLES, PLAIN], red="@0,0 P3,0 P1,1 A0,1", blue="@4,2") as game:
        game.order("red", "move A1 e", "end")
        assert mistakes(game) == [
            ("friendly-fire", 1, [1, 1], 2),
            ("wasted-production", 1, [3, 0], 1),
        ]


# Diplomacy


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
def test_a_void_support_is_a_mistake_unless_it_trusted_another_power(rules):
    with scene("F: A PAR, A MAR | G: A MUN", rules=rules) as game:
        game.order("france", "A MAR S A PAR - BUR", "A PAR - PIC", "end")
        assert mistakes(game, "france") == []
        game.order("germany", "A MUN S A PAR - BUR", "end")
        assert mistakes(game, "france") == [("void-support", 1, "MAR", 0.5)]
        assert mistakes(game, "germany") == []


@pytest.mark.parametrize(
    ("orders", "expected"),
    [(["A PAR B"], [("missed-build", 1, "MAR", 1)]), (["A PAR B", "F MAR B"], [])],
)
def test_a_missed_build(orders, expected):
    with scene("F: A SPA | G: A MUN", "F: MAR, PAR, SPA | G: MUN", "W1901A") as game:
        game.order("france", *orders)
        assert mistakes(game, "france") == []
        game.order("france", "end")
        assert mistakes(game, "france") == expected


def test_a_missed_retreat():
    with scene("F: A BUR, A PAR | G: A MUN, A RUH") as game:
        game.order("germany", "A MUN - BUR", "A RUH S A MUN - BUR", "end")
        game.order("france", "end")
        game.order("france", "end")
        assert mistakes(game, "france") == [("missed-retreat", 2, "BUR", 1)]
