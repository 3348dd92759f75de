"""No order gives a free look, and a fair undo takes back nothing that was learned."""

import pytest

from empire import OrderRefused
from empire.errors import MalformedOrder

from .drawn import WON, contacts, drawn, fought, pass_turns, refusal, told, unit


@pytest.mark.parametrize(
    ("drawing", "steps", "stop", "cause"),
    [
        ("A . ~ .", "e e", 1, "sea"),
        ("A . ^ .", "e e", 1, "mountain"),
        ("A . & .", "e e", 1, "forest"),
        ("A . i .", "e e", 1, "enemy"),
        ("A . * .", "e e", 1, "city"),
        ("D ~ ~ .", "e e e", 2, "clear"),
        ("F . . o .", "e e e e", 2, "city"),
        ("M . . o .", "e e e", 2, "city"),
    ],
)
def test_what_turns_up_ends_an_order_that_was_accepted(drawing, steps, stop, cause):
    game, name = drawn(drawing), f"{drawing[0]}1"
    result = game.order("red", f"move {name} {steps}")
    assert (result["applied"], unit(game, name)["at"]) == (1, [stop, 0])
    assert [item["cause"] for item in told(game, "halted")] == [cause]


def test_an_aircraft_over_a_friend_cannot_halt_so_it_fights():
    game = fought("F . S i o", "move F1 e e e", until=WON)
    assert unit(game, "F1")["at"] == [3, 0]


def answers(game):
    """What red can learn without giving an order that stands."""
    found = [game.view("red"), game.legal("red"), game.status("red")]
    for order in ("move T1 e e e", "move T1 n", "build 5,0 armor", "goto T1 Aldbay", "skip S1"):
        found.append(refusal(game, order).message)
    with pytest.raises(OrderRefused) as caught:
        game.odds("red", "T1", "e")
    return [*found, caught.value.message]


def test_hidden_things_change_no_answer():
    assert answers(drawn("I T s ^ a o")) == answers(drawn("I T ~ ~ o ."))


def test_a_refused_order_stops_its_batch_and_those_before_it_stay():
    game = drawn("A . i .")
    with pytest.raises(OrderRefused) as caught:
        game.order("red", "move A1 e", "move A1 n", "end")
    assert (caught.value.index, caught.value.applied) == (1, 1)
    assert (unit(game, "A1")["at"], game.view("red")["awaiting"]) == ([1, 0], ["red"])


def test_a_syntax_error_refuses_the_whole_batch():
    game = drawn("A . i .")
    with pytest.raises(MalformedOrder):
        game.order("red", "move A1 e", "move A1 up")
    assert (unit(game, "A1")["at"], contacts(game)) == ([0, 0], [])


@pytest.mark.parametrize(
    ("drawing", "orders"),
    [
        ("O . .", ["build 0,0 armor"]),
        ("I . .", ["sentry I1"]),
        ("OTI ~ ~", ["load T1"]),
        ("I . O", ["disband I1"]),
        ("OI . . .", ["move I1 e"]),
        ("OT ~ ~ ~", ["move T1 e"]),
        ("A . . .", ["move A1 e", "move A1 w"]),
        ("T ~ ~ ~", ["move T1 e", "move T1 w"]),
    ],
)
def test_fair_undo_takes_back_a_command_that_showed_nothing(drawing, orders):
    game = drawn(drawing, undo="fair")
    for order in orders:
        before = game.referee_view()
        game.order("red", order)
    game.undo("red")
    assert game.referee_view() == before


@pytest.mark.parametrize(
    ("drawing", "order", "reason"),
    [
        ("OI i .", "move I1 e", "rolled dice"),
        ("I . .", "end", "ended the turn"),
        ("I . .", "move I1 e", "something new"),
        ("I . . .", "goto I1 3,0", "something new"),
        ("I . . . . . O", "airbase I1", "something new"),
        # A fighter sees all this sea, but not the submarines that might be in it.
        ("D ~ ~ ~\n~ ~ ~ ~\n~ ~F ~ ~", "move D1 e", "something new"),
        ("T ~ ~ ~\n~ ~ ~ ~\n~ ~F ~ ~", "move T1 e", "something new"),
        # A submarine sees this land, but not the troops that might be on it.
        ("I . . S\n. . . S", "move I1 e", "something new"),
    ],
)
def test_fair_undo_refuses_a_command_that_could_have_shown_something(drawing, order, reason):
    game = drawn(drawing, undo="fair")
    game.order("red", order)
    with pytest.raises(OrderRefused, match=reason):
        game.undo("red")


def test_a_square_seen_on_an_earlier_turn_is_new_again():
    game = drawn("A . . .", undo="fair")
    game.order("red", "move A1 e w")
    pass_turns(game)
    game.order("red", "move A1 e")
    with pytest.raises(OrderRefused, match="something new"):
        game.undo("red")


def test_the_same_order_after_a_free_undo_meets_the_same_dice():
    game = drawn("B b ~", undo="free")
    first = game.order("red", "move B1 e")
    game.undo("red")
    assert game.order("red", "move B1 e") == first
