"""Changing a game file behind the service's back."""

import sqlite3
from contextlib import closing

from empire._core import link


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def unguard(path):
    for (name,) in sql(path, "SELECT name FROM sqlite_schema WHERE type = 'trigger'"):
        sql(path, f"DROP TRIGGER {name}")


def forge(path, seq, **columns):
    """Edit a row and mend every hash from there on, as a careful cheat would."""
    unguard(path)
    with closing(sqlite3.connect(path)) as db, db:
        for column, value in columns.items():
            db.execute(f"UPDATE events SET {column} = ? WHERE seq = ?", (value, seq))
        previous = ""
        for row in db.execute("SELECT seq, turn, seat, kind, data FROM events").fetchall():
            previous = link(previous, *row)
            db.execute("UPDATE events SET hash = ? WHERE seq = ?", (previous, row[0]))
