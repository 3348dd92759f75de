"""Undo, redo and messages, as the service keeps them."""

import random

import pytest

from empire import BadInput, OrderRefused
from empire.store.log import Log
from empire.store.spans import Spans

from .scenes import skirmish, where

AGAINST_COMPUTER = ["red", "blue:standard"]


def refusal(action, *arguments):
    with pytest.raises(OrderRefused) as caught:
        action(*arguments)
    return caught.value


def test_undo_takes_back_a_whole_command_and_is_itself_an_event():
    with skirmish(players=AGAINST_COMPUTER) as game:
        start = game.view("red")
        game.order("red", "move I1 e", "build Avon armor")
        assert game.undo("red") == {"orders": ["move I1 e", "build 1,1 armor"]}
        assert game.view("red") == start
        rows = [(row["kind"], row["undone"]) for row in game.log(None)][2:]
        assert rows == [("move", True), ("build", True), ("undo", False)]
        assert [entry["kind"] for entry in game.log("red")] == ["undo"]


def test_free_undo_goes_back_any_distance_through_the_computers_turns():
    with skirmish(players=AGAINST_COMPUTER) as game:
        seen = []
        for _ in range(8):
            seen.append((game.referee_view(), game.news("red")))
            game.order("red", "end")
            game.play_ai()
        latest = game.referee_view()
        for earlier in reversed(seen):
            game.undo("red")
            assert (game.referee_view(), game.news("red")) == earlier
        assert refusal(game.undo, "red").code == "nothing-to-undo"
        for _ in seen:
            game.redo("red")
        assert game.referee_view() == latest
        assert refusal(game.redo, "red").code == "nothing-to-redo"
        assert (game.audit()["ok"], game.audit()["undos"]) == (True, 8)


def test_a_new_order_clears_redo():
    with skirmish(undo="free") as game:
        game.order("red", "move I1 e")
        game.undo("red")
        game.order("red", "move I1 s")
        assert refusal(game.redo, "red").code == "nothing-to-redo"
        game.undo("red")
        game.redo("red")
        assert where(game, "red", "I1") == [1, 3]
        assert refusal(game.redo, "red").code == "nothing-to-redo"


def test_free_undo_takes_back_even_the_end_of_the_game():
    with skirmish(players=AGAINST_COMPUTER) as game:
        game.order("red", "resign")
        game.undo("red")
        assert game.view("red")["outcome"] is None


def test_a_replay_and_a_fork_follow_the_game_as_it_stands(tmp_path):
    with skirmish(players=AGAINST_COMPUTER) as game:
        for direction in ("e", "s"):
            game.order("red", f"move I1 {direction}", "end")
            game.play_ai()
            if direction == "e":
                game.undo("red")
        frames = [frame["view"] for frame in game.replay("red")]
        assert [view["units"][0]["at"] for view in frames] == [[1, 2], [1, 3], [1, 3]]
        with game.fork(tmp_path / "fork.db", at=2) as fork:
            assert fork.view("red") == game.view("red", at=2) == frames[1]


def test_undo_is_fair_with_several_people():
    with skirmish() as game:
        game.order("red", "move I1 e")
        game.undo("red")
        assert where(game, "red", "I1") == [1, 2]


@pytest.mark.parametrize(
    ("order", "reason"),
    [("move A1 e", "rolled dice"), ("end", "ended the turn"), ("move A1 ne", "something new")],
)
def test_fair_undo_refuses_with_the_reason(order, reason):
    with skirmish() as game:
        game.order("red", order)
        before = game.audit()
        refused = refusal(game.undo, "red")
        assert (refused.code, reason in refused.message) == ("undo-unfair", True)
        assert game.audit() == before


def test_undo_can_be_off():
    with skirmish(undo="off") as game:
        game.order("red", "skip I1")
        assert refusal(game.undo, "red").code == "undo-off"


def messages(game, seat):
    return [item["text"] for item in game.news(seat) if item["kind"] == "message"]


def test_a_message_reaches_only_its_sender_and_addressees():
    with skirmish(players=["red", "blue", "green"]) as game:
        game.say("blue", ["RED"], "Truce?")
        game.say("red", ["all"], "Never.")
        assert messages(game, "red") == ["blue to red: Truce?", "red to blue, green: Never."]
        assert messages(game, "blue") == messages(game, "red")
        assert messages(game, "green") == ["red to blue, green: Never."]


def test_a_message_cannot_be_undone_and_does_not_clear_redo():
    with skirmish() as game:
        game.order("red", "move I1 e")
        game.say("red", ["blue"], "Oops.")
        game.undo("red")
        assert (where(game, "red", "I1"), len(messages(game, "blue"))) == ([1, 2], 1)
        assert "cannot be undone" in refusal(game.undo, "red").message
        game.say("blue", ["red"], "Noted.")
        game.redo("red")
        assert (where(game, "red", "I1"), len(messages(game, "blue"))) == ([2, 2], 2)
        assert game.audit()["ok"]


@pytest.mark.parametrize(("to", "text"), [([], "hi"), (["blue"], " "), (["mauve"], "hi")])
def test_a_message_needs_text_and_a_seat_to_go_to(to, text):
    with skirmish() as game, pytest.raises(BadInput):
        game.say("red", to, text)


PATTERNS = {
    "pairs": lambda n: ["order", "undo"] * n,
    "nested": lambda n: ["order"] * n + ["undo"] * n + ["redo"] * n,
    "limping": lambda n: ["order", "order", "undo"] * n,
    "dithering": lambda n: ["order", *["undo", "redo"] * n],
}


@pytest.mark.parametrize("mode", ["free", "fair"])
@pytest.mark.parametrize("pattern", PATTERNS)
def test_an_audit_reads_in_proportion_to_the_undos(monkeypatch, pattern, mode):
    def work(size):
        with skirmish(undo=mode) as game, monkeypatch.context() as patch:
            for deed in PATTERNS[pattern](size):
                getattr(game, deed)("red", *["sentry I1"] * (deed == "order"))
            costs, query = [], Log._query
            patch.setattr(
                Log, "_query", lambda *a: costs.append(1 + len(rows := query(*a))) or rows
            )
            assert game.audit()["ok"]
            return sum(costs)

    assert work(400) < 6 * work(100)


def test_spans_agree_with_a_plain_set():
    dice, spans, plain = random.Random(0), Spans(), set()
    for _ in range(500):
        first, inside = dice.randint(2, 40), dice.random() < 0.5
        run = range(first, first + dice.randint(1, 6))
        spans.mark((run[0], run[-1]), inside)
        plain = plain.union(run) if inside else plain.difference(run)
        assert {seq for seq in range(50) if seq in spans} == plain
        outside = list(spans.outside(1, first))
        assert [n for a, b in outside for n in range(a, b + 1)] == sorted(
            set(range(1, first + 1)) - plain
        )
        assert list(spans.outside_backward(first)) == outside[::-1]
