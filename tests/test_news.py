"""Whatever is addressed to a seat reaches it, at a cost that the game's length does not set."""

from pathlib import Path

import pytest

from empire import Game, GameBusy
from empire.play import batch, views
from empire.ruleset import REGISTRY
from empire.store import retelling
from empire_cli.drawing import news_lines
from empire_cli.output import pane

from .games import awaited, small_game
from .scenes import SKIRMISH, skirmish


def kinds(news):
    return [item["kind"] for item in news]


@pytest.fixture
def table(empire):
    empire("new", "--rules", "diplomacy", "-p", "england", "-p", "france", "--seed", "news")
    empire("say", "--as", "france", "--to", "england", "Keep out of the Channel")
    return empire


def test_a_message_is_in_the_next_reply_and_in_no_later_one(table):
    first = table("order", "--as", "england", "F LON - NTH")
    assert "france to england: Keep out of the Channel" in first.out
    assert "Channel" not in table("end", "--as", "england").out


@pytest.mark.parametrize("line", ["end", "ai --level easy"])
def test_the_json_of_a_reply_has_what_came_earlier(table, line):
    [item] = table(*line.split(), "--as", "england", "--json").json["earlier"]
    assert (item["from"], item["message"]) == ("france", "Keep out of the Channel")


def test_a_message_stays_in_the_news_through_the_next_turn(table):
    shown = []
    for _ in range(2):
        for seat in ("england", "france"):
            table("end", "--as", seat)
            shown.append("Channel" in table("news", "--as", "england").out)
    assert shown == [True, True, True, False]


def test_the_last_results_stay_until_the_next_are_in(table):
    for seat in ("england", "france", "england"):
        table("end", "--as", seat)

    def phases():
        return {item.get("phase") for item in table("news", "--as", "england", "--json").json}

    assert phases() == {None, "S1901M"}
    table("end", "--as", "france")
    assert phases() - {None} == {"F1901M", "W1901A"}


@pytest.mark.parametrize("rules", REGISTRY)
def test_an_absent_player_comes_back_to_its_messages_and_its_missed_deadlines(rules):
    with small_game(rules) as game:
        absent, other = awaited(game), game.players[-1]["name"]
        game.say(other, [absent], "Are you there?")
        closed = [seat for _ in range(9) for seat in game.advance()]
        for news in (game.news(absent), game.news(absent, unseen=True)):
            assert "Are you there?" in [item.get("message") for item in news]
            assert [item.get("late") for item in news].count(absent) == closed.count(absent) > 1


def test_what_a_rival_did_reaches_a_seat_that_ends_without_looking(empire):
    with skirmish("empire.db") as game:
        game.order("red", "end")
        game.order("blue", "move I1 w", "end")
        told = [item["text"] for item in game.news("red")]
    assert len(told) == 1
    assert told[0] in " ".join(empire("end", "--as", "red").out.split())


def test_a_lone_person_is_not_told_again_what_its_last_reply_showed():
    with skirmish(players=["red", "blue:expert"]) as game:
        game.order("red", "end")
        assert game.play_ai(watcher="red")["news"]
        assert game.news("red", unseen=True) == []


def test_a_lone_person_is_shown_a_masters_offer_once(empire):
    masters = [f"-p{power}:master" for power in ("england", "germany", "italy", "russia")]
    empire("new", "--rules", "diplomacy", "-pfrance", *masters, "--seed", "1")
    replies = [empire("ai", "--level", "easy", "--json").json for _ in range(6)]
    assert any(item["kind"] == "message" for reply in replies for item in reply["news"])
    assert [reply["earlier"] for reply in replies] == [[]] * 6


def test_a_lone_person_is_told_what_came_of_a_bots_turn():
    with skirmish(players=["red", "blue:bot"]) as game:
        game.order("red", "end")
        game.advance()
        assert kinds(game.news("red", unseen=True)) == ["deadline"]


def test_what_came_earlier_is_shown_though_the_computers_fail(table, monkeypatch):
    def play_ai(*arguments, **named):
        raise GameBusy("busy", "It is in use.")

    monkeypatch.setattr(Game, "play_ai", play_ai)
    reply = table("end", "--as", "england")
    assert (reply.code, "Keep out of the Channel" in reply.out) == (3, True)


@pytest.fixture
def folded(monkeypatch):
    """The events that are folded for their reports."""
    events, fold_event = [], retelling.fold_event
    monkeypatch.setattr(retelling, "fold_event", lambda *a: events.append(a[1]) or fold_event(*a))
    return events


def test_a_seat_that_is_out_gets_its_end_its_messages_and_the_last_turn(folded):
    players = ["red", "blue:easy", "green:easy"]
    with Game.create(None, players=players, seed="out", options={"size": "60x40"}) as game:
        game.order("red", "end")
        game.play_ai()
        game.order("red", "resign")
        game.play_ai(turns=20)
        game.say("blue", ["red"], "Well played")
        game.play_ai(turns=40)
        news = game.news("red")
    assert kinds(news)[-2:] == ["omitted", "message"]
    assert "resigned" in str(news)
    assert {event.turn for event in folded if event.kind != "say"} <= {1, 2, 3, 61, 62}


def test_asking_again_folds_only_what_is_new(folded):
    with skirmish() as game:
        game.order("red", "move I1 e")
        first = game.news("red")
        first[0]["at"].append("changed by the caller")
        del folded[:]
        assert game.news("red")[0]["at"] == [2, 2]
        game.order("red", "sentry A1")
        assert len(game.news("red")) == len(first) + 1
        assert [event.kind for event in folded] == ["sentry"]


def test_a_huge_batch_keeps_its_latest_news_and_its_first_refusals(monkeypatch):
    monkeypatch.setattr(views, "MAX_NEWS", 10)
    monkeypatch.setattr(batch, "MAX_REFUSALS_LISTED", 3)
    with Game.create(None, players=["red", "blue"], scenario=SKIRMISH) as game:
        game.say("blue", ["red"], "Hello")
        result = game.order("red", *["sentry I1", "skip I9"] * 50, "move I1 e", keep_going=True)
        assert (result["applied"], [each["index"] for each in result["refused"]]) == (51, [1, 3, 5])
        for news in (result["news"], game.news("red")):
            assert len(news) <= 10
            assert ("omitted" in kinds(news), kinds(news)[-1]) == (True, "moved")
        assert kinds(game.news("red"))[0] == "message"


def test_a_file_of_orders_names_its_lines_as_an_editor_does(empire):
    skirmish("empire.db").close()
    Path("orders").write_bytes(b"# plan\r\rsentry I1 # rest\r\n\nskip I9")
    assert empire("order", "--as", "red", "-f", "orders").err.startswith("Line 5: ")


def test_a_long_result_runs_on_further_in_than_any_begins():
    texts = ["Spring 1901 moves, and a long title:", "  Italy: F NAP - ION; A ROM - APU; A VEN H"]
    with pane(30):
        assert news_lines({"turn": 1, "kind": "result", "text": text} for text in texts) == [
            "Spring 1901 moves, and a long",
            "  title:",
            "  Italy: F NAP - ION; A ROM -",
            "      APU; A VEN H",
        ]
