"""The file of tables: making it, refusing any other file, and its transactions."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ...errors import BadInput, EmpireError
from ...reading.inputs import is_database
from ...store.connection import connect, explain, primary_code
from . import schema


class Unusable(Exception):
    """A fault of the tables, which ends the run, as a fault of one game does not."""

    def __init__(self, error: EmpireError) -> None:
        self.error = error


class Workbook:
    def __init__(self, path: Path, mode: int) -> None:
        self._path = path
        self._claim(mode)
        self._db = connect(path, str(path))
        try:
            self._prepare()
        except sqlite3.DatabaseError as error:
            self.close()
            raise self._explain(error) from error
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def _claim(self, mode: int) -> None:
        """A file that is there is not opened, since it may be a game."""
        try:
            with suppress(FileExistsError):
                self._path.touch(mode, exist_ok=False)
            is_blank = self._path.is_file() and self._path.stat().st_size == 0
        except OSError as error:
            raise BadInput(
                "storage", f"Cannot write {self._path}: {error.strerror}. Check its folder."
            ) from None
        if not (is_blank or is_database(self._path)):
            raise self._taken("is not a file of Empire's tables")

    def _prepare(self) -> None:
        self.query("PRAGMA trusted_schema = OFF")
        names = {name for (name,) in self.query("SELECT name FROM sqlite_schema")}
        if "events" in names and schema.CHAINS not in names:
            raise self._taken("is a game, and is left as it was")
        if names and schema.CHAINS not in names:
            raise self._taken("is another program's database")
        self._db.execute("BEGIN IMMEDIATE")
        schema.create(self._db)
        self._db.commit()

    def _taken(self, fault: str) -> BadInput:
        return BadInput(
            "file-exists",
            f"{self._path} {fault}. Name the tables first: `empire tabulate OUT.db GAME...`.",
        )

    def _explain(self, error: sqlite3.DatabaseError) -> EmpireError:
        explained = explain(error, str(self._path), None)
        if explained.code in ("busy", "storage"):
            return explained
        if primary_code(error) == sqlite3.SQLITE_READONLY:
            return BadInput("read-only", f"{self._path} is read-only. Name another file.")
        return BadInput(
            "bad-file",
            f"The tables in {self._path} are damaged or were changed ({error}). Name a new file.",
        )

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One game is one transaction, so that it is in the tables whole or not at all."""
        try:
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                yield
        except sqlite3.DatabaseError as error:
            raise Unusable(self._explain(error)) from error

    def query(self, sql: str, *values: object) -> list[Any]:
        return self._db.execute(sql, values).fetchall()

    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        """Rows have the columns of `schema.TABLES`. They are named, since a user may add more."""
        columns = schema.TABLES[table]
        marks = ", ".join("?" * len(columns))
        self._db.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)
