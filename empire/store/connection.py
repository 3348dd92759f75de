"""Connecting to a game file, and what each of SQLite's errors means for a player."""

import os
import sqlite3
from pathlib import Path

from ..errors import BadInput, EmpireError, GameBusy
from ..reading.inputs import sqlite_uri

OLDEST_SQLITE = (3, 37)  # for strict tables
WAIT_SECONDS = 30


def connect(path: Path | None, name: str) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise BadInput(
            "old-sqlite",
            f"This Python has SQLite {sqlite3.sqlite_version}, which is too old: Empire needs "
            "{}.{} or later. Upgrade SQLite, or use a Python that has a later one.".format(
                *OLDEST_SQLITE
            ),
        )
    # mode=rw never creates a file, and falls back to reading one that is write-protected.
    address = ":memory:" if path is None else sqlite_uri(path.absolute(), "mode=rw")
    try:
        return sqlite3.connect(address, uri=True, timeout=WAIT_SECONDS, isolation_level=None)
    except sqlite3.DatabaseError as error:
        raise explain(error, name, path) from error


_DENIED = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR)


def primary_code(error: sqlite3.DatabaseError) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def explain(error: sqlite3.DatabaseError, name: str, path: Path | None) -> EmpireError:
    code = primary_code(error)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return GameBusy("busy", f"Another program is still using {name}. Try again.")
    if code == sqlite3.SQLITE_NOTADB:
        return not_a_game(name)
    if code == sqlite3.SQLITE_CONSTRAINT:
        return BadInput(
            "bad-file",
            f"{name} has a constraint or a unique index that Empire did not write ({error}). "
            "Drop it with the sqlite3 shell, or play on a copy: `empire fork NEW`.",
        )
    if code in _DENIED and path and (journal := _stuck_journal(path.resolve())):
        return BadInput(
            "read-only",
            f"{name} was left in the middle of a command, and cannot be mended where it is "
            f"read-only. Copy both it and {journal} to a folder of your own, keeping their names, "
            "make the copies writable, and open the game there.",
        )
    if code == sqlite3.SQLITE_READONLY:
        return BadInput(
            "read-only",
            f"{name} or its folder is read-only. Make it writable, or play on a copy: "
            "`empire fork NEW`.",
        )
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        return BadInput(
            "storage", f"Cannot use {name}: {error}. Check the disk and the permissions."
        )
    return BadInput("bad-file", f"{name} is damaged ({error}). Run `empire audit` on it.")


def _stuck_journal(path: Path) -> Path | None:
    """A journal that SQLite must roll back before any reading, and may not."""
    journal = Path(f"{path}-journal")
    stuck = not all(os.access(each, os.W_OK) for each in (path, journal, path.parent))
    return journal if stuck and os.path.lexists(journal) else None


def not_a_game(name: str) -> BadInput:
    return BadInput(
        "not-a-game",
        f"{name} is not an Empire game. Name one with -g PATH, or start one with `empire new`.",
    )
