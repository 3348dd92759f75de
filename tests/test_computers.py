"""When the computer plays, and what it is given."""

import gc

import pytest

from empire import Game
from empire._core import State
from empire.deluxe.ruleset import Deluxe
from empire.play import computers
from empire.ruleset import Step

from .scenes import computer_war, skirmish


def test_it_plays_until_a_person_is_awaited():
    players = ["one:standard", "red", "two:easy", "three:expert"]
    with Game.create(None, players=players, seed="1", options={"size": "30x20"}) as game:
        assert game.play_ai()["played"] == 1
        assert game.play_ai(turns=5)["played"] == 0
        game.order("red", "end")
        assert game.play_ai()["played"] == 3
        assert (game.view("red")["turn"], game.view("red")["awaiting"]) == (2, ["red"])


def test_with_no_person_in_play_it_plays_one_turn():
    players = ["red", "one:standard", "two:standard"]
    with Game.create(None, players=players, seed="1", options={"size": "30x20"}) as game:
        game.order("red", "resign")
        game.play_ai()
        assert game.view("red")["turn"] == 2
        game.play_ai(turns=3)
        assert game.view("red")["turn"] == 5


def test_it_waits_for_a_bot():
    with skirmish(players=["red:standard", "blue:bot"]) as game:
        game.play_ai(to_end=True)
        assert game.status(None)["awaiting"] == ["blue"]


def test_to_the_end_gives_up_and_says_so(monkeypatch):
    monkeypatch.setattr(computers, "GIVE_UP_TURNS", 7)
    with computer_war(turns=0) as game:
        assert game.play_ai(to_end=True)["gave_up"]
        assert game.status(None)["turn"] == 8
        assert not game.play_ai(turns=7)["gave_up"]


def test_its_steps_are_marked_and_a_stand_in_can_be_undone():
    with skirmish(undo="free") as game:
        before = game.view("red")
        game.stand_in("red", "standard")
        orders = [entry for entry in game.log("red") if entry["kind"] == "order"]
        assert {entry["by"] for entry in orders} == {"standard"}
        assert orders[-1]["text"] == "end"
        game.undo("red")
        assert game.view("red") == before


def test_a_deadline_ends_the_awaited_turn_only():
    with skirmish() as game:
        assert game.advance() == ["red"]
        assert game.status(None)["awaiting"] == ["blue"]
        order, news = game.log("red")
        assert (order["by"], news["kind"], news["late"]) == ("referee", "deadline", "red")


@pytest.mark.parametrize("reopen", [False, True])
def test_it_is_handed_its_memo_and_news(monkeypatch, tmp_path, reopen):
    briefings = []

    def diarist(self, side, briefing):
        kinds = [report["kind"] for report in briefing.news]
        briefings.append((side.turn, side.seat, briefing.memo, kinds))
        yield Step("memo", {"wrote": [side.seat, side.turn]})
        if side.seat == 0 and side.turn == 1:
            yield Step("move", {"unit": "A1", "steps": ["e"]})
        yield Step("end", {})

    monkeypatch.setattr(Deluxe, "computer", diarist)
    monkeypatch.setattr(Deluxe, "computer_reads_news", True)
    skirmish(tmp_path / "game.db", ["red:standard", "blue:standard"]).close()
    for turns in (1, 1) if reopen else (2,):
        with Game.open(tmp_path / "game.db") as game:
            game.play_ai(turns=turns)
            assert game.audit()["ok"]
            assert "wrote" not in str(list(game.log("red")))
    assert briefings == [
        (1, 0, None, []),
        (1, 1, None, ["defended"]),
        (2, 0, {"wrote": [0, 1]}, []),
        (2, 1, {"wrote": [1, 1]}, []),
    ]


def test_nothing_that_it_is_handed_leads_to_the_state_or_the_secret(monkeypatch):
    reached = {}

    def spy(self, side, briefing):
        pending = [side, briefing]
        while pending:
            thing = pending.pop()
            if id(thing) not in reached and not isinstance(thing, type):
                reached[id(thing)] = thing
                pending += gc.get_referents(thing)
        yield Step("end", {})

    monkeypatch.setattr(Deluxe, "computer", spy)
    with skirmish() as game:
        game.stand_in("red")
        secret = bytes.fromhex(next(game.log(None))["data"]["secret"])
    things = list(reached.values())
    assert {thing.owner for thing in things if type(thing).__name__ == "Unit"} == {0}
    assert not any(isinstance(thing, State) or thing == secret for thing in things)
