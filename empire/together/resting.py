"""A note that a game needs no tending until it moves on or a time comes. It spares a run the fold.

It is kept among the notices, so that to forget those forgets it too.
"""

from ..errors import MALFORMED
from ..ruleset import LEVELS
from ..store import clock
from ..store.log import Log
from ..store.recorder import Recorder
from ..store.table import StoredTable
from .deadlines import awaited_move
from .notices import owed, reminder_time

_KEY = "", "rest"  # in place of a seat and a reason


def is_resting(log: Log) -> bool:
    try:
        hash, until = log.notices().get(_KEY, "").split()
        head = log.head()
        return head is not None and head.hash == hash and head.time <= clock.now() < int(until)
    except MALFORMED:  # there is none, or it comes from another hand
        return False


def let_rest(table: StoredTable) -> None:
    now, head = clock.now(), table.recorder()  # the time first, so that no reminder falls between
    if awaits_a_computer(head) or owed(head, table.log.name):
        return
    move, until = awaited_move(head), clock.LAST_SECOND
    if move and move.due:
        reminder = reminder_time(head, move.due)
        until = reminder if now < reminder else move.due
    with table.log.writing():
        table.log.keep_notices(table.log.notices() | {_KEY: f"{head.hash} {until}"})


def awaits_a_computer(head: Recorder) -> bool:
    return any(head.history.setup.players[seat].kind in LEVELS for seat in head.state.awaiting())
