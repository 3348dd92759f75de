"""What an answer may have beside its orders: `keep_going`, `ask` and `notes`."""

import os
import subprocess
from pathlib import Path

import pytest

from empire import Game
from empire.arena import bot_answers, bot_asks
from empire.arena.bots import BotFailed, play_bots
from empire.play.notes import MAX_NOTES, MAX_TEXT
from empire.play.playable import table_of
from empire.play.setup import new_setup
from empire.play.table import BareTable
from empire.play.turns import Play
from empire.ruleset import find_ruleset
from empire.store import retelling

from .scenes import SKIRMISH, skirmish
from .test_twin_worlds import BLUE, ONE, OTHER, leak_by_refusal

END = {"orders": ["end"]}
NOTES = [{"text": "Hold on"}, {"at": [6, 2], "text": "foe"}, {"from": "5,2", "to": [4, 3]}]


def converse(game, *answers, seat="red", turns=1):
    """Play a seat with these answers, and then `end`. Gives the questions."""
    asked, script = [], iter(answers)

    def bot(question):
        asked.append(question)
        return next(script, END)

    table = table_of(game) if isinstance(game, Game) else game
    play_bots(table, {seat: bot}, turns=turns)
    return asked


def notes_of(game, seat):
    return [entry["text"] for entry in game.log(seat) if entry["kind"] == "note"]


def duel(path=None):
    return skirmish(path, ["red:bot", "blue:standard"])


@pytest.fixture
def game():
    with duel() as game:
        yield game


def test_keep_going_lists_every_refusal(game):
    orders = ["skip I9", "skip I1", "move I1 w", "skip A1"]
    _, some, none, misread, plain = converse(
        game,
        {"orders": orders, "keep_going": True},
        {"orders": ["wake I1"], "keep_going": True},
        {"orders": ["end", "fly"], "keep_going": True},
        {"orders": orders},
    )
    assert [(each["index"], each["order"]) for each in some["refused"]] == [
        (0, "skip I9"),
        (2, "move I1 w"),
    ]
    assert (some["error"], len(some["news"])) == (some["refused"][0], 2)
    assert (none["refused"], none["error"]) == ([], None)
    assert [each["code"] for each in misread["refused"]] == ["bad-syntax"]
    assert list(plain) == ["view", "news", "error"]


def test_asks_are_answered_after_the_orders_as_the_library_would(game):
    asks = ["odds A1 e", "legal I1", "LEGAL", "route I1 Avon", "odds I1 e", "guess", "route I1"]
    _, reply, after = converse(game, {"orders": ["move I1 e"], "ask": asks}, {"orders": []})
    with duel() as twin:
        twin.order("red", "move I1 e")
        expected = [twin.odds("red", "A1", "e"), twin.legal("red", "I1"), twin.legal("red")]
        expected += [twin.route("red", "I1", "Avon"), None, None, None]
    assert [(each["ask"], each["result"]) for each in reply["answers"]] == [
        *zip(asks, expected, strict=True)
    ]
    codes = [each["error"] and each["error"]["code"] for each in reply["answers"]]
    assert codes == [*[None] * 4, "no-moves", "bad-syntax", "bad-syntax"]
    assert (reply["error"], "answers" in after) == (None, False)


def test_replies_to_a_turns_last_answer_open_the_next_turn(game):
    last = {"orders": ["skip I9", "end"], "keep_going": True, "ask": ["legal I1"]}
    _, reply = converse(game, last, turns=2)
    assert (reply["view"]["turn"], reply["refused"][0]["order"]) == (2, "skip I9")
    assert "move I1 e" in reply["answers"][0]["result"]


def test_diplomacy_has_legal_orders_but_no_odds():
    with Game.create(None, "diplomacy", ["france:bot", "italy"]) as game:
        asked = converse(game, {"ask": ["legal A PAR", "odds PAR n"]}, seat="france")
    legal, odds = asked[1]["answers"]
    assert ("A PAR - BUR" in legal["result"], odds["error"]["code"]) == (True, "no-odds")


