"""Making a game file's tables. It is imported late, as sqlite-utils is half of a command's time."""

from collections.abc import Mapping, Sequence
from sqlite3 import Connection

from sqlite_utils import Database, Migrations

from .rows import GUARDS, Event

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
    create_snapshots(db.conn)
    db.execute("CREATE INDEX events_digests ON events (turn) WHERE kind = 'digest'")
    db.execute("CREATE INDEX events_rewinds ON events (seq) WHERE kind IN ('undo', 'redo')")
    db.execute("CREATE INDEX events_ends ON events (seat) WHERE kind = 'end'")
    db.execute("CREATE INDEX events_messages ON events (seq) WHERE kind = 'say'")
    for statement in GUARDS:
        db.execute(statement)


def create(connection: Connection) -> None:
    _migrations.apply(_database(connection))


def create_snapshots(connection: Connection) -> None:
    columns = {"seq": int, "state": bytes}
    _database(connection).create_table("snapshots", columns, pk="seq", strict=True, replace=True)


def create_table(
    connection: Connection, name: str, columns: Mapping[str, type], key: Sequence[str]
) -> None:
    _database(connection).create_table(name, dict(columns), pk=tuple(key), strict=True)


def _database(connection: Connection) -> Database:
    return Database(connection, execute_plugins=False)
