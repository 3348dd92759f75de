"""Moving a game between files: opening, exporting, importing and forking."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from ..errors import BadInput, EmpireError
from ..reading.inputs import is_database, open_input, rereadable
from ..saves import NATIVE
from ..shapes import Progress
from . import foreign
from .audit import audit
from .exports import MAX_EXPORT_BYTES, read_export, write_export
from .files import mode_of, new_file, new_game
from .log import Log
from .rows import Event


def open_log(source: Path | BinaryIO) -> tuple[Log, bool]:
    """The log in a game file or an export, and whether it is an export."""
    if isinstance(source, Path) and is_database(source):
        return Log.open(source), False
    with _opened(source) as (stream, name):
        log = Log.create(None, name)
        try:
            with log.writing():
                log.append(read_export(stream, name))
        except BaseException:
            log.close()
            raise
    return log, True


@contextmanager
def _opened(source: Path | BinaryIO) -> Iterator[tuple[BinaryIO, str]]:
    """An export that can be read from its start more than once, and what to call it."""
    name = str(source) if isinstance(source, Path) else "the input"
    with ExitStack() as stack:
        try:
            file = stack.enter_context(open_input(source)) if isinstance(source, Path) else source
        except BadInput as error:
            raise no_game_at(name) if error.code == "no-such-file" else error from None
        yield stack.enter_context(rereadable(file, name, MAX_EXPORT_BYTES)), name


def no_game_at(name: str) -> BadInput:
    return BadInput(
        "no-such-file",
        f"There is no game at {name}. Start one with `empire new`, or name one with -g PATH.",
    )


def export(
    log: Log, to: Path | BinaryIO, format: str, mode: int, progress: Progress | None
) -> None:
    def write(stream: BinaryIO, compress: bool) -> None:
        if format == NATIVE:
            write_export(log, stream, compress, progress)
        else:
            foreign.write(log, stream, format)

    if isinstance(to, Path):
        with new_file(to, lambda: format == NATIVE and _is_earlier_export(to, log), mode) as stream:
            write(stream, to.name.lower().endswith(".gz"))
    else:
        write(to, False)


def _is_earlier_export(path: Path, log: Log) -> bool:
    """Whether a file holds only events that are in the log, so that to replace it loses nothing."""
    try:
        with _opened(path) as (stream, name):
            [last] = deque(read_export(stream, name), maxlen=1)
    except BadInput:
        return False
    return any(event.hash == last.hash for event in log.between(last.seq, last.seq))


def import_game(
    source: Path | BinaryIO,
    path: Path,
    format: str | None,
    progress: Progress | None,
    options: Mapping[str, object],
) -> None:
    mode = mode_of(source if isinstance(source, Path) else None)
    if isinstance(source, Path) and format in (None, NATIVE) and is_database(source):
        _refuse(options, str(source))
        with closing(Log.open(source)) as log, new_game(path, mode) as copy:
            fill(copy, log.between(1, log.length()), progress)
        return
    with _opened(source) as (stream, name):
        format = format or foreign.recognise(stream, name) or NATIVE
        stream.seek(0)
        with new_game(path, mode) as copy:
            if format == NATIVE:
                _refuse(options, name)
                fill(copy, read_export(stream, name), progress)
            else:
                foreign.fill(copy, stream, name, format, options)


def _refuse(options: Mapping[str, object], name: str) -> None:
    if options:
        raise BadInput(
            "bad-option",
            f"--set is for another program's saved game, and {name} is none. Leave it out.",
        )


def fill(log: Log, events: Iterable[Event], progress: Progress | None) -> None:
    """Write events to an empty log, inside a transaction, or raise if they fail the audit."""
    log.append(events)
    report = audit(log, progress=progress, keep_snapshots=True)
    if not report["ok"]:
        raise EmpireError(**report["error"])
