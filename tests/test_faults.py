"""Whatever befalls a writing command, the game audits and holds all that was reported as done."""

import io
import multiprocessing
import os
import random
import re
import shlex
import signal
import sqlite3
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson
import pytest

from empire import BadInput, Game, GameBusy
from empire.store import log, table
from empire_cli import launch

from .games import small_game
from .scenes import computer_war, skirmish
from .terminal import EMPIRE

# A fork of a process that has imported everything starts in a millisecond, so a fault that comes
# at a random moment falls in the command and not in Python's start-up.
CHILDREN = multiprocessing.get_context("forkserver")
CHILDREN.set_forkserver_preload([__name__, "empire.deluxe.ai", "empire_cli.commands.playing"])


def command(*arguments):
    """Run the real entry point in this process, and give its exit code and output."""
    sys.argv = ["empire", *map(str, arguments), "--json"]
    sys.stdout, sys.stderr = (io.TextIOWrapper(io.BytesIO(), write_through=True) for _ in "oe")
    try:
        launch.main()
    except SystemExit as exit:
        return exit.code, sys.stdout.buffer.getvalue(), sys.stderr.buffer.getvalue()
    finally:
        sys.stderr = sys.__stderr__


def in_a_child(target, *arguments):
    ours, theirs = CHILDREN.Pipe(duplex=False)
    child = CHILDREN.Process(target=target, args=(theirs, *arguments))
    child.start()
    theirs.close()
    return child, ours


def reports_of(child, pipe):
    reports = []
    with pipe:
        try:
            while True:
                reports.append(pipe.recv())
        except (EOFError, OSError):
            child.join()
    return reports


def turn_of(path):
    with Game.open(path) as game:
        assert game.audit()["ok"]
        return game.status(None)["turn"]


def play_on(pipe, path):
    table.COMMIT_EVENTS = 20
    signal.signal(signal.SIGINT, signal.default_int_handler)
    command("status", "-g", path)
    try:
        pipe.send("ready")
        while (reply := command("ai", "--turns", 3, "-g", path))[0] == 0:
            pipe.send(orjson.loads(reply[1])["turn"])
        pipe.send((reply[0], reply[2]))
    except KeyboardInterrupt:
        pass  # it came between two commands


@pytest.mark.parametrize(("blow", "times"), [(signal.SIGKILL, 200), (signal.SIGINT, 40)])
def test_a_blow_at_a_random_moment(tmp_path, blow, times):
    dice, path, cut_short = random.Random(blow), tmp_path / "game.db", 0
    computer_war(path, turns=25).close()
    opening = path.read_bytes()
    for _ in range(times):
        path.write_bytes(opening)
        child, pipe = in_a_child(play_on, path)
        assert pipe.recv() == "ready"
        time.sleep(dice.random() * 0.04)
        os.kill(child.pid, blow)
        reports = reports_of(child, pipe)
        interrupted = [report for report in reports if isinstance(report, tuple)]
        assert interrupted in ([], [(130, b"")])
        cut_short += bool(interrupted) or Path(f"{path}-journal").exists()
        assert turn_of(path) >= max([26, *(set(reports) - set(interrupted))])
        Path(f"{path}-journal").unlink(missing_ok=True)  # a stale one, which SQLite passed over
    assert cut_short > 0


class Failing(sqlite3.Connection):
    calls_left = None

    def strike(self):
        if Failing.calls_left is not None:
            Failing.calls_left -= 1
            if Failing.calls_left == -1:
                error = sqlite3.OperationalError("disk I/O error")
                error.sqlite_errorcode = sqlite3.SQLITE_IOERR
                raise error

    def execute(self, *query):
        self.strike()
        return super().execute(*query)

    def executemany(self, sql, rows):
        return super().executemany(sql, (self.strike() or row for row in rows))

    def commit(self):
        self.strike()
        return super().commit()


