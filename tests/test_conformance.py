"""What the service promises, held against every registered game."""

import random
import sqlite3
from contextlib import closing

import orjson
import pytest

from empire import Game, MalformedOrder, OrderRefused
from empire.ruleset import LEVELS, REGISTRY, find_ruleset
from empire.store import recorder

from .games import OPENING_TURNS, awaited, fingerprint, open_up, random_order, small_game

pytestmark = pytest.mark.parametrize("rules", REGISTRY)


@pytest.fixture(autouse=True)
def frequent_snapshots(monkeypatch):
    monkeypatch.setattr(recorder, "SNAPSHOT_EVENTS", 10)
    monkeypatch.setattr(recorder, "SNAPSHOT_BYTES_PER_EVENT", 1000)


def random_play(game, dice, orders):
    """Yields each (seat, order) for the caller to give."""
    for _ in range(orders):
        if (seat := awaited(game)) is None:
            return
        yield seat, random_order(game, seat, dice)


def opened(rules, path=None, **settings):
    return open_up(small_game(rules, path, **settings), OPENING_TURNS.get(rules, 30))


def played(rules, path=None, orders=150, seed=0):
    game = opened(rules, path, seed=str(seed))
    for seat, order in random_play(game, random.Random(seed), orders):
        game.order(seat, order)
    return game


@pytest.mark.parametrize("seed", range(3))
def test_random_legal_play_is_never_refused_and_audits(rules, seed):
    with played(rules, orders=400, seed=seed) as game:
        report = game.audit()
    assert report["ok"]
    assert report["events"] > 100


def test_a_refusal_changes_nothing(rules):
    dice = random.Random(1)
    refusals, once_legal = 0, []
    with opened(rules) as game:
        seats = [player["name"] for player in game.players]
        for seat, order in random_play(game, dice, 120):
            once_legal.append(order)
            game.order(seat, order)
            before, rows = fingerprint(game), len(list(game.log(None)))
            try:
                game.order(dice.choice(seats), dice.choice(once_legal))
            except OrderRefused:
                refusals += 1
                assert fingerprint(game) == before
                assert len(list(game.log(None))) == rows
        assert game.audit()["ok"]
    assert refusals > 20


def test_a_batch_with_a_syntax_error_is_refused_whole(rules):
    with small_game(rules) as game:
        seat, before = awaited(game), game.audit()
        with pytest.raises(MalformedOrder) as caught:
            game.order(seat, game.legal(seat)[0], "flibber tigibbet !")
        assert (caught.value.index, caught.value.applied) == (1, 0)
        assert game.audit() == before


