"""Where files go: pipes, links, private files, and drafts that a signal interrupts."""

import gzip
import io
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from empire import Game

from .scenes import computer_war, skirmish
from .terminal import EMPIRE

PROGRAM = shlex.join(EMPIRE)


def shell(line):
    line = line.replace("empire ", f"{PROGRAM} ")
    return subprocess.run(["bash", "-o", "pipefail", "-c", line], capture_output=True, timeout=100)


@pytest.fixture
def report(empire):
    with computer_war("empire.db", turns=20) as game:
        game.export("war.jsonl")
        return game.audit()


@pytest.mark.parametrize(
    "line",
    [
        "empire export - | empire import - -g copy.db",
        "empire export /dev/stdout | gzip | empire import /dev/stdin -g copy.db",
        "empire export /dev/stdout >out && cmp out war.jsonl && empire import - -g copy.db <out",
        "mkfifo pipe; empire export pipe & empire import pipe -g copy.db",
        "empire fork copy.db -g <(cat war.jsonl)",
    ],
)
def test_a_game_passes_through_a_pipe(report, line):
    run = shell(line)
    assert (run.returncode, run.stderr) == (0, b"")
    assert not Path("-").exists()
    with Game.open("copy.db") as copy:
        assert copy.audit() == report


def test_a_saved_diplomacy_game_passes_through_a_pipe(empire):
    empire("new", "--rules", "diplomacy")
    empire("ai", "--turns", 2)
    saved = empire("export", "-", "--format", "diplomacy").out.encode()
    assert empire("import", "-", "-g", "copy.db", "--json", stdin=saved).json["turn"] == 3


def test_the_library_takes_streams_and_leaves_them_open(report):
    stream = io.BytesIO()
    with Game.open("empire.db") as game:
        game.export(stream)
    packed = io.BytesIO(gzip.compress(stream.getvalue()))
    with Game.import_from(packed, "copy.db") as copy:
        assert (copy.audit(), packed.closed, stream.closed) == (report, False, False)


@pytest.mark.parametrize(
    "line", ["export - --json", "fork -", "map --svg - --json", "replay --html - --json"]
)
def test_what_cannot_go_to_standard_output_is_refused(empire, report, line):
    assert empire(*line.split()).code == 2
    assert not Path("-").exists()


def test_a_picture_goes_to_standard_output(empire, report):
    out = empire("map", "--svg", "-").out
    assert (out.startswith("<"), out.endswith("-->\n"), Path("-").exists()) == (True, True, False)


def test_the_reader_of_an_export_may_stop_early(empire):
    computer_war("empire.db", turns=90).close()
    run = shell("empire export - | head -c 10")
    assert (run.returncode, run.stderr) == (141, b"")


WRITERS = ["export FILE", "mail send --as red FILE", "fork FILE"]


@pytest.mark.parametrize("line", [*WRITERS, "new -g FILE --size 20x20"])
def test_writing_through_a_link_keeps_the_link(empire, line):
    with skirmish("empire.db") as game:
        game.order("red", "end")
    Path("kept").mkdir()
    Path("FILE").symlink_to("kept/target")
    for _ in range(1 if line.startswith(("fork", "new")) else 2):  # the second replaces the first
        assert empire(*line.split()).code == 0
        assert Path("FILE").is_symlink()
        assert [path.stat().st_size > 100 for path in Path("kept").iterdir()] == [True]


@pytest.mark.parametrize(
    "line", [*WRITERS, "import private.jsonl -g FILE", "import empire.db -g FILE"]
)
@pytest.mark.parametrize(("mode", "made"), [(0o600, 0o600), (0o400, 0o600), (0o644, 0o644)])
def test_what_is_made_of_a_private_game_is_private(empire, line, mode, made):
    if mode == 0o400 and line.startswith("mail") and os.geteuid():
        pytest.skip("mail writes to the game")
    umask = os.umask(0o022)
    try:
        with skirmish("empire.db") as game:
            game.order("red", "end")
            game.export("private.jsonl")
        for name in ("empire.db", "private.jsonl"):
            Path(name).chmod(mode)
        assert empire(*line.split()).code == 0
    finally:
        os.umask(umask)
    assert Path("FILE").stat().st_mode & 0o777 == made


def test_an_earlier_export_becomes_private_with_its_game(empire, report):
    Path("empire.db").chmod(0o600)
    empire("export", "war.jsonl")
    assert Path("war.jsonl").stat().st_mode & 0o777 == 0o600


STRUCK = """
import os, sys
from empire import Game
strike = lambda *_: os.kill(os.getpid(), int(sys.argv[1]))
getattr(Game.open("empire.db"), sys.argv[2])("made", progress=strike)
"""


@pytest.mark.parametrize("method", ["fork", "export"])
@pytest.mark.parametrize("blow", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_draft(report, blow, method):
    before = set(Path().iterdir())
    assert (
        subprocess.run([sys.executable, "-c", STRUCK, str(blow.value), method]).returncode == -blow
    )
    assert set(Path().iterdir()) == before


def test_a_fork_into_memory_plays_on_and_leaves_no_file(report):
    before = set(Path().iterdir())
    with Game.open("empire.db") as game, game.fork(None, at=10) as fork:
        fork.play_ai(turns=11)
        assert (fork.audit(), game.audit()) == (report, report)
    assert set(Path().iterdir()) == before
