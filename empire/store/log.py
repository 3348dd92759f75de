"""The game file. This is the only code that speaks SQL; it knows nothing of rules."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from sqlite_utils import Database, Migrations

from ..errors import BadInput, EmpireError, GameBusy

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"EMPR")
WAIT_SECONDS = 30
MAX_EVENT_BYTES = 16 * 2**20
INSERT_ROWS = 50  # in one statement, which is a quarter quicker than one each
PAGE_ROWS = 500  # read at once, so that a long reader never keeps a writer waiting


class Event(NamedTuple):
    seq: int
    turn: int
    seat: str | None
    kind: str
    data: str  # JSON, exactly as it was hashed
    hash: str
    command: int  # the seq of the first event that the same command wrote; not hashed
    time: int  # Unix seconds; not hashed


class Correspondent(NamedTuple):
    """What a mailed copy knows of one person."""

    here: bool  # whether this copy is theirs, or may yet prove to be
    held: int  # how many events their copy is known to hold


def owner_of(correspondents: Mapping[str, Correspondent]) -> str | None:
    names = [name for name, each in correspondents.items() if each.here]
    return names[0] if len(names) == 1 else None


_SELECT = f"SELECT {', '.join(Event._fields)} FROM events"

# INSERT OR REPLACE gets past the first two, hence the third.
_GUARDS = [
    f"CREATE TRIGGER events_{name} BEFORE {when} "
    "BEGIN SELECT RAISE(ABORT, 'events are only ever appended'); END"
    for name, when in {
        "never_change": "UPDATE ON events",
        "never_go": "DELETE ON events",
        "come_last": "INSERT ON events WHEN NEW.seq <= (SELECT max(seq) FROM events)",
    }.items()
]

_migrations = Migrations("empire")


@_migrations()
def format_1(db: Database) -> None:
    db.create_table(
        "events",
        dict(zip(Event._fields, (int, int, str, str, str, str, int, int), strict=True)),
        pk="seq",
        not_null=set(Event._fields) - {"seat"},
        strict=True,
    )
    _create_snapshots(db)
    db.execute("CREATE INDEX events_digests ON events (turn) WHERE kind = 'digest'")
    db.execute("CREATE INDEX events_rewinds ON events (seq) WHERE kind IN ('undo', 'redo')")
    for guard in _GUARDS:
        db.execute(guard)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")


def _create_snapshots(db: Database) -> None:
    db.create_table("snapshots", {"seq": int, "state": bytes}, pk="seq", strict=True, replace=True)


class Log:
    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self.name = name
        self._cut_short = False
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_EVENT_BYTES)
        with self._explained():
            self._db = Database(connection, execute_plugins=False)
            self._db.execute("PRAGMA trusted_schema = OFF")

    @classmethod
    def create(cls, path: Path | None, name: str) -> Self:
        """A new log in an empty file, or in memory."""
        log = cls(_connect(path, name), name)
        with log.writing():
            _migrations.apply(log._db)
        return log

    @classmethod
    def open(cls, path: Path) -> Self:
        log = cls(_connect(path, str(path)), str(path))
        try:
            log._bear_with_a_short_file()
            log._check_format()
            # Or a power cut could bring back the journal, and with it undo the last command.
            log._query("PRAGMA synchronous = EXTRA")
        except BaseException:
            log.close()
            raise
        return log

    def close(self) -> None:
        self._db.close()

    def _bear_with_a_short_file(self) -> None:
        """SQLite refuses a file that has lost its end, but `audit` and `fork` want what is left."""
        count_tables = "SELECT count(*) FROM sqlite_schema"
        try:
            self._query(count_tables)
        except BadInput as error:
            if error.code != "bad-file":
                raise
            self._cut_short = True
            self._query("PRAGMA writable_schema = ON")
            self._query("PRAGMA query_only = ON")
            try:
                self._query(count_tables)
            except BadInput:
                raise BadInput(
                    "bad-file", f"{self.name} is damaged past repair. Get it again from a copy."
                ) from None

    def _require_its_end(self) -> None:
        if self._cut_short:
            raise BadInput("bad-file", f"{self.name} is cut short. Run `empire audit` on it.")

    def _check_format(self) -> None:
        [(application,)] = self._query("PRAGMA application_id")
        [(version,)] = self._query("PRAGMA user_version")
        if application != APPLICATION_ID:
            raise not_a_game(self.name)
        if version > FORMAT:
            raise newer_format(self.name, version)
        # A view, a trigger or a virtual table is a program, and a game file runs none of its own.
        for kind, name, sql in self._query("SELECT type, name, sql FROM sqlite_schema"):
            ours = name.lower() in ("events", "snapshots", "mail")
            if (kind == "trigger" and sql not in _GUARDS) or (
                ours and not sql.upper().startswith("CREATE TABLE")
            ):
                raise BadInput(
                    "bad-file",
                    f"{self.name} holds a {kind} that Empire did not write, {name!r}. "
                    "Drop it with the sqlite3 shell, then try again.",
                )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise _explain(error, self.name) from error

    def _query(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise _explain(error, self.name) from error

    def _events(self, clauses: str, *values: object) -> list[Event]:
        return list(map(Event._make, self._query(f"{_SELECT} {clauses}", *values)))

    # Reading. Rows never change, so a reader that fixes its head needs no transaction.

    def head(self) -> Event | None:
        self._require_its_end()
        return next(iter(self._events("ORDER BY seq DESC LIMIT 1")), None)

    def length(self) -> int:
        self._require_its_end()
        [(length,)] = self._query("SELECT ifnull(max(seq), 0) FROM events")
        return int(length)

    def first(self) -> Event | None:
        return next(iter(self._events("ORDER BY seq LIMIT 1")), None)

    def between(self, first: int, last: int) -> Iterator[Event]:
        for page in self.pages(first, last, len(Event._fields)):
            yield from map(Event._make, page)

    def pages(self, first: int, last: int, columns: int) -> Iterator[list[tuple[Any, ...]]]:
        """The leading columns of some events, as lists of plain tuples."""
        select = f"SELECT {', '.join(Event._fields[:columns])} FROM events"
        rows = PAGE_ROWS
        while first <= last:
            rows = min(rows, last - first + 1)  # a damaged row past the last may bear any number
            try:
                page = self._query(
                    f"{select} WHERE seq BETWEEN ? AND ? ORDER BY seq LIMIT ?", first, last, rows
                )
            except BadInput:
                if rows == 1:
                    raise
                rows = 1  # so that every row before the damage is still read
                continue
            yield page
            first = max(first, page[-1][0]) + 1 if len(page) == rows else last + 1

    def backward(self, last: int, seat: str | None = None, kind: str = "") -> Iterator[Event]:
        """Events from `last` down; only a seat's, or of one kind, if those are given."""
        rows = 1  # callers mostly want the first few, and a rare match is slow to find
        while page := self._events(
            "WHERE seq <= ?1 AND (?2 IS NULL OR seat = ?2) AND ?3 IN ('', kind) "
            "ORDER BY seq DESC LIMIT ?4",
            *(last, seat, kind, rows),
        ):
            yield from page
            last, rows = page[-1].seq - 1, min(rows * 4, PAGE_ROWS)

    def rewinds(self, first: int, last: int) -> list[Event]:
        return self._events(
            "WHERE kind IN ('undo', 'redo') AND seq BETWEEN ? AND ? ORDER BY seq", first, last
        )

    def digests(self, turn: int) -> list[Event]:
        return self._events("WHERE kind = 'digest' AND turn = ? ORDER BY seq", turn)

    def snapshots(self, last: int) -> Iterator[tuple[int, object, str]]:
        """(seq, saved state, data of the digest there), newest first. They may hold anything."""
        try:
            while row := self._db.execute(
                "SELECT seq, CAST(state AS BLOB), data FROM snapshots CROSS JOIN events USING (seq)"
                " WHERE snapshots.seq <= ? AND kind = 'digest' ORDER BY snapshots.seq DESC LIMIT 1",
                (last,),
            ).fetchone():
                yield row
                last = row[0] - 1
        except sqlite3.DatabaseError as error:
            if isinstance(busy := _explain(error, self.name), GameBusy):
                raise busy from error
            # Otherwise the table is gone or broken, which costs only time.

    def correspondents(self) -> dict[str, Correspondent]:
        """By seat. There are none unless this is a mailed copy."""
        if not self._query("SELECT 1 FROM sqlite_schema WHERE name = 'mail'"):
            return {}
        rows = self._query("SELECT seat, here, max(0, CAST(ifnull(held, 0) AS INTEGER)) FROM mail")
        return {seat: Correspondent(bool(here), held) for seat, here, held in rows}

    # Writing

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction. It takes the write lock at once, so two writers never deadlock."""
        self._require_its_end()
        with self._explained():
            try:
                self._db.execute("BEGIN IMMEDIATE")
                yield
                self._db.commit()
            except BaseException:
                # After an ill-timed Ctrl-C this is reached only once the file has been closed.
                with suppress(sqlite3.ProgrammingError):
                    self._db.rollback()
                raise

    def append(self, events: Iterable[Sequence[object]]) -> None:
        rows = iter(events)
        while batch := list(islice(rows, INSERT_ROWS)):
            values = ", ".join(["(?, ?, ?, ?, ?, ?, ?, ?)"] * len(batch))
            self._db.execute(f"INSERT INTO events VALUES {values}", list(chain(*batch)))

    def keep_correspondents(self, people: Mapping[str, Correspondent]) -> None:
        columns = {"seat": str, "here": int, "held": int}
        self._db.create_table("mail", columns, pk="seat", strict=True, if_not_exists=True)
        rows = [(seat, *each) for seat, each in people.items()]
        self._db.conn.executemany("INSERT OR REPLACE INTO mail VALUES (?, ?, ?)", rows)

    def keep_snapshot(self, seq: int, state: bytes) -> None:
        insert = "INSERT OR REPLACE INTO snapshots VALUES (?, ?)"
        try:
            self._db.execute(insert, (seq, state))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise
            _create_snapshots(self._db)  # it was dropped or reshaped
            self._db.execute(insert, (seq, state))


def _connect(path: Path | None, name: str) -> sqlite3.Connection:
    # mode=rw never creates a file, and falls back to reading one that is write-protected.
    address = ":memory:" if path is None else f"{path.absolute().as_uri()}?mode=rw"
    try:
        return sqlite3.connect(address, uri=True, timeout=WAIT_SECONDS, isolation_level=None)
    except sqlite3.DatabaseError as error:
        raise _explain(error, name) from error


def _explain(error: sqlite3.DatabaseError, name: str) -> EmpireError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return GameBusy("busy", f"Another program is still using {name}. Try again.")
    if code == sqlite3.SQLITE_NOTADB:
        return not_a_game(name)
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


def not_a_game(name: str) -> BadInput:
    return BadInput(
        "not-a-game",
        f"{name} is not an Empire game. Name one with -g PATH, or start one with `empire new`.",
    )


def newer_format(name: str, version: int) -> BadInput:
    return BadInput(
        "newer-game",
        f"{name} has file format {version}, and this Empire reads up to {FORMAT}. Upgrade Empire.",
    )
