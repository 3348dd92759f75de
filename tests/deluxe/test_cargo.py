"""Transports and carriers: ruling 10."""

import pytest

from .drawn import LOST, WON, drawn, fought, is_already_so, refusal, told, unit, units


def aboard(game, seat="red"):
    return [name for name, each in units(game, seat).items() if each["aboard"]]


def test_troops_board_by_stepping_on_ride_along_and_step_off():
    game = drawn("A T ~ ~ .")
    game.order("red", "move A1 e", "move T1 e e")
    assert (unit(game, "A1")["at"], aboard(game)) == ([3, 0], ["A1"])
    game.order("red", "move A1 e")
    assert (unit(game, "A1")["at"], aboard(game)) == ([4, 0], [])


@pytest.mark.parametrize("drawing", ["I TIIIII ~", "A TAA ~", "A TIAI ~", "I TAAI ~"])
def test_six_places_are_filled_in_any_mix(drawing):
    game = drawn(drawing)
    game.order("red", f"move {drawing[0]}1 e")
    assert unit(game, f"{drawing[0]}1")["aboard"] == "T1"


@pytest.mark.parametrize(
    ("drawing", "hits"),
    [("I TIIIIII ~", 3), ("I TAAA ~", 3), ("A TAAI ~", 3), ("I TAA ~", 2), ("I TII ~", 1)],
)
def test_a_full_transport_takes_no_more(drawing, hits):
    game = drawn(drawing, hits={"T1": hits})
    assert "no room" in refusal(game, f"move {drawing[0]}1 e").message


@pytest.mark.parametrize("drawing", ["I C ~", "I D ~", "F T ~"])
def test_a_ship_carries_only_its_own_kind_of_cargo(drawing):
    assert refusal(drawn(drawing), f"move {drawing[0]}1 e").code == "illegal-move"


@pytest.mark.parametrize(
    ("ship", "hits", "kept"),
    [
        ("tiiaii", 2, ["I1", "I2", "A1"]),
        ("tiaa", 1, ["I1"]),
        ("cffffffff", 6, ["F1", "F2", "F3", "F4", "F5", "F6"]),
    ],
)
def test_damage_kills_the_excess_cargo_at_once(ship, hits, kept):
    game = fought(f"F {ship} ~", "move F1 e", until=LOST | {"enemy_hits": hits})
    assert aboard(game, "blue") == kept
    assert {item["cause"] for item in told(game, "lost", "blue")} == {"no-room"}


def test_the_last_aboard_dies_first_whatever_its_age():
    game = fought("I TIIII t", "move I1 e", "move T1 e", until=WON | {"hits": 2})
    assert aboard(game) == ["I2", "I3", "I4", "I5"]


def test_cargo_dies_with_its_ship_unseen_by_the_winner():
    game = fought("B tia ~ o", "move B1 e", until=WON)
    assert units(game, "blue") == {}
    assert {kind for kind, count in game.status("red")["kills"].items() if count} == {"transport"}
    assert sum(game.status("blue")["losses"].values()) == 3


def test_load_takes_the_oldest_that_fit_and_unload_empties_the_ship():
    game = drawn("OTAAIAIF ~ ~")
    game.order("red", "load T1")
    assert aboard(game) == ["A1", "A2", "I1", "I2"]
    assert is_already_so(game, "load T1")
    game.order("red", "unload T1")
    assert aboard(game) == []
    assert is_already_so(game, "unload T1")
    assert "nothing in this port that fits" in refusal(drawn("OTF ~ ~"), "load T1").message


def test_a_ship_leaves_port_with_only_what_it_loaded():
    game = drawn("OCFMI ~ ~")
    game.order("red", "load C1", "move C1 e")
    assert [name for name, each in units(game).items() if each["at"] == [1, 0]] == ["C1", "F1"]


@pytest.mark.parametrize("order", ["load T1", "unload T1"])
def test_load_and_unload_are_for_ports(order):
    assert "outside a port" in refusal(drawn("I TI ~"), order).message


def test_disbanding_a_ship_loses_its_cargo():
    game = drawn("TI ~ O")
    game.order("red", "disband T1")
    assert units(game) == {}
