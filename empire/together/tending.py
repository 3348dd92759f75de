"""Looking after games from a scheduler: computers, deadlines and notices.

A run looks first, with no lock, and writes only to a game that has moved on. Each piece of work is
decided again under a lock, so runs may overlap, and may be killed at any point.
"""

from typing import TypedDict

from ..errors import BadInput
from ..play.computers import Run, answer_messages
from ..reading.inputs import name_of
from ..shapes import Progress, UnreadGame
from ..store.table import StoredTable
from . import deadlines
from .listing import Paths, game_files, noting_failure, opened
from .notices import Notice, Notifier, owed, sole_sender
from .resting import awaits_a_computer, is_resting, let_rest

NOTIFY_SECONDS = 10.0


class Played(TypedDict):
    game: str
    turn: int
    played: int  # turns of computers
    closed: list[str]  # the seats that missed the deadline


class Tended(TypedDict):
    games: int  # how many were looked at
    changed: list[Played]
    notices: list[Notice]  # that were delivered
    skipped: list[str]  # files in a folder that are no games
    failed: list[UnreadGame]


def tend(
    paths: Paths,
    notify: str | Notifier | None = None,
    notify_timeout: float | None = None,
    progress: Progress | None = None,
) -> Tended:
    """Play awaited computers, enforce due deadlines and send notices, in some files and folders.

    `notify` is a command, or a function that raises if it cannot deliver. Whatever goes wrong with
    one game or one notice is listed in `failed`, and stops no other.
    """
    if isinstance(notify, str):
        from .notifier import Command

        notify = Command(notify, NOTIFY_SECONDS if notify_timeout is None else notify_timeout)
    files, skipped = game_files(paths)
    result = Tended(games=len(files), changed=[], notices=[], skipped=skipped, failed=[])
    failed, owing = result["failed"], []
    for done, path in enumerate(files, 1):
        with noting_failure(path, failed), opened(path) as table:
            if table.is_export:
                raise BadInput("read-only", f"{path} is an export. Run `empire import` on it.")
            if not is_resting(table.log):
                with noting_failure(path, failed):  # people may be owed notices all the same
                    _play(table, name_of(path), result)
                if notify and (table.log.notices() or owed(table.recorder(), name_of(path))):
                    owing.append(path)
        if progress:
            progress(done, len(files))
    # Last, so that a slow notifier keeps no game from being played.
    for path in owing:
        with noting_failure(path, failed), opened(path) as table, sole_sender(path) as is_ours:
            if is_ours and notify:
                _send(table, name_of(path), notify, result)
                let_rest(table)
    return result


def _play(table: StoredTable, game: str, result: Tended) -> None:
    done = Played(game=game, turn=0, played=0, closed=[])
    try:
        done["played"] += _play_computers(table)
        if deadlines.is_overdue(table.recorder()):
            done["closed"] = deadlines.advance(table, None, None, if_due=True)
            done["played"] += _play_computers(table)
    finally:
        if done["played"] or done["closed"]:
            result["changed"].append(done)
            done["turn"] = table.now().state.turn


def _play_computers(table: StoredTable) -> int:
    if not awaits_a_computer(table.recorder()):
        answer_messages(table)
        return 0
    return Run(table, None, False, None, None).play(None)["played"]


def _send(table: StoredTable, game: str, notify: Notifier, result: Tended) -> None:
    """A notice is recorded after it is delivered, so a kill may repeat one but never loses one."""
    log = table.log
    if waiting := owed(table.recorder(), game):
        with log.writing():  # a trial: were it to fail only later, each run would repeat a notice
            log.keep_notices(log.notices())
    for each in waiting:
        notice = each.notice
        if each not in owed(table.recorder(), game):  # the seat has moved in the meantime
            continue
        try:
            notify(notice.copy())
        except Exception as error:
            message = (
                f"The notifier failed on {notice['seat']}'s notice ({str(error) or repr(error)}). "
                "The next run tries it again."
            )
            result["failed"].append(
                UnreadGame(game=notice["game"], code="notice-failed", message=message)
            )
            continue
        result["notices"].append(notice)
        with log.writing():
            log.keep_notices(log.notices() | {(notice["seat"], notice["reason"]): each.occasion})
