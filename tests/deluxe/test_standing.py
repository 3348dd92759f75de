"""Standing orders, and the turn that they keep open."""

import pytest

from .drawn import drawn, is_already_so, pass_turns, refusal, told, unit, units


def woke(game):
    return [(item["unit"], item["cause"]) for item in told(game, "woke")]


def test_goto_sets_off_at_once_and_goes_on_at_each_end():
    game = drawn("I . . . .")
    game.order("red", "goto I1 3,0")
    assert (unit(game, "I1")["at"], unit(game, "I1")["standing"]) == ([1, 0], "goto 3,0")
    pass_turns(game)
    assert (unit(game, "I1")["at"], game.view("red")["idle"]) == ([1, 0], [])
    pass_turns(game, 2)
    assert (unit(game, "I1")["at"], unit(game, "I1")["standing"]) == ([3, 0], None)
    assert woke(game) == [("I1", "arrived")]


def test_goto_logs_plain_steps_marked_as_standing():
    game = drawn("A . . . .")
    game.order("red", "goto A1 4,0")
    assert [(row["kind"], row["data"]) for row in game.log(None) if row["seat"]] == [
        ("goto", {"unit": "A1", "to": [4, 0]}),
        *[("move", {"unit": "A1", "steps": ["e"], "by": "standing"})] * 2,
    ]


def test_goto_finds_its_way_round_what_turns_up():
    game = drawn("""
        A . . ^ .
        . . . ~ .
        . I . * .
        . . . . .
    """)
    game.order("red", "goto A1 4,0")
    pass_turns(game, 6)
    assert unit(game, "A1")["at"] == [4, 0]
    assert told(game, "captured") == told(game, "repulsed") == []


def test_a_route_is_the_way_that_goto_then_takes():
    game = drawn("""
        A ~ . H .
        . & . ~ .
        . . . . H
    """)
    route = game.route("red", "a1", "(4, 0)")
    game.order("red", "goto A1 4,0")
    pass_turns(game, 5)
    assert route == [item["at"] for item in told(game, "moved")]
    assert (route[-1], game.route("red", "H1", "3,0")) == ([4, 0], [])


def test_goto_with_no_route_on_the_seats_map_is_refused():
    game = drawn("I ~ ~ .")
    assert refusal(game, "goto I1 3,0").code == "no-route"
    assert is_already_so(game, "goto I1 0,0")
    assert refusal(game, "goto I1 4,0").code == "off-map"


def test_goto_stops_beside_an_enemys_city():
    game = drawn("A . o .")
    game.order("red", "goto A1 2,0")
    assert (unit(game, "A1")["at"], woke(game)) == ([1, 0], [("A1", "near")])


def test_troops_attack_a_neutral_city_that_is_their_goal():
    game = drawn("A . * .")
    game.order("red", "goto A1 2,0")
    assert len(told(game, "captured") + told(game, "repulsed")) == 1


def test_goto_boards_a_transport_at_its_goal():
    game = drawn("A . T")
    game.order("red", "goto A1 2,0")
    assert (unit(game, "A1")["aboard"], unit(game, "A1")["standing"]) == ("T1", None)


def test_a_column_keeps_moving_whichever_unit_is_older():
    game = drawn("I I . . . .")
    game.order("red", "goto I2 5,0", "goto I1 4,0")
    pass_turns(game, 4)
    assert [each["at"] for each in units(game).values()] == [[4, 0], [5, 0]]


def test_auto_moves_now_and_leaves_the_turn_open():
    game = drawn("I . . . .")
    game.order("red", "goto I1 4,0")
    pass_turns(game)
    assert "auto" in game.legal("red")
    game.order("red", "auto")
    assert (unit(game, "I1")["at"], game.view("red")["awaiting"]) == ([2, 0], ["red"])


@pytest.mark.parametrize("order", ["move I1 w", "wake I1"])
def test_another_order_lifts_a_goto(order):
    game = drawn("I . . . .")
    game.order("red", "goto I1 4,0")
    pass_turns(game)
    game.order("red", order)
    assert unit(game, "I1")["standing"] is None


def test_skip_holds_a_goto_for_one_turn():
    game = drawn("I I . . . .")
    game.order("red", "goto I2 5,0", "goto I1 4,0")
    pass_turns(game)
    game.order("red", "skip I2", "end")
    assert [each["at"] for each in units(game).values()] == [[1, 0], [2, 0]]
    pass_turns(game, 2)
    assert [each["at"] for each in units(game).values()] == [[2, 0], [3, 0]]