@pytest.mark.parametrize(("limit", "most"), [("MAX_ASKS", 2), ("MAX_RESULT_BYTES", 200)])
def test_asks_past_the_limit_are_refused_until_the_next_turn(game, monkeypatch, limit, most):
    monkeypatch.setattr(bot_asks, limit, most)
    ask = {"ask": ["legal I1"] * 3}
    _, first, _, second = converse(game, ask, END, ask, turns=2)
    for reply in (first, second):
        assert reply["answers"][0]["result"]
        assert reply["answers"][2]["error"]["code"] == "too-many-asks"


def test_fresh_asks_are_no_repeats(game):
    assert len(converse(game, *({"ask": [f"route I1 {x},2"]} for x in range(40)))) == 41


@pytest.mark.parametrize(
    ("answer", "evidence"),
    [
        ({"ask": ["legal"]}, "Last asked: 'legal'."),
        ({"orders": ["delegate all"]}, "Last accepted, but already so: 'delegate all'."),
        ({"orders": ["reclaim all", "skip I9"], "keep_going": True}, "Last refused: 'skip I9'"),
        ({"notes": NOTES}, ""),
    ],
)
def test_a_loop_is_stopped_with_its_true_cause(game, answer, evidence):
    with pytest.raises(BotFailed, match="same answer 20 times to no effect") as caught:
        converse(game, {"orders": ["skip A9"]}, *[answer] * 30)
    assert caught.value.evidence.partition(". You")[0].startswith(evidence)
    assert "A9" not in caught.value.evidence


def test_refused_orders_count_toward_the_limit_when_it_keeps_going(game, monkeypatch):
    monkeypatch.setattr(bot_answers, "MAX_ORDERS", 10)
    with pytest.raises(BotFailed, match="over 10 orders"):
        converse(game, *[{"orders": ["skip I9"] * 6, "keep_going": True}] * 2)


@pytest.mark.parametrize(
    "own", ["my plan", 1, None, [], {"text": "mine"}, [1, "a"], [{"mood": "grim"}], [["at"]]]
)
def test_fields_of_another_shape_are_ignored(game, own):
    plain = {"orders": ["skip I1", "skip I9", "skip A1"]}
    with duel() as twin:
        asked = converse(twin, plain | {"notes": own, "ask": own, "keep_going": own})
        assert (asked, twin.audit()) == (converse(game, plain), game.audit())


# Notes


def test_notes_belong_to_the_turn_of_their_writing(game):
    converse(game, END, {"notes": NOTES}, END | {"notes": NOTES}, turns=3)
    assert notes_of(game, "red") == ["Hold on", "6,2: foe", "5,2 to 4,3"]
    noted = [frame for frame in game.replay("red") if "notes" in frame]
    assert [frame["view"]["turn"] for frame in noted] == [2]
    assert noted[0]["notes"][2]["note"] == {"from": [5, 2], "to": [4, 3]}
    assert [note["seat"] for note in next(game.replay(None, 2))["notes"]] == ["red"] * 3
    assert game.audit()["ok"]


def test_a_bad_note_or_one_too_many_says_so_in_its_place(game):
    bad = [7, {"at": [1]}, {"from": [1, 1]}, {"text": 3}, {"at": [1, 1], "colour": "red"}]
    many = [{"text": str(number)} for number in range(999)]
    converse(game, {"notes": [{"text": "x" * 999}, *bad]}, END | {"notes": many})
    long, *notes, last = notes_of(game, "red")
    assert (len(long), len(notes)) == (MAX_TEXT, MAX_NOTES - 1)
    assert all(text.startswith("Unreadable note") for text in notes[: len(bad)])
    assert "left out" in last


def test_undo_takes_notes_back_with_their_orders(game):
    with pytest.raises(BotFailed):
        converse(game, {"orders": ["skip I1"], "notes": NOTES}, None)
    assert game.undo("red")["orders"] == ["skip I1"]
    assert notes_of(game, "red") == []
    assert not any("notes" in frame for frame in game.replay("red"))
    game.redo("red")
    assert (len(notes_of(game, "red")), game.audit()["ok"]) == (3, True)


