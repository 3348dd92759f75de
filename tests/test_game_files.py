"""A game file among other programs: locks, journals, dumps, and what a user adds to it."""

import os
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

import orjson
import pytest

from empire import BadInput, Game
from empire.reading.inputs import sqlite_uri

from .meddling import MEDDLING, copy_in_mid_commit, is_locked, leave_a_journal
from .scenes import computer_war, skirmish
from .tampering import forge, sql
from .terminal import EMPIRE
from .test_faults import command, in_a_child, reports_of


@pytest.mark.parametrize("deed", MEDDLING)
def test_naming_a_game_file_never_drops_a_writers_lock(tmp_path, deed):
    path = tmp_path / "game.db"
    with skirmish(path) as game:
        assert not is_locked(path)
        with game._table.writing():
            MEDDLING[deed](path)
            assert is_locked(path)
        assert game.audit()["ok"]


def send_messages(pipe, path):
    for number in range(25):
        pipe.send(command("say", "--as", "red", "--to", "blue", number, "-g", path)[0])


def test_every_acknowledged_message_is_kept_while_threads_play_and_reopen(tmp_path):
    path, done = tmp_path / "game.db", threading.Event()
    computer_war(path, turns=5, size="60x40").close()

    def play():
        with Game.open(path) as game:
            while not done.wait(0.02):
                game.play_ai(turns=3)

    def reopen():
        while not done.wait(0.001):
            Game.open(path).close()

    threads = [threading.Thread(target=work) for work in (play, reopen)]
    for thread in threads:
        thread.start()
    try:
        codes = reports_of(*in_a_child(send_messages, path))
    finally:
        done.set()
        for thread in threads:
            thread.join()
    assert codes == [0] * 25
    assert sql(path, "SELECT count(*) FROM events WHERE kind = 'say'") == [(25,)]
    with Game.open(path) as game:
        assert game.audit()["ok"]


@pytest.mark.parametrize(
    "line",
    ["new --size 30x20", "import war.jsonl", "fork empire.db -g war.db", "mail receive turn"],
)
def test_a_deleted_games_journal_does_not_spoil_the_next_of_its_name(empire, line):
    with Game.create("war.db", players=["ann", "bob"], options={"size": "30x20"}) as game:
        game.order("ann", "end")
        game.export("war.jsonl")
        game.send_mail("ann", "turn")
    leave_a_journal("empire.db")
    assert empire(*line.split()).code == 0
    assert not Path("empire.db-journal").exists()
    assert sql("empire.db", "PRAGMA integrity_check") == [("ok",)]
    assert empire("audit", "--json").json["ok"]
    assert empire("view", "--all", "--json").json["map"][19]


def test_a_refused_new_game_leaves_the_journal_of_the_one_that_is_there(empire):
    skirmish("war.db").close()
    copy_in_mid_commit("war.db", "empire.db")
    assert empire("new", "--json").json["error"]["code"] == "file-exists"
    assert Path("empire.db-journal").exists()
    assert empire("audit", "--json").json["ok"]


def look_as_a_stranger(pipe, path):
    command("status", "--all", "-g", f"{path}.absent")  # imports while it still can
    if os.geteuid() == 0:
        os.setuid(65534)
    pipe.send(orjson.loads(command("status", "--all", "-g", path)[1])["error"])


@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_the_advice_for_a_read_only_file_with_a_hot_journal_works(tmp_path, file_mode):
    with computer_war(tmp_path / "war.db", turns=30) as game:
        report = game.audit()
    with TemporaryDirectory() as folder:
        path = Path(folder, "game.db")
        copy_in_mid_commit(tmp_path / "war.db", path)
        for each in Path(folder).iterdir():
            each.chmod(file_mode)
        Path(folder).chmod(0o555)
        [error] = reports_of(*in_a_child(look_as_a_stranger, path))
        assert error["code"] == "read-only"
        assert f"Copy both it and {path}-journal" in error["message"]
        shutil.copytree(folder, tmp_path / "mine", copy_function=shutil.copyfile)
    (tmp_path / "mine").chmod(0o755)
    with Game.open(tmp_path / "mine" / "game.db") as copy:
        assert copy.audit() == report


def test_a_game_restored_from_a_dump_opens_and_plays_on(empire):
    with computer_war("war.db", turns=30) as game:
        head = game.audit()["head"]
    with closing(sqlite3.connect("war.db")) as db, closing(sqlite3.connect("empire.db")) as new:
        new.executescript("\n".join(db.iterdump()))
    assert empire("audit", "--head", head).code == 0
    assert empire("ai", "--json").json["turn"] == 32
    assert sql("empire.db", "PRAGMA application_id") == sql("war.db", "PRAGMA application_id")


