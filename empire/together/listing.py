"""Many games at once: finding them among files and folders, and saying where each stands."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypedDict

from ..errors import BadInput, EmpireError
from ..play import views
from ..reading.inputs import FilePath, is_database, name_of, unreadable
from ..reading.text import find_name
from ..shapes import Outcome, Progress, UnreadGame
from ..store import clock
from ..store.copies import open_log
from ..store.log import Log
from ..store.recorder import Recorder
from ..store.table import StoredTable
from .deadlines import awaited_move, due_in_utc

Paths = FilePath | Iterable[FilePath]


class Listed(TypedDict):
    game: str
    rules: str
    turn: int
    awaiting: list[str]
    outcome: Outcome | None
    since: str | None
    due: str | None


class Listing(TypedDict):
    games: list[Listed]
    skipped: list[str]  # files in a folder that are no games
    failed: list[UnreadGame]


def list_games(
    paths: Paths = ".", seat: str | None = None, progress: Progress | None = None
) -> Listing:
    """The games in some files and folders. With a seat's name, only those that wait for it."""
    files, skipped = game_files(paths)
    result = Listing(games=[], skipped=skipped, failed=[])
    for done, path in enumerate(files, 1):
        with noting_failure(path, result["failed"]), opened(path) as table:
            game = _describe(table.recorder(), name_of(path), is_for_a_seat=seat is not None)
            if seat is None or find_name(seat, game["awaiting"]):
                result["games"].append(game)
        if progress:
            progress(done, len(files))
    return result


def _describe(head: Recorder, game: str, is_for_a_seat: bool) -> Listed:
    state, setup = head.state, head.history.setup
    # How long others took can betray what they did, so a seat sees times only where it must.
    move = awaited_move(head) if setup.hosting.deadline or not is_for_a_seat else None
    return Listed(
        game=game,
        rules=setup.rules,
        turn=state.turn,
        awaiting=[state.seats[seat] for seat in state.awaiting()],
        outcome=views.outcome(state),
        since=None if move is None else clock.in_utc(move.given.time),
        due=due_in_utc(move),
    )


@contextmanager
def noting_failure(path: Path, failed: list[UnreadGame]) -> Iterator[None]:
    """So that one bad game never stops the rest, even with a fault that nobody foresaw."""
    try:
        yield
    except Exception as error:
        if not isinstance(error, EmpireError):
            error = EmpireError("internal", f"Empire failed ({error!r}). Run `empire audit`.")
        failure = UnreadGame(game=name_of(path), code=error.code, message=error.message)
        if failure not in failed[-1:]:
            failed.append(failure)


def game_files(paths: Paths) -> tuple[list[Path], list[str]]:
    """Each game once, under its first name; and the names of the other files in the folders."""
    found: dict[str, Path] = {}
    skipped = []
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        try:
            inside = sorted(filter(_is_of_interest, path.iterdir()))
        except OSError:  # it is a file, or will fail in its turn
            found.setdefault(os.path.realpath(path), path)
            continue
        for file in inside:
            if _passes_for_a_game(file):
                found.setdefault(os.path.realpath(file), file)
            else:
                skipped.append(name_of(file))
    return list(found.values()), skipped


def _is_of_interest(path: Path) -> bool:
    """Not a draft, a lock or a journal, which come and go."""
    is_passing = path.name.startswith(".") or path.name.endswith("-journal")
    return not is_passing and os.path.isfile(path)  # noqa: PTH113, since Path.is_file may raise


def _passes_for_a_game(path: Path) -> bool:
    """Any name will do for a game. One that ends .db is worth a complaint if it is none."""
    if path.suffix == ".db":
        return True
    if not is_database(path):
        return False
    try:
        Log.open(path).close()
    except EmpireError as error:
        return error.code != "not-a-game"
    return True


@contextmanager
def opened(path: Path) -> Iterator[StoredTable]:
    """The usual advice is to name a game with -g, which is no help here."""
    try:
        if os.path.isdir(path):  # noqa: PTH112
            next(path.iterdir(), None)  # to learn why it could not be listed
        log, is_export = open_log(path)
    except OSError as error:
        raise unreadable(path, error) from None
    except BadInput as error:
        fault = {
            "no-such-file": "does not exist. Check the path.",
            "not-a-game": "is not an Empire game. Check the path, or keep it from ending in .db.",
        }.get(error.code)
        raise BadInput(error.code, f"{path} {fault}") if fault else error from None
    with closing(log):
        yield StoredTable(log, is_export=is_export)