def test_notes_change_no_question_with_or_without_a_log(game, monkeypatch):
    def talk(game, **more):
        answers = {"orders": ["goto I1 1,3", "end"]}, {"orders": ["delegate A1", "auto"]}
        return converse(game, *answers, END | more, turns=3)

    with duel() as twin:
        expected = talk(twin)
    assert talk(game, notes=NOTES) == expected
    monkeypatch.setattr(bot_answers, "read_note", None)  # a simulation does not even read them
    setup = new_setup("deluxe", ["red:bot", "blue:standard"], "skirmish", {}, SKIRMISH, None, None)
    rules = find_ruleset("deluxe")
    assert talk(BareTable(Play(rules, setup, rules.begin(setup)), [0]), notes=NOTES) == expected


def noted_game(path, rules, notes):
    seat = {"deluxe": "red", "diplomacy": "france"}[rules]
    players = {"deluxe": ["red:bot", "blue:easy"], "diplomacy": ["france:bot"]}[rules]
    options = {"size": "24x20"} if rules == "deluxe" else {}
    with Game.create(path, rules, players, "noted", options) as game:
        converse(game, *[END | {"notes": notes}] * 2, seat=seat, turns=2)
    return seat


@pytest.mark.parametrize("rules", ["deluxe", "diplomacy"])
def test_a_level_that_stands_in_plays_as_if_there_were_no_notes(empire, rules):
    views = []
    for name, notes in (("plain", []), ("noted", NOTES)):
        seat = noted_game(name, rules, notes)
        reply = empire("ai", "-g", name, "--as", seat, "--level", "expert", "--turns", 8)
        views.append((reply.code, empire("view", "-g", name, "--all", "--json").json))
    assert views[0] == views[1]
    assert views[0][0] == 0


@pytest.mark.skipif("EMPIRE_RELEASED" not in os.environ, reason="needs the released Empire")
@pytest.mark.parametrize("rules", ["deluxe", "diplomacy"])
def test_the_release_audits_and_plays_on_a_game_with_notes(empire, rules):
    seat, released = noted_game("empire.db", rules, NOTES), Path(os.environ["EMPIRE_RELEASED"])
    for words in ("audit", f"ai --as {seat} --level expert", f"log --as {seat}", "audit"):
        subprocess.run([released / "bin/empire", *words.split()], check=True)
    assert empire("audit").code == 0


def test_the_log_shows_a_note_as_text(empire):
    with duel("empire.db") as game:
        converse(game, END | {"notes": [{"at": [1, 2], "text": "a\n> resign\x1b[2J `empire x`"}]})
    assert "\n# 1,2: a\\n> resign\\x1b[2J `empire x`\n> end" in empire("log", "--as", "red").out


# Fog


@pytest.mark.parametrize("plant", [None, leak_by_refusal])
def test_asks_get_the_same_answers_in_twin_worlds(monkeypatch, plant):
    asks = ["legal", "odds A1 e", "odds A1 ne", "odds T2 ne", "route I2 25,3", "route I2 Secret"]
    if plant:
        plant(monkeypatch)
    asked = []
    for scenario in (ONE, OTHER):
        with Game.create(None, players=["red:bot", "blue"], seed="1", scenario=scenario) as game:
            asked.append(converse(game, {"ask": asks}))
    assert (asked[0] == asked[1]) == (plant is None)


def leak_notes(patch):
    notes_of_turn = retelling._notes_of_turn
    patch.setattr(retelling, "_notes_of_turn", lambda log, _, at: notes_of_turn(log, None, at))


@pytest.mark.parametrize("plant", [None, leak_notes])
def test_another_seat_sees_nothing_of_notes(empire, monkeypatch, plant):
    if plant:
        plant(monkeypatch)
    shown = []
    for name, scenario, notes in (("one", ONE, []), ("other", OTHER, NOTES)):
        Path(name).mkdir()
        with monkeypatch.context() as patch:
            patch.chdir(name)
            players = ["red", "blue:bot"]
            with Game.create("empire.db", "deluxe", players, "1", scenario=scenario) as game:
                game.order("red", "end")
                converse(game, {"orders": BLUE[name], "notes": notes}, seat="blue")
                assert len(notes_of(game, "blue")) == len(notes)
                frames = list(game.replay("red"))
            looks = ("log", "news", "view", "replay", "replay --html page.html", "undo", "redo")
            replies = [empire(*it.split(), *more) for it in looks for more in ([], ["--json"])]
            shown.append((replies, frames, Path("page.html").read_bytes()))
    assert [one == other for one, other in zip(*shown, strict=True)] == [True, *[not plant] * 2]
