"""Writing to the terminal or to a pipe: JSON, colour, tables and progress."""

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO, Final, TextIO

import orjson
import typer

from empire import BadInput, EmpireError, GameBusy
from empire.reading.text import is_printable
from empire.shapes import UnreadGame, View

from .suggestions import SUGGESTION, name_game, pasteable

PROGRESS_STEPS = 200

_PUBLIC: Final = ("rules", "turn", "awaiting", "outcome", "players")
_pane: ContextVar[tuple[int, int] | None] = ContextVar("pane", default=None)


class Failed(Exception):
    """An error with more JSON: `fields` stand beside it, and `details` within it."""

    def __init__(self, error: EmpireError, fields: dict[str, object], **details: object) -> None:
        self.error, self.fields, self.details = error, fields, details

    @property
    def message(self) -> str:
        return self.error.message


class Unfinished(Failed):
    """An error that came once the command's own work was in the log. A retry would do it twice."""

    def __init__(self, failed: Failed, done: str, fields: dict[str, object]) -> None:
        super().__init__(failed.error, fields, **failed.details)
        self._done = done

    @property
    def message(self) -> str:
        busy = isinstance(self.error, GameBusy)  # whose own advice is to try again
        cause = "Another program is still using the game." if busy else self.error.message
        return (
            f"{self._done}, so do not repeat the command. What came next failed: {cause} "
            "`empire ai` plays any computer that is awaited."
        )


def as_failure(error: Exception) -> Failed:
    """Any error as it is reported. One that nobody foresaw is raised again, if that is asked."""
    if isinstance(error, Failed):
        return error
    if isinstance(error, EmpireError):
        return Failed(error, {})
    if os.environ.get("EMPIRE_TRACEBACK"):
        raise error
    message = (
        f"Empire failed ({type(error).__name__}: {error}), and left the game as it last was. "
        "Report what it prints with EMPIRE_TRACEBACK=1."
    )
    return Failed(EmpireError("internal", message), {})


class ReaderGone(BaseException):
    """The output pipe has closed. Typer would turn a BrokenPipeError into exit 1, a refusal."""


@contextmanager
def _sending() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise ReaderGone from None
    except OSError as error:
        raise BadInput(
            "storage",
            f"Cannot write standard output: {error.strerror or error}. Send it elsewhere. "
            "Whatever the command did to the game stands.",
        ) from None


class Outlet:
    """Standard output that fails as ours does, for Typer, which prints help by itself."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with _sending():
            return self._stream.write(text)

    def flush(self) -> None:
        with _sending():
            self._stream.flush()


def _send(data: bytes) -> None:
    with _sending():
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.flush()


def is_standard_output(path: Path) -> bool:
    """Whether a path is `-`, or another name for it such as /dev/stdout."""
    return str(path) in ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


@contextmanager
def whole_output(as_json: bool) -> Iterator[BinaryIO]:
    """Standard output, for a command that writes a file there and so can say nothing else."""
    if as_json:
        raise BadInput("usage", "The file and --json cannot share standard output. Name a file.")
    with _sending():
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()


def public_fields(view: View) -> dict[str, object]:
    """What anyone may know of a game, whoever's view or status report this is."""
    return {field: view[field] for field in _PUBLIC}


def emit(value: object) -> None:
    _send(orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE))


def emit_list(items: Iterable[object]) -> None:
    """Only the bytes are held, and none is written until all are known to be good."""
    _send(b"[" + b",".join(map(orjson.dumps, items)) + b"]\n")


def say(*lines: str) -> None:
    if lines:
        write("\n".join(lines) + "\n")


def write(text: str) -> None:
    _send(text.encode(sys.stdout.encoding, "backslashreplace"))


def can_show(text: str) -> bool:
    return text.encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding) == text


def warn(message: str) -> None:
    message, encoding = pasteable(message), sys.stderr.encoding
    with suppress(OSError):  # there is nowhere left to say so, and the exit code still tells
        sys.stderr.write(message.encode(encoding, "backslashreplace").decode(encoding) + "\n")