@pytest.mark.parametrize("rules", ["deluxe", "drake", "diplomacy"])
@pytest.mark.parametrize(
    "line",
    [
        "ai --level easy --as SEAT --no-ai",
        "undo --as SEAT",
        "advance --no-ai",
        "fork copy.db",
        "export copy.jsonl",
        "new -g copy.db --rules RULES",
    ],
)
def test_each_storage_call_fails_in_turn(empire, monkeypatch, rules, line):
    with small_game(rules, "empire.db") as game:
        seat = game.status(None)["awaiting"][0]
        game.order(seat, game.legal(seat)[0])
        seat = seat if "undo" in line else game.status(None)["awaiting"][0]
    words = line.replace("SEAT", seat).replace("RULES", rules).split()
    before, connect = Path("empire.db").read_bytes(), sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, factory=Failing, **k))
    outcomes = set()
    for failing in count():
        monkeypatch.setattr(Failing, "calls_left", failing)
        reply = empire(*words, "--json")
        struck, Failing.calls_left = Failing.calls_left < 0, None
        assert reply.code == 0 or reply.json["error"]["code"] == "storage", (failing, reply)
        made = sorted(Path().glob("*"))
        audits = [empire("audit", "-g", path, "--json").json for path in made]
        assert all(report["ok"] for report in audits)
        outcomes.add((reply.code, tuple(report["events"] for report in audits)))
        if not struck:
            break
        for path in made:
            path.unlink()
        Path("empire.db").write_bytes(before)
    # The command is done whole or not at all, and success always means whole.
    assert len({events for _, events in outcomes}) == 2
    assert len({events for code, events in outcomes if code == 0}) == 1
    if words[0] in ("ai", "undo", "advance"):  # which a retry would do twice
        whole = max(events for _, events in outcomes)
        assert all((code in (0, 3)) == (events == whole) for code, events in outcomes)


@pytest.mark.parametrize(
    ("error", "code"),
    [
        (GameBusy("busy", "It is in use. Try again."), "busy"),
        (BadInput("storage", "The disk is full."), "storage"),
        (ZeroDivisionError(), "internal"),
    ],
)
@pytest.mark.parametrize(
    ("line", "words", "field", "value"),
    [
        ("end", "The order stands", "applied", 1),
        ("order end end", "1 of the 2 orders stands", "applied", 1),
        ("ai --level easy", "What was played stands", "played", 1),
        ("advance", "The deadline stands", "closed", ["red"]),
    ],
)
def test_the_computer_fails_after_a_commit(
    empire, monkeypatch, error, code, line, words, field, value
):
    def play_ai(*arguments, **named):
        raise error

    skirmish("empire.db", ["red", "blue:easy"]).close()
    with monkeypatch.context() as patch:
        patch.delenv("EMPIRE_TRACEBACK")
        patch.setattr(Game, "play_ai", play_ai)
        reply = empire(*line.split(), "--json")
    assert (reply.code, reply.json["error"]["code"], reply.json[field]) == (3, code, value)
    assert reply.err.startswith(words)
    assert "`empire ai`" in reply.err
    assert "again" not in reply.err
    assert empire("ai", "--json").json["turn"] == 2


def with_little_room(pipe, path, room):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    for words in (["ai", "--turns", 200], ["fork", f"{path}.copy"], ["export", f"{path}.jsonl"]):
        code, out, _ = command(*words, "-g", path)
        pipe.send((code, orjson.loads(out).get("error", {}).get("code")))
        resource.setrlimit(resource.RLIMIT_FSIZE, (8192, room))


@pytest.mark.parametrize("spare", [0, 5000, 40_000])
def test_the_disk_fills(tmp_path, spare):
    path = tmp_path / "game.db"
    computer_war(path, turns=25).close()
    reports = reports_of(*in_a_child(with_little_room, path, path.stat().st_size + spare))
    assert reports == [(2, "storage")] * 3
    assert turn_of(path) >= 26
    assert list(tmp_path.iterdir()) == [path]


def as_a_stranger(pipe, path):
    for words in (["status"], ["audit"], ["ai"]):  # the first round imports while it still can
        command(*words, "-g", f"{path}.absent")
    command("audit", "-g", path)
    if os.geteuid() == 0:  # to whom nothing is read-only
        os.setuid(65534)
    for words in (["status"], ["audit"], ["ai"]):
        code, out, _ = command(*words, "-g", path)
        pipe.send((code, orjson.loads(out).get("error", {}).get("code")))


