"""Any number of games as plain tables, for SQL. The games themselves are only read."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from ...errors import MALFORMED, BadInput, EmpireError
from ...reading.inputs import FilePath, name_of
from ...reading.text import read_json
from ...shapes import Progress, Tabulated
from ...store.audit import audit
from ...store.copies import open_log
from ...store.files import ANYONE, mode_of
from ...store.history import History
from ...store.log import Log
from .identity import Entry, recognise
from .projection import project
from .workbook import Unusable, Workbook

Source = Path | BinaryIO

GAME_ENDINGS = (".db", ".jsonl", ".jsonl.gz")  # of the files in a folder that are taken for games


def tabulate(
    path: FilePath,
    games: FilePath | Iterable[FilePath | BinaryIO],
    progress: Progress | None = None,
) -> Tabulated:
    """Add game files, exports or folders of them to the tables at `path`, or bring them up to date.

    A game that cannot be read is listed in the result's `failed`, and the rest are kept.
    """
    out = Path(path)
    named = [games] if isinstance(games, str | os.PathLike) else games
    sources = [each for each in _sources(named, out) if not _is_same_file(each, out)]
    result = Tabulated(added=0, updated=0, unchanged=0, failed=[])
    with closing(Workbook(out, _narrowest_mode(sources))) as book:
        for done, source in enumerate(sources, 1):
            try:
                _take_in(book, source, result)
            except Unusable as unusable:
                raise unusable.error from None
            except EmpireError as error:
                name = str(source) if isinstance(source, Path) else "-"
                result["failed"].append({"game": name, "code": error.code, "message": str(error)})
            if progress:
                progress(done, len(sources))
    return result


def _sources(named: Iterable[FilePath | BinaryIO], out: Path) -> Iterator[Source]:
    """A folder with no game stands for itself, and fails in its turn."""
    for each in named:
        if not isinstance(each, str | os.PathLike):
            yield each
            continue
        path, inside = Path(each), []
        with suppress(OSError):
            inside = sorted(file for file in path.iterdir() if file.name.endswith(GAME_ENDINGS))
        yield from [file for file in inside if not _is_same_file(file, out)] or [path]


def _is_same_file(source: Source, out: Path) -> bool:
    """As `*.db` names the tables too, from the second run on."""
    with suppress(OSError):
        return isinstance(source, Path) and source.samefile(out)
    return False


def _narrowest_mode(sources: list[Source]) -> int:
    mode = ANYONE
    for source in sources:
        mode &= mode_of(source if isinstance(source, Path) else None)
    return mode


def _take_in(book: Workbook, source: Source, result: Tabulated) -> None:
    log, is_export = _open(source)
    with closing(log), book.writing():
        history = History(log)
        history.advance(log.length())
        entry = _entry(source)
        known, is_news = recognise(book, log, history.head, entry)
        if is_news:
            _require_sound(log, is_export)
            project(book, history, known, entry)
    if not is_news:
        result["unchanged"] += 1
    else:
        result["added" if known is None else "updated"] += 1


def _open(source: Source) -> tuple[Log, bool]:
    """The usual advice is to name a game with -g, which is no help here."""
    with suppress(OSError):  # to open it will meet the same, and say so
        if isinstance(source, Path) and source.is_dir():
            endings = ", ".join(GAME_ENDINGS)
            raise BadInput("no-such-file", f"No file in {source} ends {endings}. Name the games.")
    try:
        return open_log(source)
    except BadInput as error:
        fault = {"no-such-file": "does not exist", "not-a-game": "is no game or export"}
        if error.code not in fault:
            raise
        name = source if isinstance(source, Path) else "The input"
        raise BadInput(error.code, f"{name} {fault[error.code]}. Check the path.") from None


def _require_sound(log: Log, is_export: bool) -> None:
    """Games are known by their hashes, so those must be true."""
    if is_export:  # it is in memory, and has none of the snapshots that an undo needs
        with log.writing():
            report = audit(log, keep_snapshots=True)
    else:
        report = audit(log)
    if not report["ok"]:
        raise EmpireError(**report["error"])


def _entry(source: Source) -> Entry:
    """A tournament keeps each game's result beside it, which says who sat where."""
    if not isinstance(source, Path):
        return Entry(None)
    path = name_of(source.absolute())
    if source.name.endswith(".jsonl.gz"):
        with suppress(BadInput, *MALFORMED):
            result = read_json(source.with_suffix("").with_suffix(".json"))
            entrants = {seat: str(name) for seat, name in result["seats"].items()}
            return Entry(
                path, entrants, str(result["forfeit"]["name"]) if result["forfeit"] else None
            )
    return Entry(path)