def test_another_programs_database_is_no_game(empire):
    sql("empire.db", "CREATE TABLE events (seq, turn, seat, kind, data, hash, command, time)")
    assert empire("status", "--json").json["error"]["code"] == "not-a-game"


@pytest.mark.parametrize(
    "addition",
    [
        "ALTER TABLE events ADD COLUMN note TEXT",
        "ALTER TABLE events ADD COLUMN state TEXT",
        "ALTER TABLE snapshots ADD COLUMN data TEXT",
        "CREATE TABLE mail (sender, body)",
        "CREATE TABLE Mail AS SELECT 'red' AS seat",
        "CREATE INDEX mine ON events (kind)",
    ],
)
def test_play_goes_on_past_what_a_user_adds(empire, addition):
    computer_war("empire.db", turns=40).close()
    sql("empire.db", addition)
    assert empire("ai", "--turns", 20, "--json").json["turn"] == 61
    assert empire("say", "--as", "red", "--to", "blue", "Hello").code == 0
    assert empire("audit").code == 0
    with Game.open("empire.db") as game:
        assert game._table.history.nearest_snapshot(game._log.length())[1] > 1


@pytest.mark.parametrize(
    ("change", "line", "cause"),
    [
        ("CREATE TABLE mail (body)", "mail send --as red turn", "a table named mail"),
        ("CREATE UNIQUE INDEX once ON events (seat, kind)", "end --as red", "unique index"),
        ("ALTER TABLE events RENAME COLUMN time TO at", "audit", "no column events.time"),
    ],
)
def test_a_change_that_stops_play_is_named(empire, change, line, cause):
    with skirmish("empire.db") as game:
        game.order("red", "end")
        if line.startswith("end"):
            game.order("blue", "end")
    sql("empire.db", change)
    reply = empire(*line.split())
    assert (reply.code, cause in reply.err, "damaged" in reply.err) == (2, True, False)


def renamed(path, name):
    """The game as a Python with later Unicode tables would have stored it."""
    Game.create(path, players=["ann", "bob"], options={"size": "20x20"}).close()
    [(data,)] = sql(path, "SELECT data FROM events WHERE seq = 1")
    quoted = orjson.dumps(name).decode()[1:]
    forge(path, 1, data=data.replace('"ann"', f'"{quoted}').replace('.ann"', f".{quoted}"))


@pytest.mark.parametrize("name", ["ジョン・スミス", "\U00011f04\U00011f05", "a\U000e01f0"])
def test_a_stored_name_does_not_depend_on_this_pythons_unicode(empire, name):
    renamed("empire.db", name)
    assert empire("end", "--as", name, "--json").json["awaiting"] == ["bob"]
    assert empire("audit").code == 0


@pytest.mark.parametrize("name", ["a\x1b[2J", "a\x9bb", "a b", "a\u202eb", "ALL", "BOB"])
def test_a_stored_name_that_no_python_would_write_is_damage(empire, name):
    renamed("empire.db", name)
    assert empire("status", "--all", "--json").json["error"]["code"] == "damaged-game"


@pytest.mark.parametrize("act", [Game.open, lambda path: Game.create(f"{path}.new")])
def test_an_old_sqlite_is_named(tmp_path, monkeypatch, act):
    skirmish(tmp_path / "game.db").close()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    with pytest.raises(BadInput, match=r"too old: Empire needs 3\.37"):
        act(tmp_path / "game.db")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\host\share\my war.db", "file:////host/share/my%20war.db?mode=rw"),
        (r"C:\games\war?.db", "file:///C:/games/war%3F.db?mode=rw"),
    ],
)
def test_a_windows_path_makes_a_uri_with_no_host(path, uri):
    assert sqlite_uri(PureWindowsPath(path), "mode=rw") == uri


def test_no_query_has_numbered_placeholders(tmp_path):
    """Python 3.12 takes `?1` for a name, and warns."""
    queries = []
    with skirmish(tmp_path / "game.db", undo="free") as game:
        query = game._log._query
        game._log._query = lambda text, *rest: queries.append(text) or query(text, *rest)
        game.order("red", "end")
        game.undo("red")
        game.redo("red")
        game.news("red")
    assert len(queries) > 10
    assert not [text for text in queries if "?1" in text]


def test_a_game_file_given_as_text_is_named(empire):
    skirmish("empire.db").close()
    run = subprocess.run([*EMPIRE, "order", "--as", "red", "-f", "empire.db"], capture_output=True)
    assert (run.returncode, b"is a game or another database" in run.stderr) == (2, True)