@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_the_file_or_its_folder_is_read_only(file_mode):
    with TemporaryDirectory() as folder:
        path = Path(folder, "game.db")
        computer_war(path, turns=25).close()
        path.chmod(file_mode)
        Path(folder).chmod(0o555)
        reports = reports_of(*in_a_child(as_a_stranger, path))
        assert reports == [(0, None), (0, None), (2, "read-only")]
        assert turn_of(path) == 26


def test_the_reader_of_a_writing_command_has_gone(tmp_path):
    path = tmp_path / "game.db"
    computer_war(path, turns=25).close()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*EMPIRE, "ai", "--json", "-g", path], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert (process.returncode, turn_of(path)) == (141, 27)


def redirected(line):
    """With Python's usual buffering, which keeps what it could not write."""
    if "/dev/full" in line and not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    line = f"{shlex.join(EMPIRE)} {line}"
    return subprocess.run(line, shell=True, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("outlet", [">/dev/full", ">&-"])
@pytest.mark.parametrize("line", ["status", "status --json", "map --help", "ai --json"])
def test_standard_output_cannot_be_written(empire, line, outlet):
    computer_war("empire.db", turns=2).close()
    result = redirected(f"{line} {outlet}")
    assert result.returncode == 2
    assert re.fullmatch(r"Cannot write standard output: .* stands\.\n", result.stderr)
    assert turn_of("empire.db") == 3 + line.startswith("ai")


def test_an_error_outlives_a_stream_that_fails(empire):
    computer_war("empire.db", turns=2).close()
    refused = "odds Z9 n --json"
    result = redirected(f"{refused} >/dev/full")
    assert (result.returncode, result.stderr) == (1, empire(*refused.split()).err)
    for outlet in ("2>/dev/full", "2>&-"):
        result = redirected(f"status --as nobody --json {outlet}")
        assert result.returncode == 2
        assert orjson.loads(result.stdout)["error"]["code"] == "unknown-seat"


@pytest.mark.parametrize("line", ["order --as red --file -", "adjudicate -", "mail receive -"])
def test_standard_input_is_closed(empire, line):
    computer_war("empire.db", turns=2).close()
    result = redirected(f"{line} <&-")
    assert (result.returncode, "standard input" in result.stderr) == (2, True), result.stderr


def write_often(pipe, path, name):
    for number in range(10):
        pipe.send(command("say", "--as", "red", "--to", "blue", f"{name}/{number}", "-g", path)[0])
        pipe.send(command("ai", "-g", path)[0])


def test_eight_write_at_once(tmp_path):
    path = tmp_path / "game.db"
    computer_war(path, turns=5, size="40x30").close()
    children = [in_a_child(write_often, path, name) for name in range(8)]
    assert [reports_of(*child) for child in children] == [[0] * 20] * 8
    assert turn_of(path) == 6 + 80
    with Game.open(path) as game:
        assert len({item["message"] for item in game.log("blue") if "message" in item}) == 80


@pytest.mark.parametrize("lost", [1, 4096, 40_000])
def test_a_file_that_has_lost_its_end_is_saved_as_far_as_it_goes(empire, lost):
    with computer_war(Path("whole.db"), turns=60) as game:
        hashes = [row["hash"] for row in game.log(None)]
    cut = Path("whole.db").read_bytes()[: -lost - 4096]
    Path("empire.db").write_bytes(cut)
    for line in ("status", "ai"):
        assert "cut short. Run `empire audit`" in empire(line).err
    report = empire("audit", "--json").json
    assert not report["ok"]
    assert report["events"] >= len(hashes) - (lost + 2 * 4096) // 100
    assert empire("fork", "saved.db").code == 0
    saved = empire("audit", "-g", "saved.db", "--json").json
    assert (saved["ok"], saved["head"]) == (True, hashes[report["events"] - 1])
    assert Path("empire.db").read_bytes() == cut


def test_a_transaction_abandoned_by_an_interrupt_ends_quietly():
    """Ctrl-C can fall after a `with` has entered and before it is able to exit."""
    opened = log.Log.create(None, "the game")
    transaction = opened.writing()
    transaction.__enter__()
    opened.close()
    transaction.gen.close()
    assert transaction.gen.gi_frame is None
