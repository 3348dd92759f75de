"""The file: append-only, one transaction a command, and safe to share and to open."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import orjson
import pytest

from empire import BadInput, Game, GameBusy, OrderRefused
from empire.store import connection, log, table

from .scenes import computer_war, skirmish, where
from .tampering import sql


@pytest.fixture
def path(tmp_path):
    with skirmish(tmp_path / "game.db") as game:
        game.order("red", "move I1 e", "end")
    return tmp_path / "game.db"


def test_each_order_is_one_readable_row(path):
    rows = sql(path, "SELECT seq, turn, seat, kind, data FROM events WHERE seq > 2")
    assert rows == [
        (3, 1, "red", "move", '{"steps":["e"],"unit":"I1"}'),
        (4, 1, "red", "end", "{}"),
    ]


def test_the_first_event_holds_the_whole_start(path):
    [(data,)] = sql(path, "SELECT data FROM events WHERE seq = 1")
    start = orjson.loads(data)
    assert (start["rules"], start["version"], len(start["secret"])) == ("deluxe", 1, 64)
    assert start["position"]["map"][1] == "~............~"


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET turn = 9",
        "DELETE FROM events WHERE seq = 4",
        "INSERT OR REPLACE INTO events SELECT * FROM events WHERE seq = 3",
    ],
)
def test_rows_are_only_ever_appended(path, statement):
    with pytest.raises(sqlite3.IntegrityError, match="only ever appended"):
        sql(path, statement)


def test_the_same_seed_and_orders_give_the_same_head_in_another_process():
    script = "from tests.scenes import computer_war; print(computer_war().audit()['head'])"
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    root = Path(__file__).parents[1]
    other = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=root)
    with computer_war() as game, computer_war(seed="another") as different:
        assert game.audit()["head"] == other.decode().strip() != different.audit()["head"]


def test_the_head_does_not_depend_on_how_orders_were_batched():
    with skirmish() as together, skirmish() as apart:
        together.order("red", "move A1 e", "end")
        apart.order("red", "move A1 e")
        apart.order("red", "end")
        assert together.audit() == apart.audit()


def test_games_without_a_seed_differ():
    with Game.create(None) as one, Game.create(None) as other:
        assert one.referee_view()["map"] != other.referee_view()["map"]


def test_orders_before_a_refusal_are_on_disk(tmp_path):
    with skirmish(tmp_path / "game.db") as game, pytest.raises(OrderRefused) as caught:
        game.order("red", "move I1 e", "move I9 e", "end")
    assert (caught.value.index, caught.value.applied) == (1, 1)
    assert [item["kind"] for item in caught.value.news] == ["moved"]
    with Game.open(tmp_path / "game.db") as game:
        assert where(game, "red", "I1") == [2, 2]
        assert game.view("red")["awaiting"] == ["red"]


def test_a_command_that_fails_midway_leaves_nothing(path, monkeypatch):
    def full_disk(self, values):
        raise sqlite3.OperationalError("database or disk is full")

    with Game.open(path) as game:
        before = game.audit(), game.view("blue")
        with monkeypatch.context() as patch:
            patch.setattr(log.Log, "append_values", full_disk)
            with pytest.raises(BadInput):
                game.order("blue", "move I2 n", "end")
        assert (game.audit(), game.view("blue")) == before


def test_a_long_computer_run_keeps_whole_turns_when_interrupted(tmp_path, monkeypatch):
    def interrupt(done, total):
        if done == 30:
            raise KeyboardInterrupt

    monkeypatch.setattr(table, "COMMIT_EVENTS", 20)
    with computer_war(tmp_path / "game.db", turns=0) as game:
        with pytest.raises(KeyboardInterrupt):
            game.play_ai(turns=40, progress=interrupt)
        status = game.status(None)
        assert (20 < status["turn"] < 31, status["awaiting"]) == (True, ["red"])
        game.play_ai(turns=41 - status["turn"])
        with computer_war() as unbroken:
            assert game.audit() == unbroken.audit()


def test_an_open_game_sees_what_another_wrote(path):
    with Game.open(path) as one, Game.open(path) as other:
        assert one.view("red")["turn"] == 1
        other.order("blue", "end")
        one.order("red", "move I1 w")
        assert where(other, "red", "I1") == [1, 2]


def test_competing_writers_take_turns(tmp_path):
    path = tmp_path / "game.db"
    computer_war(path, turns=0).close()
    script = "import sys, empire\nfor _ in range(10): empire.Game.open(sys.argv[1]).play_ai()"
    writers = [subprocess.Popen([sys.executable, "-c", script, path]) for _ in range(4)]
    assert [writer.wait() for writer in writers] == [0] * 4
    with Game.open(path) as game, computer_war() as alone:
        assert game.audit() == alone.audit()


def test_a_writer_waits_and_then_says_busy_while_readers_go_on(path, monkeypatch):
    monkeypatch.setattr(connection, "WAIT_SECONDS", 0.05)
    with closing(sqlite3.connect(path)) as rival, Game.open(path) as game:
        rival.execute("BEGIN IMMEDIATE")
        with pytest.raises(GameBusy):
            game.order("blue", "end")
        assert list(game.log("red"))
        assert game.audit()["ok"]


def test_a_read_only_file_can_be_looked_at_but_not_played(path, monkeypatch):
    # File modes do not bind root, so this opens the file as SQLite does when they bind.
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda name, **how: connect(name.replace("mode=rw", "mode=ro"), **how)
    )
    with Game.open(path) as game:
        assert game.audit()["ok"]
        assert list(game.replay("red"))
        with pytest.raises(BadInput, match="read-only"):
            game.order("blue", "end")


def test_if_turn_makes_a_retry_safe():
    with skirmish(players=["red", "blue:standard"]) as game:
        for _ in range(2):
            game.order("red", "end", if_turn=1)
            game.play_ai(if_turn=1)
        head = game.audit()["head"]
        assert game.view("red")["turn"] == 2
        assert game.undo("red", if_turn=1) == game.redo("red", if_turn=1) == {"orders": []}
        assert game.say("red", ["blue"], "hello", if_turn=1) == game.advance(if_turn=1) == []
        assert game.stand_in("red", if_turn=1)["played"] == 0
        assert game.audit()["head"] == head


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM snapshots",
        "DROP TABLE snapshots",
        "UPDATE snapshots SET state = x'00'",
        "UPDATE snapshots SET state = NULL",
        "UPDATE snapshots SET seq = seq + 1",
        "UPDATE snapshots SET state = (SELECT state FROM snapshots ORDER BY seq LIMIT 1)",
    ],
)
def test_snapshots_are_only_a_cache(tmp_path, damage):
    path = tmp_path / "game.db"
    computer_war(path, turns=70).close()
    assert len(sql(path, "SELECT seq FROM snapshots")) > 1
    sql(path, damage)
    with Game.open(path) as game, computer_war(turns=70) as sound:
        assert game.view("red") == sound.view("red")
        assert game.play_ai(turns=20, watcher="red") == sound.play_ai(turns=20, watcher="red")
        assert game.audit() == sound.audit()


def test_a_command_reads_only_a_short_tail_of_a_long_game(tmp_path, monkeypatch):
    read = []
    events = log.Log._events

    def counted(self, *query):
        read.extend(rows := events(self, *query))
        return rows

    with computer_war(tmp_path / "game.db", turns=300, seed="long", size="60x30") as game:
        length = game.audit()["events"]
    monkeypatch.setattr(log.Log, "_events", counted)
    with Game.open(tmp_path / "game.db") as game:
        game.view("red")
        game.news("red")
    assert len(read) < 700 < length / 3


def test_creating_never_overwrites_and_leaves_no_draft(path):
    before = path.read_bytes()
    with pytest.raises(BadInput, match="already exists"):
        skirmish(path)
    with pytest.raises(BadInput, match="Cannot write"):
        skirmish(path.parent / "missing" / "game.db")
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_an_awkward_file_name_is_only_a_name(tmp_path):
    path = tmp_path / "a war?mode=ro#%41 ünï.db"
    with skirmish(path) as game:
        game.order("red", "end")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("PRAGMA user_version = 3", "newer-game"),
        ("PRAGMA application_id = 0", "not-a-game"),
        ("CREATE TRIGGER mine AFTER INSERT ON events BEGIN DELETE FROM snapshots; END", "bad-file"),
    ],
)
def test_a_file_that_is_not_ours_to_run_is_refused(path, statement, code):
    sql(path, statement)
    with pytest.raises(BadInput) as caught:
        Game.open(path)
    assert caught.value.code == code