def complain(failure: UnreadGame) -> None:
    """Warn of one game among many, and make the failure fit to be emitted."""
    name_game(Path(failure["game"]))  # an error's advice is about that game
    name = failure["game"] = plain(failure["game"])
    message = failure["message"] = pasteable(plain(failure["message"]))
    name_game(None)
    warn(message if message.startswith(name) else f"{name}: {message}")


def plain(value: object) -> str:
    """Text from a user or a file, with anything that a terminal would obey spelled out."""
    text = str(value)
    if is_printable(text):
        return text
    return "".join(char if is_printable(char) else ascii(char)[1:-1] for char in text)


def is_terminal() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def in_color() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    if _pane.get():
        return True
    return is_terminal() or os.environ.get("FORCE_COLOR", "0") not in ("", "0")


@contextmanager
def pane(columns: int, lines: int = 1000) -> Iterator[None]:
    """Have the drawings fit a part of the screen, as they would fit a terminal of that size."""
    token = _pane.set((columns, lines))
    try:
        yield
    finally:
        _pane.reset(token)


def room() -> tuple[int, int] | None:
    """The columns and lines to fit, or None in a pipe whose reader has not set COLUMNS."""
    if size := _pane.get():
        return size
    if is_terminal():
        columns, lines = shutil.get_terminal_size()
    elif "COLUMNS" in os.environ:
        columns, lines = shutil.get_terminal_size((80, 1000))
    else:
        return None
    return columns, lines


def paint(text: str, colors: tuple[int, int] | None = None, bold: bool = False) -> str:
    """Foreground and background are of the 256 colours, which no terminal theme changes."""
    if not (colors or bold) or not in_color():
        return text
    fg, bg = colors or (None, None)
    return typer.style(text, fg=fg, bg=bg, bold=bold or None)


def wrap(text: str, indent: str = "  ", margin: int = 0) -> list[str]:
    """A suggested command stays on one line, however long, so that it can be copied."""
    columns, _ = room() or (100, 0)
    glued = re.sub(SUGGESTION, lambda found: found[0].replace(" ", "\0"), text)
    lines = textwrap.wrap(
        glued,
        max(20, columns - margin),
        subsequent_indent=indent,
        break_long_words=glued == text,
        break_on_hyphens=False,
    )
    return [line.replace("\0", " ") for line in lines]


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # late, since most commands need nothing of Rich

    return cell_len(text)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Numbers to the right, the rest to the left. A column with nothing in it is left out."""
    body = list(rows)
    columns = []
    for index, heading in enumerate(headings):
        values = [row[index] for row in body]
        if all(value in (None, "") for value in values):
            continue
        numeric = all(isinstance(value, int | None) for value in values)
        cells = [heading, *("" if value is None else plain(value) for value in values)]
        widest = max(map(width, cells))
        gaps = [" " * (widest - width(cell)) for cell in cells]
        columns.append([g + c if numeric else c + g for c, g in zip(cells, gaps, strict=True)])
    lines = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    return [paint(line, bold=True) for line in lines[:1]] + lines[1:]


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A callback that draws a bar on a terminal, once the work has gone on for a moment."""
    from time import monotonic

    started = monotonic()
    bar = None

    def update(done: int, total: int) -> None:
        nonlocal bar
        if bar is None:
            if monotonic() - started < 0.3 or not sys.stderr.isatty():
                return
            bar = stack.enter_context(
                typer.progressbar(
                    length=PROGRESS_STEPS,
                    label=label,
                    show_eta=False,
                    show_percent=False,
                    item_show_func=lambda item: item and str(item),
                    file=sys.stderr,
                )
            )
        bar.current_item = f"{done:,} of {total:,}"  # type: ignore[assignment]
        bar.update(done * PROGRESS_STEPS // max(total, 1) - bar.pos)

    with ExitStack() as stack:
        yield update
