"""Knowing a game again. Two logs are one game just if one of them begins with the whole other.

A path proves nothing, since files move. Nor does a first event, which forks and paired games share.
"""

from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ...errors import EmpireError
from ...store.copies import open_log
from ...store.log import Log
from .schema import CHAINS
from .workbook import Workbook

KEPT = 8  # bytes of each hash


class Entry(NamedTuple):
    """What is known of a game beside its log."""

    path: str | None
    entrants: Mapping[str, str] = {}  # by seat, in a tournament
    forfeit: str | None = None


class _Row(NamedTuple):
    id: int
    path: str | None
    events: int
    head: str


def recognise(book: Workbook, log: Log, events: int, entry: Entry) -> tuple[int | None, bool]:
    """The game's id, if the tables have it, and whether the log holds anything that they lack."""
    select = "SELECT id, path, events, head FROM games WHERE start = ? ORDER BY path IS NOT ?, id"
    rows = map(_Row._make, book.query(select, _hash_at(log, 1), entry.path))
    akin = [
        row for row in rows if not entry.entrants or _entrants(book, row.id) in ({}, entry.entrants)
    ]
    head = _hash_at(log, events)
    for row in akin:
        if row.events == events and row.head == head:
            if entry.path not in (None, row.path) and not _is_still_there(row):
                book.query("UPDATE games SET path = ? WHERE id = ?", entry.path, row.id)
            return row.id, bool(entry.entrants) and not _entrants(book, row.id)
    for row in akin:
        if row.events > events and _kept_hash(book, row.id, events) == head[: 2 * KEPT]:
            return row.id, False
    for row in akin:
        grown = _hash_at(log, row.events) == row.head
        if grown and (row.path == entry.path or not _went_another_way(row, log, events)):
            return row.id, True
    return None, True


def chain_of(log: Log, events: int) -> bytes:
    return b"".join(bytes.fromhex(event.hash[: 2 * KEPT]) for event in log.between(1, events))


def _hash_at(log: Log, seq: int) -> str:
    return next((str(event.hash) for event in log.between(seq, seq)), "")


def _kept_hash(book: Workbook, game: int, seq: int) -> str | None:
    select = f"SELECT lower(hex(substr(hashes, ?, {KEPT}))) FROM {CHAINS} WHERE game = ?"
    return next((kept for (kept,) in book.query(select, (seq - 1) * KEPT + 1, game)), None)


def _entrants(book: Workbook, game: int) -> dict[str, str]:
    """Two entrants that play alike leave the same log in both games of a pair."""
    return dict(
        book.query("SELECT seat, entrant FROM seats WHERE game = ? AND entrant NOTNULL", game)
    )


def _is_still_there(row: _Row) -> bool:
    with suppress(OSError):
        return row.path is not None and Path(row.path).is_file()
    return False


def _went_another_way(row: _Row, log: Log, events: int) -> bool:
    """Whether the row's own file has grown differently. If so, this log is a fork of it."""
    if _is_still_there(row):
        with suppress(EmpireError), closing(open_log(Path(str(row.path)))[0]) as own:
            shared = min(own.length(), events)
            is_own = _hash_at(own, row.events) == row.head
            return is_own and _hash_at(own, shared) != _hash_at(log, shared)
    return False
