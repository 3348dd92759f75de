"""An order that is already so succeeds, and leaves no trace."""

import pytest

from empire import Game, OrderRefused

from .drake.tables import table
from .drake.test_rulings import COAST
from .games import open_up, small_game

HARBOUR = {
    "map": ["~~~~~~~~~~~~", "~..........~", "~..........~", "~~~~~~~~~~~~"],
    "cities": [{"at": [1, 1], "owner": "red"}, {"at": [10, 2], "owner": "blue"}],
    "units": [
        {"type": "infantry", "owner": "red", "at": [1, 1]},
        {"type": "infantry", "owner": "red", "at": [3, 1]},
        {"type": "transport", "owner": "red", "at": [1, 1]},
        {"type": "transport", "owner": "red", "at": [0, 0]},
        *[{"type": "armor", "owner": "red", "at": [0, 0]}] * 3,
        {"type": "fighter", "owner": "red", "at": [1, 1]},
    ],
}


def harbour(path=None):
    return Game.create(path, players=["red", "blue"], seed="1", scenario=HARBOUR)


def assert_does_nothing(game, seat, order):
    before = game.audit()
    assert game.order(seat, order) == {"applied": 1, "news": [], "refused": []}
    assert game.audit() == before


@pytest.mark.parametrize(
    "orders",
    [
        "delegate all; delegate all",
        "delegate 1,1; delegate 1,1",
        "delegate I1; delegate I1",
        "reclaim all",
        "reclaim I1",
        "home I1",
        "home F1",
        "home aircraft",
        "goto I2 3,1",
        "sentry I2; goto I2 3,1",
        "wait T2 full",
        "wait T1 repaired",
        "load T2",
        "load T1 I1; load T1 I1",
        "unload T1",
        "unload T1 I1",
        "airbase I2; airbase H1",
        "rally 1,1 1,1",
    ],
)
def test_in_deluxe(orders):
    *earlier, again = orders.split("; ")
    with harbour() as game:
        game.order("red", *earlier)
        assert_does_nothing(game, "red", again)


@pytest.mark.parametrize(
    "order", ["wait I1 full", "unload F1", "unload T1 A1", "load T1 I2", "rally 10,2 10,2"]
)
def test_what_could_never_be_so_is_still_refused(order):
    with harbour() as game, pytest.raises(OrderRefused):
        game.order("red", order)


def test_the_rest_of_a_list_obeys_and_a_traveller_that_is_told_to_stay_stays():
    with harbour() as game:
        game.order("red", "home I1,I2")
        assert {each["id"]: each["standing"] for each in game.view("red")["units"]}["I2"] == "home"
        game.order("red", "goto I2 {},{}".format(*at(game, "I2")))
        place = at(game, "I2")
        game.order("red", "end")
        game.order("blue", "end")
        game.order("red", "end")
        assert at(game, "I2") == place != [1, 1]


def at(game, unit):
    return next(each["at"] for each in game.view("red")["units"] if each["id"] == unit)


def test_in_1938():
    with open_up(small_game("drake"), 3) as game:
        [seat] = game.referee_view()["awaiting"]
        other = next(each["name"] for each in game.players if each["name"] != seat)
        unit = next(each for each in game.view(seat)["units"] if each["owner"] == seat)
        assert_does_nothing(game, seat, f"revoke {other}")
        game.order(seat, f"permit {other}")
        for order in (f"permit {other}", "capital capital", f"goto {unit['id']} {unit['id']}"):
            assert_does_nothing(game, seat, order)
        with pytest.raises(OrderRefused, match="no other seat"):
            game.order(seat, f"revoke {seat}")


@pytest.mark.parametrize(
    "order", ["fortify 1,1 nw", "fortify 0,0 se", "fortify 3,1 se", "unload M1", "load M2 P2"]
)
def test_forts_and_cargo_in_1938(order):
    with table(COAST, red="@0,0 P1,1 M3,0 M3,0 P3,0>M2 nw1,1 se3,1", blue="@8,0") as game:
        assert_does_nothing(game, "red", order)


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
def test_in_diplomacy(rules):
    with Game.create(None, rules, ["france", "italy"]) as game:
        assert_does_nothing(game, "france", "cancel")
        game.order("france", "A PAR - BUR")
        assert_does_nothing(game, "france", "cancel MAR")
        for slip in ("cancel F PAR", "cancel A MUN"):
            with pytest.raises(OrderRefused, match="no such order"):
                game.order("france", slip)


def test_a_person_is_told(empire):
    harbour("empire.db").close()
    first, second = (empire("delegate", "all", "--as", "red") for _ in range(2))
    assert (second.code, "already so" in first.out, "already so" in second.out) == (0, False, True)
    assert "already so" not in empire("end", "--as", "red").out
