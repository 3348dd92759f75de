"""Notices to people: which are owed, and handing each to the host's notifier once."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypedDict

from ..errors import BadInput
from ..store import clock
from ..store.log import owner_of
from ..store.recorder import Recorder
from .deadlines import Move, awaited_move, due_in_utc, last_handed

WARNING_SHARE = 4  # someone is nearly late once this part of the deadline's length is left


class Notice(TypedDict):
    game: str
    seat: str
    turn: int
    reason: str  # move, reminder or over
    due: str | None


# It delivers a notice, or raises.
Notifier = Callable[[Notice], object]


class Owed(NamedTuple):
    notice: Notice
    occasion: str  # tells it from the seat's earlier notices for the same reason


def owed(head: Recorder, game: str) -> list[Owed]:
    """Those that are true now and have not been delivered."""
    history, state = head.history, head.state
    here = owner_of(history.log.correspondents())  # a mailed copy is one person's
    delivered, move = history.log.notices(), awaited_move(head)
    due = due_in_utc(move)
    return [
        Owed(Notice(game=game, seat=name, turn=state.turn, reason=reason, due=due), occasion)
        for seat, (name, kind) in enumerate(history.setup.players)
        if kind == "human" and here in (None, name)
        for reason, occasion in _occasions(head, move, seat)
        if delivered.get((name, reason)) != occasion
    ]


def _occasions(head: Recorder, move: Move | None, seat: int) -> Iterator[tuple[str, str]]:
    history = head.history
    if move is None:
        yield "over", str(history.last_digest().seq)
    elif seat in head.state.awaiting():
        handed = last_handed(history, head.state.seats[seat])
        got = max(move.given.seq, handed.seq if handed else 0)
        yield "move", str(got)
        if move.due and reminder_time(head, move.due) <= clock.now() < move.due:
            yield "reminder", f"{got} {move.due}"


def reminder_time(head: Recorder, due: int) -> int:
    return due - (head.history.setup.hosting.deadline or 0) // WARNING_SHARE


@contextmanager
def sole_sender(path: Path) -> Iterator[bool]:
    """Whether no other run is sending a game's notices. None then can, until the block ends.

    The game's own lock would keep players waiting for the notifier. This one too ends with a kill.
    """
    import fcntl

    game = Path(os.path.realpath(path))
    lock = game.with_name(f".empire-{game.stat().st_ino}.lock")
    try:
        descriptor = os.open(lock, os.O_RDONLY | os.O_CREAT | os.O_NOFOLLOW, 0o666)
    except OSError as error:
        raise BadInput(
            "read-only",
            f"Cannot write beside {path}: {error.strerror}. Make its folder writable, so that "
            "its notices can be recorded.",
        ) from None
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            is_ours = os.path.samestat(os.fstat(descriptor), lock.stat())
        except (BlockingIOError, FileNotFoundError):  # another run has it, or has just had it
            is_ours = False
        try:
            yield is_ours
        finally:
            if is_ours:
                lock.unlink(missing_ok=True)
    finally:
        os.close(descriptor)
