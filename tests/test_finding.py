"""Narrowing the log, and looking at an earlier turn."""

import pytest

from empire.ruleset import REGISTRY

from .deluxe.drawn import drawn
from .games import open_up, small_game


@pytest.mark.parametrize("rules", REGISTRY)
def test_each_look_at_a_turn_is_what_a_fork_there_shows(empire, rules):
    with open_up(small_game(rules, "empire.db"), 6) as game:
        seat = game.players[0]["name"]
        game.fork("then.db", 4).close()
    for command in ("status", "map", "units", "cities"):
        for who in (["--as", seat], ["--all"]):
            then = empire(command, *who, "-g", "then.db", "--json").json
            assert empire(command, *who, "--at", 4, "--json").json == then
            assert "your move" not in empire(command, *who, "--at", 4).out
        assert (
            empire(command, "--all", "--at", 99, "--json").json["error"]["code"] == "no-such-turn"
        )
    assert empire("map", "--all", "--at", 4, "--svg", "-").out.count("Turn 4") == 2


@pytest.mark.parametrize("rules", REGISTRY)
def test_a_replay_from_a_turn_is_the_end_of_the_whole(rules):
    with open_up(small_game(rules), 8) as game:
        assert list(game.replay(None, 8)) == list(game.replay(None))[7:]
        assert next(game.replay(None, 8))["news"]


@pytest.mark.parametrize("who", [["--as", "red"], ["--all"]])
def test_turns_and_kinds_narrow_the_log_across_an_undo(empire, who):
    with open_up(small_game("deluxe", "empire.db"), 12) as game:
        for _ in range(5):
            game.undo("red")
        open_up(game, 14)
    whole = empire("log", *who, "--json").json
    early = [entry for entry in whole if entry["turn"] <= 9]
    assert empire("log", *who, "--until", 9, "--json").json == early
    assert any(entry["turn"] == 9 for entry in early)
    some = [entry for entry in whole if entry["kind"] in ("undo", "built", "end")]
    assert empire("log", *who, "--kind", "undo,Built", "--kind", "end", "--json").json == some
    assert 5 < len(some) < len(whole)


def test_a_unit_is_found_by_its_whole_id():
    game = drawn(" ".join("I" * 10) + "\n" + " ".join("." * 10))
    game.order("red", "move I1 s", "move I10 s")
    game.say("red", ["blue"], "I1 is coming")
    assert [entry["text"] for entry in game.log("red", unit="i1")] == [
        "move I1 s",
        "I1 moves to 0,1.",
    ]
    assert [row["data"]["unit"] for row in game.log(None, unit="I10")] == ["I10"]


def test_where_all_news_is_public_a_unit_is_still_the_seats_own():
    game = open_up(small_game("drake"), 15)
    moves = list(game.log("red", kind="moved"))
    assert {entry["owner"] for entry in moves if entry["unit"] == "P1"} == {"red", "blue"}
    own = [entry for entry in moves if (entry["owner"], entry["unit"]) == ("red", "P1")]
    assert list(game.log("red", kind="moved", unit="P1")) == own


def test_a_unit_in_diplomacy_is_found_by_its_place():
    game = small_game("diplomacy")
    game.order("france", "A PAR - BUR", "A MAR - SPA")
    assert [entry["text"] for entry in game.log("france", kind="order", unit="a par")] == [
        "A PAR - BUR"
    ]


def test_a_search_that_cannot_match_says_so(empire):
    open_up(small_game("deluxe", "empire.db"), 8).close()
    reply = empire("log", "--as", "red", "--kind", "bilt")
    assert (reply.code, reply.out) == (0, "")
    assert "built" in reply.err
    for words in (
        "log --since 5 --until 4",
        "log --unit=",
        "replay --since 5 --at 4 --html x.html",
    ):
        assert empire(*words.split(), "--all").code == 2
