"""How seats and games end: ruling 16, and `victory_share`."""

import pytest

from .drawn import CAPTURED, WON, drawn, fought, pass_turns, refusal, told, units


def outcome(game):
    ending = game.referee_view()["outcome"]
    return ending and (ending["winners"], ending["reason"])


@pytest.mark.parametrize(("drawing", "until"), [("I o b hf", CAPTURED), ("I i b hf", WON)])
def test_a_seat_with_no_city_and_no_troops_is_out(drawing, until):
    game = fought(drawing, "move I1 e", until=until)
    assert outcome(game) == (["red"], "conquest")
    assert (units(game, "blue"), game.view("red")["awaiting"]) == ({}, [])
    assert refusal(game, "end").code == "game-over"


@pytest.mark.parametrize("last", ["i", "a", "ti", "o"])
def test_a_city_or_any_troops_keep_a_seat_in(last):
    assert outcome(fought(f"I o . {last}", "move I1 e", until=CAPTURED)) is None


def test_a_seat_that_resigns_leaves_neutral_cities_and_play_goes_on():
    game = drawn("OI TI o . O'")
    game.order("red", "resign")
    world = game.referee_view()
    assert [each["owner"] for each in world["cities"]] == [None, "blue", "green"]
    assert (world["units"], world["awaiting"], world["outcome"]) == ([], ["blue"], None)
    assert told(game, "out", "green")[0]["cause"] == "resigned"
    pass_turns(game)
    assert game.referee_view()["awaiting"] == ["blue"]
    assert refusal(game, "end").code == "seat-out"


def test_a_seat_that_loses_its_last_troops_in_its_own_turn_passes_the_move():
    game = drawn("I . o . O'")
    game.order("red", "disband I1")
    assert game.referee_view()["awaiting"] == ["blue"]


def test_seats_move_in_order():
    assert refusal(drawn("O . o"), "end", "blue").code == "not-your-turn"


@pytest.mark.parametrize(
    ("drawing", "winners"), [("O o o O'", ["blue"]), ("O o * I'", ["red", "blue"])]
)
def test_most_cities_wins_once_the_last_turn_is_played(drawing, winners):
    game = drawn(drawing, max_turns=2)
    pass_turns(game)
    game.order("red", "end")
    game.order("blue", "end")
    assert outcome(game) is None
    game.order("green", "end")
    assert (outcome(game), game.view("red")["turn"]) == ((winners, "turn-limit"), 2)


@pytest.mark.parametrize(("share", "ending"), [(50, (["red"], "victory-share")), (51, None)])
def test_a_share_of_all_cities_wins_at_once(share, ending):
    game = fought("OI * * o", "move I1 e", until=CAPTURED, options={"victory_share": share})
    assert outcome(game) == ending


def test_a_position_with_no_seat_alive_has_no_winner():
    assert outcome(drawn("D ~ d", islets=False)) == ([], "no-survivors")
