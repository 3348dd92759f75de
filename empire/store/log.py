"""The game file. Only this reads and writes its tables, and it knows nothing of rules."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from ..errors import BadInput, DamagedGame, GameBusy
from .connection import connect, explain, not_a_game, primary_code
from .formats import Gauge
from .rows import APPLICATION_ID, FORMAT, GUARDS, MAIL_COLUMNS, NOTICE_COLUMNS, Event

LAST_SEQ = 2**63 - 1  # in a table that a user has remade, any text sorts after it
MAX_EVENT_BYTES = 16 * 2**20
INSERT_ROWS = 50  # in one statement, which is a quarter quicker than one each
PAGE_ROWS = 250  # read at once, so that a long reader never keeps a writer waiting


class Correspondent(NamedTuple):
    """What a mailed copy knows of one person."""

    here: bool  # whether this copy is theirs, or may yet prove to be
    held: int  # how many events their copy is known to hold


def owner_of(correspondents: Mapping[str, Correspondent]) -> str | None:
    names = [name for name, each in correspondents.items() if each.here]
    return names[0] if len(names) == 1 else None


_INDEX_OF_ACTS = "CREATE INDEX IF NOT EXISTS events_acts ON events (seq) WHERE kind = 'host'"
_KIND = Event._fields.index("kind")

# Columns are always named, since a user may have added one.
_SELECT = f"SELECT {', '.join(Event._fields)} FROM events"

# Once values are joined as text, their types no longer show. So a row gets 0 for its `seq` unless
# each is of the usual class: numbers sort before any text, and blobs after. The plus signs stop
# SQLite from converting them first. This takes much less time than `typeof`.
_IS_TEXT = "BETWEEN '!' AND char(0x10FFFF)"
_IS_USUAL = (
    f"+seq < '' AND +turn < '' AND +command < '' AND (+seat {_IS_TEXT} OR seat IS NULL)"
    f" AND +kind {_IS_TEXT} AND +data {_IS_TEXT} AND +hash < x''"
)
_SELECT_COLUMNS = (
    f"SELECT group_concat(iif({_IS_USUAL}, seq, 0)), group_concat(turn),"
    " group_concat(ifnull(seat, '')), group_concat(kind), group_concat(data, '\n'),"
    " group_concat(hash), group_concat(command) FROM events"
)
COLUMN_SEPARATORS = b",,,,\n,,"  # a comma is the quickest, but data is full of them


@cache
def _insert(rows: int) -> str:
    values = ", ".join(["(?, ?, ?, ?, ?, ?, ?, ?)"] * rows)
    return f"INSERT INTO events ({', '.join(Event._fields)}) VALUES {values}"


class Log:
    def __init__(self, path: Path | None, name: str) -> None:
        self.name, self._path = name, path
        self._cut_short = self._unmarked = False
        self._db = connect(path, name)
        self._db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_EVENT_BYTES)
        self._query("PRAGMA trusted_schema = OFF")

    @classmethod
    def create(cls, path: Path | None, name: str) -> Self:
        """A new log in memory, or in an empty draft, which is thrown away if anything fails."""
        log = cls(path, name)
        log._query("PRAGMA journal_mode = MEMORY")
        with log.writing():
            from . import schema

            schema.create(log._db)
            log._mark(1)
        return log

    @classmethod
    def open(cls, path: Path) -> Self:
        log = cls(path, str(path))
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
        self._unmarked = (application, version) == (0, 0)  # as `sqlite3 .dump` leaves a game
        if application != APPLICATION_ID and not self._unmarked:
            raise not_a_game(self.name)
        if version > FORMAT:
            raise newer_format(self.name, version)
        schema = self._query("SELECT type, name, sql FROM sqlite_schema")
        if self._unmarked and not any(sql in GUARDS for _, _, sql in schema):
            raise not_a_game(self.name)
        # A view, a trigger or a virtual table is a program, and a game file runs none of its own.
        for kind, name, sql in schema:
            ours = name.lower() in ("events", "snapshots", "mail", "notices")
            if (kind == "trigger" and sql not in GUARDS) or (
                ours and not sql.upper().startswith("CREATE TABLE")
            ):
                raise BadInput(
                    "bad-file",
                    f"{self.name} holds a {kind} that Empire did not write, {name!r}. "
                    "Drop it with the sqlite3 shell, then try again.",
                )
        if lost := self._columns_missing("events", Event._fields):
            part = "table events" if len(lost) == len(Event._fields) else f"column events.{lost[0]}"
            raise BadInput(
                "bad-file",
                f"{self.name} has no {part}: it was renamed or dropped. Name it back with the "
                "sqlite3 shell, or get the game again from a copy.",
            )

    def _columns_missing(self, table: str, wanted: Iterable[str]) -> list[str]:
        found = {row[1].lower() for row in self._query(f"PRAGMA table_info({table})")}
        return [column for column in wanted if column not in found]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise explain(error, self.name, self._path) from error

    def _query(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise explain(error, self.name, self._path) from error

    def _events(self, clauses: str, *values: object) -> list[Event]:
        return list(map(Event._make, self._query(f"{_SELECT} {clauses}", *values)))

    # Reading. Rows never change, so a reader that fixes its head needs no transaction.

    def head(self) -> Event | None:
        self._require_its_end()
        return next(iter(self._events("ORDER BY seq DESC LIMIT 1")), None)

    def length(self) -> int:
        self._require_its_end()
        [(length,)] = self._query("SELECT ifnull(max(seq), 0) FROM events WHERE seq <= ?", LAST_SEQ)
        return int(length)

    def first(self) -> Event | None:
        return next(iter(self._events("ORDER BY seq LIMIT 1")), None)

    def event(self, seq: int) -> Event:
        for event in self._events("WHERE seq = ?", seq):
            return event
        raise DamagedGame(seq, "an event is missing")

    def _marked_format(self) -> int:
        [(marked,)] = self._query("PRAGMA user_version")
        return int(marked)

    def format(self) -> int:
        return self._marked_format() or self._gauge.format_for(self.between(1, self.length()))

    @cached_property
    def _gauge(self) -> Gauge:
        return Gauge(self.first())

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

    def columns(self, first: int, last: int) -> tuple[str, ...] | None:
        """Each column but the time as one text of joined values, or None if they cannot be read.

        It is quicker than `pages`, but the caller must check the values: their number, since one
        may hold its separator, and each `seq`, since their order is not promised.
        """
        try:
            [texts] = self._query(f"{_SELECT_COLUMNS} WHERE seq BETWEEN ? AND ?", first, last)
        except BadInput:
            return None
        return None if None in texts else texts

    def backward(self, first: int, last: int, seat: str = "", kind: str = "") -> Iterator[Event]:
        """Events from `last` down; only a seat's, or of one kind, if those are given."""
        only = {column: value for column, value in (("seat", seat), ("kind", kind)) if value}
        where = "".join(f" AND {column} = ?" for column in only)
        rows = 1  # callers mostly want the first few, and a rare match is slow to find
        while page := self._events(
            f"WHERE seq BETWEEN ? AND ?{where} ORDER BY seq DESC LIMIT ?",
            *(first, last, *only.values(), rows),
        ):
            yield from page
            last, rows = page[-1].seq - 1, min(rows * 4, PAGE_ROWS)

    def messages(self, first: int, last: int) -> list[Event]:
        return self._events("WHERE kind = 'say' AND seq BETWEEN ? AND ? ORDER BY seq", first, last)

    def acts(self, first: int, last: int) -> list[Event]:
        """The host's. A file of format 1 has none, and no index by which to see that quickly."""
        if self._marked_format() == 1:
            return []
        return self._events("WHERE kind = 'host' AND seq BETWEEN ? AND ? ORDER BY seq", first, last)

    def rewinds(self, first: int, last: int) -> list[Event]:
        return self._events(
            "WHERE kind IN ('undo', 'redo') AND seq BETWEEN ? AND ? ORDER BY seq", first, last
        )

    def digests(self, turn: int) -> list[Event]:
        return self._events("WHERE kind = 'digest' AND turn = ? ORDER BY seq", turn)

    def snapshots(self, first: int, last: int) -> Iterator[tuple[int, object, str]]:
        """(seq, saved state, data of the digest there), newest first. They may hold anything."""
        try:
            while row := self._db.execute(
                "SELECT seq, CAST(s.state AS BLOB), e.data FROM snapshots s CROSS JOIN events e"
                " USING (seq) WHERE s.seq BETWEEN ? AND ? AND e.kind = 'digest'"
                " ORDER BY s.seq DESC LIMIT 1",
                (first, last),
            ).fetchone():
                yield row
                last = row[0] - 1
        except sqlite3.DatabaseError as error:
            if isinstance(busy := explain(error, self.name, self._path), GameBusy):
                raise busy from error
            # Otherwise the table is gone or broken, which costs only time.

    def correspondents(self) -> dict[str, Correspondent]:
        """By seat. There are none unless this is a mailed copy."""
        if self._columns_missing("mail", MAIL_COLUMNS):  # there is none, or it is a user's own
            return {}
        rows = self._query("SELECT seat, here, max(0, CAST(ifnull(held, 0) AS INTEGER)) FROM mail")
        return {seat: Correspondent(bool(here), held) for seat, here, held in rows}

    def notices(self) -> dict[tuple[str, str], str]:
        """By seat and reason, the occasion of the last notice that was delivered."""
        if self._columns_missing("notices", NOTICE_COLUMNS):
            return {}
        rows = self._query("SELECT seat, reason, occasion FROM notices")
        return {(seat, reason): occasion for seat, reason, occasion in rows}

    # Writing

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction. It takes the write lock at once, so two writers never deadlock."""
        self._require_its_end()
        with self._explained():
            try:
                self._db.execute("BEGIN IMMEDIATE")
                if self._unmarked:
                    self._mark(self.format())
                yield
                self._db.commit()
                self._unmarked = False
            except BaseException:
                # After an ill-timed Ctrl-C this is reached only once the file has been closed.
                with suppress(sqlite3.ProgrammingError):
                    self._db.rollback()
                raise

    def _mark(self, format: int) -> None:
        self._db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self._db.execute(f"PRAGMA user_version = {format}")
        if format > 1:
            self._db.execute(_INDEX_OF_ACTS)

    def append(self, events: Iterable[Sequence[object]]) -> None:
        rows = iter(events)
        while values := list(chain(*islice(rows, INSERT_ROWS))):
            self.append_values(values)

    def append_values(self, values: list[Any]) -> None:
        """The same, for the fields of one event after another."""
        width = len(Event._fields)
        for start in range(0, len(values), INSERT_ROWS * width):
            batch = values[start : start + INSERT_ROWS * width]
            self._db.execute(_insert(len(batch) // width), batch)
        if not self._gauge.kinds.isdisjoint(kinds := values[_KIND::width]):
            places = (row * width for row, kind in enumerate(kinds) if kind in self._gauge.kinds)
            needed = self._gauge.format_for(Event(*values[at : at + width]) for at in places)
            if needed > self.format():
                self._mark(needed)

    def _require_table(self, table: str, columns: Mapping[str, type], key: Sequence[str]) -> None:
        """One that is made only when it is first needed."""
        if not self._query(f"PRAGMA table_info({table})"):
            from . import schema

            schema.create_table(self._db, table, columns, key)
        elif self._columns_missing(table, columns):
            raise BadInput(
                "bad-file",
                f"{self.name} has a table named {table} that Empire did not write, and Empire "
                "needs that name. Rename it with the sqlite3 shell, then try again.",
            )

    def keep_notices(self, occasions: Mapping[tuple[str, str], str]) -> None:
        self._require_table("notices", NOTICE_COLUMNS, ("seat", "reason"))
        self._db.execute("DELETE FROM notices")
        insert = "INSERT INTO notices (seat, reason, occasion) VALUES (?, ?, ?)"
        self._db.executemany(insert, [(*key, occasion) for key, occasion in occasions.items()])

    def keep_correspondents(self, people: Mapping[str, Correspondent]) -> None:
        self._require_table("mail", MAIL_COLUMNS, ("seat",))
        insert = "INSERT OR REPLACE INTO mail (seat, here, held) VALUES (?, ?, ?)"
        self._db.executemany(insert, [(seat, *each) for seat, each in people.items()])

    def keep_snapshot(self, seq: int, state: bytes) -> None:
        insert = "INSERT OR REPLACE INTO snapshots (seq, state) VALUES (?, ?)"
        try:
            self._db.execute(insert, (seq, state))
        except sqlite3.DatabaseError as error:
            if primary_code(error) not in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
                raise
            from . import schema

            schema.create_snapshots(self._db)  # it was dropped or reshaped
            self._db.execute(insert, (seq, state))


def newer_format(name: str, version: int) -> BadInput:
    return BadInput(
        "newer-game",
        f"{name} has file format {version}, and this Empire reads up to {FORMAT}. Upgrade Empire.",
    )