def test_skip_lasts_one_turn():
    game = drawn("I . I")
    game.order("red", "skip I1")
    assert game.view("red")["idle"] == ["I2"]
    pass_turns(game)
    assert game.view("red")["idle"] == ["I1", "I2"]


def marching_on(drawing):
    game = drawn(drawing)
    game.order("red", "goto A1 7,0")
    pass_turns(game)
    return game


def test_end_leaves_the_turn_open_for_a_unit_that_meets_an_enemy_and_can_move():
    game = marching_on("A . . . i . . .")
    news = game.order("red", "end")["news"]
    assert "your turn stays open" in news[-1]["text"]
    assert (unit(game, "A1")["moves"], game.view("red")["awaiting"]) == (1, ["red"])
    game.order("red", "end")
    assert game.view("red")["awaiting"] == ["blue"]


def test_end_does_not_stop_for_a_unit_with_no_moves_left():
    game = marching_on("A . . . . i . .")
    game.order("red", "end")
    assert (woke(game), game.view("red")["awaiting"]) == ([("A1", "enemy")], ["blue"])


def test_end_force_never_stops():
    game = marching_on("A . . . i . . .")
    game.order("red", "end force")
    assert (woke(game), game.view("red")["awaiting"]) == ([("A1", "enemy")], ["blue"])


def test_a_missed_deadline_is_an_end_force():
    lapsed, forced = (marching_on("A . . . i . . .") for _ in range(2))
    assert lapsed.advance() == ["red"]
    forced.order("red", "end force")
    assert unit(lapsed, "A1")["at"] == [3, 0]
    assert lapsed.referee_view() == forced.referee_view()


def test_goto_can_lead_away_from_an_enemy_in_sight():
    game = drawn("i A . . .")
    game.order("red", "goto A1 4,0")
    assert (unit(game, "A1")["at"], woke(game)) == ([3, 0], [])


@pytest.mark.parametrize("base", "OHC")
def test_an_aircraft_turns_back_while_it_has_the_fuel(base):
    game = drawn(f"{base}F" + " ~" * 20)
    game.order("red", "goto F1 20,0")
    pass_turns(game, 4)
    assert [item["at"] for item in told(game, "turned-back")] == [[9, 0]]
    assert (unit(game, "F1")["at"], unit(game, "F1")["fuel"]) == ([0, 0], 18)


def test_end_force_does_not_strand_an_aircraft_that_passes_an_enemy():
    game = drawn(
        """
        O ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~F
        ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
        ~ d ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
        """,
        fuel={"F1": 12},
    )
    game.order("red", "goto F1 0,0")
    pass_turns(game, 2)
    assert (unit(game, "F1")["at"], unit(game, "F1")["fuel"]) == ([0, 0], 18)


def test_an_aircraft_flies_its_whole_range_to_a_base():
    game = drawn("OF" + " ~" * 17 + " O")
    game.order("red", "goto F1 18,0")
    pass_turns(game, 3)
    assert unit(game, "F1")["at"] == [18, 0]


@pytest.mark.parametrize(("post", "name"), [("I", "I1"), ("OF", "F1"), ("HF", "F1"), ("CF", "F1")])
def test_a_sentry_wakes_at_the_start_of_its_turn_if_it_sees_an_enemy(post, name):
    game = drawn(f"{post} . . a")
    game.order("red", f"sentry {name}")
    pass_turns(game)
    assert name not in game.view("red")["idle"]
    game.order("red", "end")
    game.order("blue", "move A1 w w")
    assert unit(game, name)["standing"] == "sentry"
    game.order("blue", "end")
    assert woke(game) == [(name, "enemy")]
    assert name in game.view("red")["idle"]


@pytest.mark.parametrize("drawing", ["I s D", "TI d ~"])
def test_a_sentry_sleeps_through_what_it_cannot_see_and_aboard_a_transport(drawing):
    game = drawn(drawing)
    game.order("red", "sentry I1")
    pass_turns(game)
    assert unit(game, "I1")["standing"] == "sentry"


def test_an_aircraft_aloft_cannot_stand_sentry():
    assert "would crash" in refusal(drawn("F . ."), "sentry F1").message


@pytest.mark.parametrize("order", ["goto I1 1,1", "patrol I1 1,1"])
def test_troops_refuse_a_goal_in_the_sea(order):
    game = drawn("""
        I . . .
        . ~ . .
    """)
    assert "1,1, which is sea" in refusal(game, order).message
