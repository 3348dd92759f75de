"""What other threads, processes and accidents do to a game file."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from empire import EmpireError, Game
from empire.reading.text import read_text
from empire.together.turn_file import read_mail_file
from empire_cli.pictures.saving import save

from .scenes import skirmish

_TRY_TO_WRITE = "import sys, _sqlite3; _sqlite3.connect(sys.argv[1], 0).execute('BEGIN IMMEDIATE')"


def is_locked(path):
    """As another process finds it. Within one process, SQLite keeps its own account of locks."""
    run = subprocess.run([sys.executable, "-IS", "-c", _TRY_TO_WRITE, path], capture_output=True)
    return b"database is locked" in run.stderr


def _meddle(deed, path):
    with skirmish() as other, suppress(EmpireError):
        if isinstance(result := deed(other, path), Game):
            result.close()


def _mail_over(game, path):
    game.order("red", "end")
    game.send_mail("red", path)


# Each names a game file where some kind of file is wanted.
MEDDLING = {
    name: partial(_meddle, deed)
    for name, deed in {
        "open": lambda _, path: Game.open(path),
        "export over": lambda game, path: game.export(path),
        "fork over": lambda game, path: game.fork(path),
        "mail over": _mail_over,
        "picture over": lambda _, path: save(path, str, False),
        "import": lambda _, path: Game.import_from(path, path),
        "import as saved": lambda _, path: Game.import_from(path, f"{path}.new", "diplomacy"),
        "scenario": lambda _, path: Game.create(None, scenario=path),
        "board": lambda _, path: Game.create(None, "diplomacy", options={"board": str(path)}),
        "text": lambda _, path: read_text(path),
        "turn file": lambda _, path: read_mail_file(path),
    }.items()
}


def copy_in_mid_commit(source, path):
    """Leave at `path` what a kill would: a half-written file, and the journal that mends it."""
    with closing(sqlite3.connect(source, isolation_level=None)) as db:
        db.execute("PRAGMA cache_size = 1")
        db.execute("BEGIN")
        db.execute("DELETE FROM snapshots")
        db.execute("CREATE TABLE filler AS SELECT zeroblob(400000)")
        for ending in ("", "-journal"):
            shutil.copy(f"{source}{ending}", f"{path}{ending}")


def leave_a_journal(path):
    source = Path(f"{path}.source")
    skirmish(source).close()
    copy_in_mid_commit(source, path)
    source.unlink()
    Path(path).unlink()
