"""A hint says what its orders are for."""

import random
from pathlib import Path

import pytest

from empire import Game, OrderRefused, Simulation

from ..games import open_up, small_game
from ..terminal import on_a_terminal

SIEGE = {
    "map": ["~" * 9, *["~.......~"] * 3, "~" * 9, "~.~~~~~~~", "~" * 9],
    "cities": [
        {"at": [1, 1], "owner": "red", "name": "Home"},
        {"at": [5, 2], "name": "Avon"},
        {"at": [1, 5], "owner": "blue"},
    ],
    "units": [{"type": "infantry", "owner": "red", "at": at} for at in ([4, 1], [4, 3])],
}


@pytest.fixture
def siege(empire):
    with Game.create("empire.db", players=["red", "blue:easy"], seed="1", scenario=SIEGE) as game:
        yield game


def test_attackers_of_one_city_share_a_line_and_a_chance(siege):
    first = siege.advice("red")[0]
    assert (sorted(first["pieces"]), first["reason"]) == (["I1", "I2"], "take Avon, 75%")
    assert sorted(first["orders"]) == ["move I1 se", "move I2 ne"]


def test_one_piece_or_city_can_be_asked_about(empire, siege):
    assert empire("hint", "i2", "--json").json == siege.hint("red", "I2") == ["move I2 ne"]
    [about] = siege.advice("red", "home")
    assert (about["pieces"], "build" in about["reason"]) == (["Home"], True)


@pytest.mark.parametrize("subject", ["I9", "Avon", "Nowhere", "3,3", "99,99"])
def test_only_ones_own_can_be_asked_about(siege, subject):
    with pytest.raises(OrderRefused):
        siege.hint("red", subject)


def test_a_terminal_gets_groups_and_a_pipe_a_file_of_orders(empire, siege):
    assert ": take Avon, 75%\n    move I" in on_a_terminal("hint", NO_COLOR="1")
    piped = empire("hint").out
    assert [line for line in piped.splitlines() if line[0] != "#"] == siege.hint("red")
    Path("orders").write_text(piped)
    assert empire("order", "-f", "orders", "--keep-going", "--json").json["applied"] > 1


@pytest.mark.parametrize("seed", range(3))
def test_in_real_games_every_order_has_one_reason(seed):
    sim = Simulation.create(
        players=["red", "blue:expert"], seed=str(seed), options={"size": "50x30"}
    )
    reasons = set()
    while not sim.outcome and sim.turn < 160:
        if sim.turn % 8 == 0:
            advice, orders = sim.advice("red"), sim.hint("red")
            told = [order for each in advice for order in each["orders"]]
            assert sorted(told) == sorted(o for o in orders if o not in ("end", "resign"))
            assert all(each["pieces"] and each["reason"] for each in advice)
            reasons |= {each["reason"].split()[0] for each in advice}
            if units := sim.view("red")["units"]:
                unit = random.Random(sim.turn).choice(units)["id"]
                assert sim.hint("red", unit) == [o for o in orders if o.split()[1:2] == [unit]]
        sim.stand_in("red", "master")
        sim.play_ai()
    assert {"take", "explore"} < reasons


@pytest.mark.parametrize("rules", ["diplomacy", "drake"])
def test_the_other_games_answer_for_one_unit(rules):
    with open_up(small_game(rules), 3) as game:
        seat = game.status(None)["awaiting"][0]
        first = game.hint(seat)[0]
        unit = " ".join(first.split()[:2]) if rules == "diplomacy" else "P1"
        assert game.hint(seat, unit) == [
            order for order in game.hint(seat) if f"{unit} " in order[:12]
        ]


GATE = [[5, 1], [5, 2], [5, 3]]


@pytest.mark.parametrize(
    ("at", "hits", "troops", "reason", "orders"),
    [
        ([2, 2], 8, [], "hold the port of Home against troops, 1 turn", ["move R1 e"] * 2),
        ([4, 2], 8, [], "hold the port of Home against troops", []),
        ([2, 2], 6, [], "go to Home for repair, 1 turn", ["move R1 e"] * 2),
        ([4, 2], 6, [], "stay in Home for repair", []),
        ([4, 2], 2, GATE, "leave Home, which enemy troops may take", ["move R1 sw"]),
        ([3, 2], 2, GATE, "wait outside Home, which enemy troops may take", []),
    ],
)
def test_a_cruiser_says_what_it_wants_with_a_port(tmp_path, at, hits, troops, reason, orders):
    front = {
        "map": ["~" * 9, *["~~~~....~"] * 3, "~" * 9],
        "cities": [{"at": [4, 2], "owner": "red", "name": "Home"}, {"at": [7, 2], "owner": "blue"}],
        "units": [
            {"type": "cruiser", "owner": "red", "at": at, "hits": hits},
            {"type": "infantry", "owner": "red", "at": [6, 1]},  # to see the enemy's city
            {"type": "destroyer", "owner": "red", "at": [1, 2]},  # and all of the sea
            *({"type": "infantry", "owner": "blue", "at": each} for each in troops),
        ],
    }
    players = ["red", "blue:easy"]
    with Game.create(tmp_path / "war.db", players=players, seed="1", scenario=front) as game:
        assert game.advice("red", "R1") == [{"pieces": ["R1"], "reason": reason, "orders": orders}]


def test_a_destroyer_that_declines_an_equal_does_not_say_that_it_attacks():
    strait = {
        "map": [".~~~~~."] * 3,
        "cities": [{"at": [0, 1], "owner": "red"}, {"at": [6, 1], "owner": "blue"}],
        "units": [
            {"type": "destroyer", "owner": "red", "at": [3, 1]},
            {"type": "destroyer", "owner": "blue", "at": [4, 1]},
        ],
    }
    with Game.create(None, players=["red", "blue"], scenario=strait) as game:
        reason = "shadow the destroyer, since an attack would not pay"
        assert game.advice("red", "D1") == [{"pieces": ["D1"], "reason": reason, "orders": []}]
