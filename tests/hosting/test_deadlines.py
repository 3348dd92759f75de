"""A deadline counts from when a seat got the move, and nobody is closed before it."""

import pytest

from empire import BadInput, Game
from empire.reading.durations import read_duration, write_duration
from empire.ruleset import REGISTRY

from ..games import awaited, small_game
from ..scenes import skirmish


def table(**settings):
    return Game.create(None, "diplomacy", ["england", "france"], "1", deadline="48h", **settings)


def kinds(game):
    return {player["name"]: player["kind"] for player in game.players}


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("90s", 90), ("30m", 1800), (" 48H ", 172_800), ("3d", 259_200), ("1d 12 h", 129_600)],
)
def test_a_duration_is_read_and_written_again(text, seconds):
    assert read_duration(text) == read_duration(write_duration(seconds)) == seconds


@pytest.mark.parametrize("text", ["", "48", "0s", "-1h", "1.5h", "1h1d", "366d", "9" * 5000 + "s"])
def test_a_bad_duration_makes_no_game(empire, text):
    reply = empire("new", f"--deadline={text}", "--json")
    assert (reply.code, reply.json["error"]["code"]) == (2, "bad-option")
    assert "such as 90s" in reply.err
    assert empire("games", "--json").json == []


@pytest.mark.parametrize("rules", REGISTRY)
def test_every_move_gets_the_whole_time_and_no_more(clock, rules):
    with small_game(rules, deadline="48h") as game:
        for _ in range(8):
            assert clock.hours_left(game) == 48
            clock.now += 48 * 3600 - 1
            game.say(awaited(game), "all", "Nearly there")
            assert game.advance(if_due=True) == []
            clock.now += 1
            late = game.status(None)["awaiting"]
            assert game.advance(if_due=True) == late
            assert game.advance(if_due=True) == []
        assert game.audit()["ok"]


def test_the_clock_starts_when_the_other_seat_ends_and_no_order_restarts_it(clock):
    with skirmish(deadline="48h") as game:
        clock.wait(47)
        game.order("red", "end force")
        clock.wait(10)
        game.order("blue", "sentry I1")
        game.undo("blue")
        game.redo("blue")
        game.say("red", "blue", "Hurry")
        assert clock.hours_left(game) == 38
        assert game.status("blue", at=1)["due"] is None


def test_a_sealed_phase_has_one_clock_that_nothing_sealed_moves(clock):
    with table() as game:
        clock.wait(40)
        game.play_ai()
        game.order("england", "F LON - NTH", "end")
        game.undo("england")
        assert clock.hours_left(game) == 8


def test_an_undo_or_a_redo_that_passes_the_move_starts_the_clock(clock):
    with skirmish(deadline="48h", undo="free") as game:
        game.order("red", "end force")
        for rewind in (game.undo, game.redo):
            clock.wait(47)
            rewind("red")
            assert clock.hours_left(game) == 48


def test_the_host_changes_extends_pauses_and_lifts_it(clock):
    with skirmish(deadline="48h") as game:
        steps = [
            (10, {"extend": "2h"}, 40),
            (10, {"paused": True}, None),
            (500, {"extend": "1h"}, None),
            (500, {"paused": False}, 31),
            (40, {"extend": "1h"}, 1),  # it was overdue
            (0, {"length": "5h"}, 5),
            (1, {"length": "off"}, None),
        ]
        for hours, change, left in steps:
            clock.wait(hours)
            assert game.host.deadline(**change)["due"] == game.status("red")["due"]
            assert clock.hours_left(game) == left
            assert game.advance(if_due=True) == []
        with pytest.raises(BadInput, match="has no deadline"):
            game.host.deadline(extend="1h")


def test_an_extension_is_for_one_move_and_a_pause_lasts(clock):
    with skirmish(deadline="48h") as game:
        game.host.deadline(extend="1d", paused=True)
        game.order("red", "end force")
        clock.wait(100)
        assert game.host.deadline(paused=True)["news"] == []
        game.host.deadline(paused=False)
        assert clock.hours_left(game) == 48


def test_a_substitute_gets_the_whole_time_and_the_others_keep_it(clock):
    with table() as game:
        clock.wait(47)
        game.host.seat("france", "human")
        game.order("france", "end")
        assert clock.hours_left(game) == 48
    with skirmish(deadline="48h") as game:
        clock.wait(47)
        game.host.seat("blue", "human")
        assert clock.hours_left(game) == 1


@pytest.mark.parametrize("rules", REGISTRY)
def test_lapses_in_a_row_give_the_seat_to_the_computer(rules):
    with small_game(rules, lapses=2) as game:
        seat, missed = awaited(game), 0
        while kinds(game)[seat] == "human":
            missed += seat in game.advance()
        assert (missed, kinds(game)[seat]) == (2, "standard")
        act = game.audit()["host"][0]
        assert (act["player"], act["missed"]) == (seat, 2)


def test_a_turn_played_or_a_seat_handed_back_clears_the_count():
    with skirmish(lapses=2) as game:
        for clear in (
            lambda: game.order("red", "end force"),
            lambda: game.host.seat("red", "human"),
        ):
            game.advance(if_awaiting="red")
            game.order("blue", "end force")
            clear()
            if awaited(game) == "blue":
                game.order("blue", "end force")
        game.advance()
        assert kinds(game)["red"] == "human"


@pytest.mark.parametrize(
    ("orders", "kind"),
    [(["A PAR H"], "human"), (["A PAR H", "cancel"], "standard"), (["draw no"], "standard")],
)
def test_sealed_orders_that_are_in_at_the_deadline_keep_the_seat(orders, kind):
    with table(lapses=2) as game:
        game.advance()
        game.order("france", *orders)
        game.advance()
        assert (kinds(game)["england"], kinds(game)["france"]) == ("standard", kind)


def test_a_clock_that_jumps_back_closes_nobody_and_shortens_nothing(clock):
    with skirmish(deadline="48h") as game:
        clock.wait(-100)
        game.order("red", "end force")
        with pytest.raises(BadInput, match="Set the clock right") as refusal:
            game.advance(if_due=True)
        assert refusal.value.code == "clock-behind"
        clock.wait(101)
        assert (game.advance(if_due=True), clock.hours_left(game)) == ([], 47)


def test_a_new_deadline_mends_what_a_clock_that_ran_ahead_has_done(clock):
    with skirmish(deadline="48h") as game:
        clock.wait(10_000)
        game.order("red", "end force")
        clock.wait(-10_000)
        game.host.deadline("48h")
        clock.wait(48)
        assert (game.advance(if_due=True), clock.hours_left(game)) == (["blue"], 48)


def test_no_hash_depends_on_the_clock(clock):
    heads = set()
    for hours in (48, 1000):
        with table(lapses=1) as game:
            clock.wait(hours)
            game.advance(if_due=True)
            heads.add(game.audit()["head"])
    assert len(heads) == 1


def test_status_shows_times_only_in_a_game_with_a_deadline(empire, clock):
    empire("new", "--size", "20x20")
    assert empire("status", "--json").json["due"] is None
    assert "eadline" not in empire("status").out
    assert empire("advance", "--if-due") == (0, "", "")
    empire("host", "deadline", "36h")
    assert empire("status", "--json").json["due"] == "2027-01-16T20:00:00Z"
    assert "Deadline: 2027-01-16 20:00:00 UTC, in 1d 12h." in empire("status", "--public").out
    clock.wait(36)
    assert empire("advance", "--if-due", "--json").json["closed"] == ["red"]
