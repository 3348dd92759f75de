"""Moving a log between files: export, import and fork."""

import gzip
import io
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from json import detect_encoding
from pathlib import Path
from typing import IO, cast

import orjson

from .._core import canonical
from ..errors import BadInput, DamagedGame, EmpireError
from ..reading.text import parse_json, unreadable
from ..shapes import Progress
from .audit import audit
from .files import new_file
from .log import FORMAT, MAX_EVENT_BYTES, Event, Log, newer_format, not_a_game

MAX_EXPORT_BYTES = 2**30
# Hashes do not compress, so a real export swells about fourfold.
MAX_SWELLING = 30
MAX_BLANK_LINES = 1000  # in a row
MAX_NUMBER = 2**53


def open_log(path: Path) -> tuple[Log, bool]:
    """The log in a game file or an export, and whether it is an export."""
    try:
        with path.open("rb") as stream:
            is_database = stream.read(16) == b"SQLite format 3\0"
    except FileNotFoundError:
        raise BadInput(
            "no-such-file",
            f"There is no game at {path}. Start one with `empire new`, or name one with -g PATH.",
        ) from None
    except OSError as error:
        raise unreadable(path, error) from None
    if is_database:
        return Log.open(path), False
    log = Log.create(None, str(path))
    try:
        with log.writing():
            log.append(read_export(path))
    except BaseException:
        log.close()
        raise
    return log, True


def export(log: Log, path: Path, progress: Progress | None) -> None:
    length = log.length()
    with new_file(path, _is_earlier_export(path, log)) as draft, draft.open("wb") as file:
        # With no name or time in it, the same log always compresses to the same bytes.
        compress = path.name.lower().endswith(".gz")
        with gzip.GzipFile("", "wb", 6, file, mtime=0) if compress else file as stream:
            for event in log.between(1, length):
                try:
                    row = event._asdict() | {"data": orjson.loads(event.data)}
                except orjson.JSONDecodeError:
                    raise DamagedGame(event.seq, "an event is not JSON") from None
                if event.seq == 1:
                    row = {"format": FORMAT} | row
                stream.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
                if progress and event.kind == "digest":
                    progress(event.seq, length)


def _is_earlier_export(path: Path, log: Log) -> bool:
    """Whether a file holds only events that are in the log, so that to replace it loses nothing."""
    try:
        [last] = deque(read_export(path), maxlen=1)
    except BadInput:
        return False
    return any(event.hash == last.hash for event in log.between(last.seq, last.seq))


def read_export(path: Path) -> Iterator[Event]:
    previous = 0
    for number, line in enumerate(_lines(path), 1):
        if not line.strip():
            continue
        try:
            row = parse_json(line)
            if previous == 0 and row["format"] > FORMAT:
                raise newer_format(str(path), row["format"])
            event = _event(row)
        except (LookupError, TypeError, ValueError):
            if previous == 0:
                raise _no_export(path, line) from None
            raise BadInput(
                "bad-file",
                f"Line {number} of {path} is not an event. Export the game again, or delete the "
                "lines from there on to keep the game up to that point.",
            ) from None
        if event.seq <= previous:
            raise BadInput(
                "bad-file", f"Line {number} of {path} is out of order. Export the game again."
            )
        previous = event.seq
        yield event
    if previous == 0:
        raise not_a_game(str(path))


def _no_export(path: Path, first_line: str) -> BadInput:
    if first_line.startswith('{"format":'):
        return BadInput("bad-file", f"{path} is cut short or damaged. Export the game again.")
    if "empire mail" in first_line.casefold():
        return BadInput("not-a-game", f"{path} is a turn file. Use `empire mail receive` on it.")
    return not_a_game(str(path))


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


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            encoding = detect_encoding(stream.peek(4)[:4])
            with io.TextIOWrapper(cast(IO[bytes], stream), encoding, errors="replace") as text:
                size, blanks = 0, 0
                while line := text.readline(MAX_EVENT_BYTES):
                    size += len(line)
                    blanks = blanks + 1 if line.isspace() else 0
                    if size > MAX_EVENT_BYTES or blanks > MAX_BLANK_LINES:
                        _require_plausible(path, size, file.tell(), blanks)
                    yield line
    except (EOFError, UnicodeError, gzip.BadGzipFile, zlib.error) as error:
        raise BadInput(
            "bad-file", f"{path} is cut short or damaged ({error}). Export the game again."
        ) from None
    except OSError as error:
        raise unreadable(path, error) from None


def _require_plausible(path: Path, size: int, stored: int, blanks: int) -> None:
    if size > min(MAX_EXPORT_BYTES, MAX_SWELLING * stored) or blanks > MAX_BLANK_LINES:
        raise BadInput(
            "bad-file",
            f"{path} holds over {MAX_EXPORT_BYTES >> 30} GB, or is mostly padding. "
            "Check that it is the right file.",
        )


def copy(events: Iterable[Event], path: Path, progress: Progress | None) -> None:
    """Write events to a new game file, which is kept only if they pass the audit."""
    with new_file(path) as draft:
        log = Log.create(draft, str(path))
        try:
            with log.writing():
                log.append(events)
                report = audit(log, progress=progress, keep_snapshots=True)
                if not report["ok"]:
                    raise EmpireError(**report["error"])
        finally:
            log.close()
