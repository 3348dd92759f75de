"""Opening a file that a user named, which may turn out to be a game.

Nothing but SQLite may open a game file: to close any other descriptor of it drops every lock that
this process holds there, and another writer's work can then be lost.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import BinaryIO

from ..errors import BadInput

SQLITE_HEADER_BYTES = 100

FilePath = str | os.PathLike[str]


def name_of(path: Path) -> str:
    """As text that JSON can hold, whatever bytes the name has."""
    return os.fsencode(path).decode(errors="backslashreplace")


def sqlite_uri(path: PurePath, query: str) -> str:
    """SQLite refuses a URI with a host, so a Windows network path goes whole into the path."""
    uri = path.as_uri()
    return f"{uri if uri.startswith('file:///') else uri.replace('//', '////', 1)}?{query}"


def is_database(path: Path) -> bool:
    """Asked of SQLite. As `immutable`, it takes no lock and touches no journal."""
    try:
        if not path.is_file() or path.stat().st_size < SQLITE_HEADER_BYTES:
            return False
        with closing(sqlite3.connect(sqlite_uri(path.absolute(), "immutable=1"), uri=True)) as db:
            db.execute("PRAGMA application_id")
    except (OSError, ValueError):  # whoever reads it next will meet the same, and say so
        return False
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CANTOPEN)
    return True


@contextmanager
def open_input(path: Path, wanted: str = "text file") -> Iterator[BinaryIO]:
    """The bytes of any file but a database."""
    try:
        if is_database(path):
            raise BadInput(
                "bad-file",
                f"{path} is a game or another database, and no {wanted}. Name a game with -g.",
            )
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise unreadable(path, error) from None


@contextmanager
def rereadable(stream: BinaryIO, name: str, limit: int) -> Iterator[BinaryIO]:
    """The rest of a stream as a whole file. A pipe is copied to one that has no name."""
    if stream.seekable() and stream.tell() == 0:
        yield stream
        return
    from tempfile import TemporaryFile

    with TemporaryFile() as copy:
        while chunk := stream.read(2**20):
            copy.write(chunk)
            if copy.tell() > limit:
                raise too_large(name, limit)
        copy.seek(0)
        yield copy


def too_large(name: str, limit: int) -> BadInput:
    return BadInput(
        "bad-file", f"{name} is over {limit >> 20:,} MB. Check that it is the right file."
    )


def unreadable(path: Path | str, error: OSError) -> BadInput:
    code = "no-such-file" if isinstance(error, FileNotFoundError) else "bad-file"
    return BadInput(code, f"Cannot read {path}: {error.strerror or error}. Check the path.")
