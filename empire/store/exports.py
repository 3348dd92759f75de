"""The export: a log as JSON Lines, one event a line."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from json import detect_encoding
from typing import IO, BinaryIO, cast

import orjson

from .._core import canonical
from ..errors import BadInput, DamagedGame
from ..reading.inputs import unreadable
from ..reading.text import parse_json
from ..ruleset import MAX_MESSAGE
from ..shapes import Progress
from .connection import not_a_game
from .log import MAX_EVENT_BYTES, Log, newer_format
from .rows import FORMAT, Event

MAX_EXPORT_BYTES = 2**30
# Hashes do not compress, so a real export swells about fourfold, but for what its messages say.
MAX_SWELLING = 30
MAX_MESSAGE_DATA = 6 * MAX_MESSAGE + 1000  # each character escaped, and the addressees
MAX_LINE = MAX_EVENT_BYTES + 1000  # with the names of the columns
MAX_BLANK_LINES = 1000  # in a row
MAX_NUMBER = 2**53


def write_export(log: Log, file: BinaryIO, compress: bool, progress: Progress | None) -> None:
    length, size = log.length(), 0
    # With no name or time in it, the same log always compresses to the same bytes.
    with gzip.GzipFile("", "wb", 6, file, mtime=0) if compress else nullcontext(file) as stream:
        for event in log.between(1, length):
            try:
                row = event._asdict() | {"data": orjson.loads(event.data)}
            except orjson.JSONDecodeError:
                raise DamagedGame(event.seq, "an event is not JSON") from None
            if event.seq == 1:
                row = {"format": log.format()} | row
            line = orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE)
            size += len(line)
            if size > MAX_EXPORT_BYTES:
                raise BadInput(
                    "bad-file",
                    f"The export would be over {MAX_EXPORT_BYTES >> 20:,} MB, which is more than "
                    "`import` reads. Copy the game with `empire fork NEW`.",
                )
            stream.write(line)
            if progress and event.kind == "digest":
                progress(event.seq, length)


def read_export(file: BinaryIO, name: str) -> Iterator[Event]:
    """The file must be at its start, and able to seek."""
    previous = size = said = blanks = 0
    for number, line in enumerate(_lines(file, name), 1):
        size += len(line)
        blanks = blanks + 1 if line.isspace() else 0
        if size > MAX_EVENT_BYTES or blanks > MAX_BLANK_LINES:
            padded = size - said > MAX_EVENT_BYTES + MAX_SWELLING * file.tell()
            if padded or size > MAX_EXPORT_BYTES or blanks > MAX_BLANK_LINES:
                raise BadInput(
                    "bad-file",
                    f"{name} holds over {MAX_EXPORT_BYTES >> 20:,} MB, or is mostly padding. "
                    "Check that it is the right file.",
                )
        if blanks:
            continue
        event = _read_line(line, number, name, previous)
        if event.kind == "say" and len(event.data) <= MAX_MESSAGE_DATA:
            said += len(event.data)
        previous = event.seq
        yield event
    if previous == 0:
        raise not_a_game(name)


def _read_line(line: str, number: int, name: str, previous: int) -> Event:
    try:
        row = parse_json(line)
        if previous == 0 and row["format"] > FORMAT:
            raise newer_format(name, row["format"])
        event = _event(row)
    except (LookupError, TypeError, ValueError):
        if previous == 0:
            raise _no_export(name, line) from None
        raise BadInput(
            "bad-file",
            f"Line {number} of {name} is not an event. Export the game again, or delete the "
            "lines from there on to keep the game up to that point.",
        ) from None
    if event.seq <= previous:
        raise BadInput(
            "bad-file", f"Line {number} of {name} is out of order. Export the game again."
        )
    return event


def _no_export(name: str, first_line: str) -> BadInput:
    if first_line.startswith('{"format":'):
        return BadInput("bad-file", f"{name} is cut short or damaged. Export the game again.")
    if "empire mail" in first_line.casefold():
        return BadInput("not-a-game", f"{name} is a turn file. Use `empire mail receive` on it.")
    return not_a_game(name)


def _event(row: dict[str, object]) -> Event:
    row["data"] = canonical(cast(dict[str, object], row["data"]))
    event = Event._make(row[field] for field in Event._fields)
    numbers = (event.seq, event.turn, event.command, event.time)
    texts = (event.kind, event.hash, "" if event.seat is None else event.seat)
    if not all(type(number) is int and 0 <= number < MAX_NUMBER for number in numbers):
        raise ValueError("not a number")
    if not all(type(text) is str for text in texts):
        raise ValueError("not text")
    return event


def _lines(file: BinaryIO, name: str) -> Iterator[str]:
    try:
        stream = gzip.GzipFile(fileobj=file) if _peek(file)[:2] == b"\x1f\x8b" else file
        encoding = detect_encoding(_peek(stream))
        text = io.TextIOWrapper(cast(IO[bytes], stream), encoding, errors="replace")
        try:
            yield from iter(lambda: text.readline(MAX_LINE), "")
        finally:
            if not file.closed:
                text.detach()  # or it would close a stream that is the caller's
    except (EOFError, UnicodeError, gzip.BadGzipFile, zlib.error) as error:
        raise BadInput(
            "bad-file", f"{name} is cut short or damaged ({error}). Export the game again."
        ) from None
    except OSError as error:
        raise unreadable(name, error) from None


def _peek(stream: BinaryIO | gzip.GzipFile) -> bytes:
    start = stream.read(4)
    stream.seek(0)
    return start