def test_snapshot_and_tail_equal_the_full_fold(rules, tmp_path):
    path = tmp_path / "game.db"
    with played(rules, path) as game:
        live = fingerprint(game)
        seats = [player["name"] for player in game.players]
    with Game.open(path) as game:
        assert fingerprint(game) == live
        news = [game.news(seat) for seat in seats]
        middle = game.referee_view(at=game.status(None)["turn"] // 2 + 1)
    with closing(sqlite3.connect(path)) as db, db:
        assert db.execute("DELETE FROM snapshots").rowcount > 1
    with Game.open(path) as game:
        assert fingerprint(game) == live
        assert [game.news(seat) for seat in seats] == news
        assert game.referee_view(at=middle["turn"]) == middle


def test_a_state_saved_in_mid_turn_loads_as_itself(rules):
    with opened(rules) as game:
        for seat, order in random_play(game, random.Random(2), 60):
            game.order(seat, order)
            live = game._table.now()
            ruleset, copy = live.ruleset, game._table.history.first_state()
            copy.load(live.state.save())
            assert copy.save() == live.state.save()
            assert ruleset.referee_view(copy) == ruleset.referee_view(live.state)


def test_a_damaged_snapshot_is_refused_or_harmless(rules):
    dice = random.Random(3)
    with played(rules, orders=20) as game:
        history, snapshot = game._table.history, game._table.now().state.save()
    refused = 0
    for _ in range(300):
        damaged = bytearray(snapshot)
        damaged[dice.randrange(len(damaged))] = dice.randrange(256)
        state = history.first_state()
        try:
            state.load(bytes(damaged))
        except ValueError:
            refused += 1
        else:
            assert history.ruleset.referee_view(state)
    assert refused > 30


def test_undo_restores_the_state_and_the_same_order_meets_the_same_dice(rules):
    undone = 0
    with opened(rules) as game:
        for seat, order in random_play(game, random.Random(4), 80):
            before, rows = fingerprint(game), len(list(game.log(None)))
            news = game.order(seat, order)["news"]
            after = fingerprint(game)
            if len(list(game.log(None))) == rows:
                continue  # it had nothing to do, so there is nothing to take back
            game.undo(seat)
            assert fingerprint(game) == before
            game.redo(seat)
            assert fingerprint(game) == after
            game.undo(seat)
            assert game.order(seat, order)["news"] == news
            assert fingerprint(game) == after
            undone += 2
        report = game.audit()
    assert report["ok"]
    assert report["undos"] == undone > 40


def test_export_then_import_gives_the_same_game(rules, tmp_path):
    with played(rules, orders=40) as game:
        game.export(tmp_path / "game.jsonl.gz")
        with Game.import_from(tmp_path / "game.jsonl.gz", tmp_path / "copy.db") as copy:
            assert copy.audit() == game.audit()
            assert fingerprint(copy) == fingerprint(game)


@pytest.mark.parametrize("level", LEVELS)
def test_the_computer_plays_alike_in_one_run_and_in_many(rules, level, tmp_path):
    with small_game(rules) as game:
        players = [f"{player['name']}:{level}" for player in game.players]
    turns = 4 if level == "master" and rules in ("diplomacy", "calhamer") else 20  # for speed
    with small_game(rules, players=players) as game:
        game.play_ai(turns=turns)
        in_one = game.audit()
    small_game(rules, tmp_path / "game.db", players=players).close()
    for _ in range(turns):
        with Game.open(tmp_path / "game.db") as game:
            game.play_ai()
    with Game.open(tmp_path / "game.db") as game:
        assert game.audit() == in_one
    assert in_one["ok"]


def test_a_hint_changes_nothing_and_begins_with_an_order_that_is_accepted(rules):
    with played(rules, orders=5) as game:
        seat, before = awaited(game), fingerprint(game)
        hint = game.hint(seat)
        assert fingerprint(game) == before
        assert game.order(seat, hint[0])["applied"] == 1


def test_a_deadline_moves_the_game_on_to_its_turn_limit(rules):
    with small_game(rules, max_turns=3) as game:
        for _ in range(40):
            game.advance()
        assert game.status(None)["outcome"]["reason"] == "turn-limit"
        assert game.audit()["ok"]


def test_all_that_a_seat_is_shown_is_plain_json_with_no_secret(rules):
    with played(rules, orders=60) as game:
        rows = list(game.log(None))
        hidden = [rows[0]["data"]["secret"], rows[-1]["hash"], rows[1]["data"]["state"]]
        for player in game.players:
            seat = player["name"]
            view, log = game.view(seat), list(game.log(seat))
            shown = [view, game.status(seat), game.news(seat), log, list(game.replay(seat))]
            text = orjson.dumps(shown).decode()
            assert orjson.loads(text) == shown
            assert not any(value in text for value in [*hidden, '"seq"'])
            assert {"rules", "seat", "turn", "awaiting", "outcome", "idle"} <= view.keys()
            assert all(item["text"] and item["kind"] and item["turn"] for item in log)


def test_every_order_form_has_an_example_that_parses(rules):
    ruleset = find_ruleset(rules)
    with small_game(rules) as game:
        knowledge = ruleset.knowledge(game._table.now().state, 0)
        for form in ruleset.orders:
            assert ruleset.parse(knowledge, f"{form.verb} {form.example}") is not None
