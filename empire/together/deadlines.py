"""When the awaited seats got the move, when it is due, and what becomes of those who miss it.

All of it is worked out from the times of events, so nothing here is state that could go stale.
"""

from typing import NamedTuple

from .._core import BOOKKEEPING, REFEREE
from ..errors import BadInput
from ..play.computers import close_turn
from ..ruleset import LEVELS, Json
from ..store import clock
from ..store.history import History, data_of
from ..store.recorder import Recorder
from ..store.rows import Event
from ..store.table import StoredTable

STAND_IN = "standard"  # takes the seat of whoever has lapsed too often
CLOCK_SLACK = 60  # seconds by which a clock may be set back unremarked


class Move(NamedTuple):
    """The move that a game is waiting for."""

    given: Event  # with which the awaited seats got it
    due: int | None  # None with no deadline, or while the clock is paused


def awaited_move(head: Recorder) -> Move | None:
    """None once the game is over."""
    history, state = head.history, head.state
    if state.winners is not None:
        return None
    awaited = [state.seats[seat] for seat in state.awaiting()]
    given = _giving(history, awaited)
    hosting = history.setup.hosting
    if hosting.deadline is None or hosting.paused:
        return Move(given, None)
    # One clock serves all who move at once, so it must not matter who is still awaited.
    movers = state.seats if history.ruleset.sealed else awaited
    return Move(given, _due(history, given, hosting.deadline, list(movers)))


def _giving(history: History, awaited: list[str]) -> Event:
    """The start of the turn or the end of the last move, or an undo or redo that crossed it."""
    log = history.log
    written = log.backward(1, history.head, kind="digest" if history.ruleset.sealed else "")
    passing = (each for each in written if _passes_the_move(each, awaited))
    given = next(passing, None) or log.event(1)
    for rewind in reversed(log.rewinds(given.seq + 1, history.head)):
        undo = log.event(data_of(rewind)["undo"]) if rewind.kind == "redo" else rewind
        if data_of(undo)["events"][0][0] <= given.seq:
            return rewind
    return given


def _passes_the_move(event: Event, awaited: list[str]) -> bool:
    if event.seat is None or event.kind in BOOKKEEPING:
        return event.kind == "digest"
    return event.seat not in awaited or event.kind == "end" or _is_lapse(event)


def _is_lapse(event: Event) -> bool:
    return event.kind not in BOOKKEEPING and data_of(event).get("by") == REFEREE


def _due(history: History, given: Event, length: int, movers: list[str]) -> int:
    """To set a length starts the clock afresh, so no length but the present one matters."""
    due = given.time + length
    paused_at = given.time if history.setup_at(given.seq).hosting.paused else None
    for event, act, _ in history.acts(given.seq):
        if act["act"] == "deadline":
            due, paused_at = event.time + length, None
        elif act["act"] == "seat" and act["to"] not in LEVELS and act["player"] in movers:
            due = max(due, (event.time if paused_at is None else paused_at) + length)
        elif act["act"] == "extend":
            due = max(due, event.time if paused_at is None else paused_at) + act["seconds"]
        elif act["act"] == "pause" and paused_at is None:
            paused_at = event.time
        elif act["act"] == "resume" and paused_at is not None:
            due, paused_at = due + max(0, event.time - paused_at), None
    return due


def due_in_utc(move: Move | None) -> str | None:
    return None if move is None or move.due is None else clock.in_utc(move.due)


def is_overdue(head: Recorder) -> bool:
    move = awaited_move(head) if head.history.setup.hosting.deadline else None
    if move is None or move.due is None:
        return False
    now, name = clock.now(), head.history.log.name
    if now < head.last_time - CLOCK_SLACK:
        raise BadInput(
            "clock-behind",
            f"The clock says {clock.in_utc(now)}, and {name} was last written at "
            f"{clock.in_utc(head.last_time)}, so no deadline is enforced. Set the clock right. "
            "If it was wrong before, start afresh with `empire host deadline DURATION`.",
        )
    return now >= move.due


def advance(
    table: StoredTable, if_turn: int | None, if_awaiting: int | None, if_due: bool
) -> list[str]:
    """End the turn of every seat that is awaited, and give those seats."""
    with table.writing() as play:
        head = table.recorder()
        if not play.is_at(if_turn) or if_awaiting not in (None, *play.state.awaiting()):
            return []
        if if_due and not is_overdue(head):
            return []
        table.require_move(None)
        late = close_turn(play)
        head.flush()
        for seat in late:
            if act := _replacement(head, seat):
                table.enact(act)
    return [play.state.seats[seat] for seat in late]


def _replacement(head: Recorder, seat: int) -> Json | None:
    history, state = head.history, head.state
    (name, kind), limit = history.setup.players[seat], history.setup.hosting.lapses
    if limit is None or kind in LEVELS or state.winners is not None or not state.in_play(seat):
        return None
    handed, lapses = last_handed(history, name), set()
    for event in history.backward(name):
        is_lapse = _is_lapse(event)
        if (handed and event.seq < handed.seq) or (event.kind == "end" and not is_lapse):
            break
        if is_lapse and _had_orders_in(history, seat, event):
            break
        if is_lapse:
            lapses.add(event.command)
        if len(lapses) == limit:
            return {"act": "seat", "player": name, "to": STAND_IN, "missed": limit}
    return None


def _had_orders_in(history: History, seat: int, lapse: Event) -> bool:
    """To send sealed orders and talk on until the deadline is not to be absent.

    Only those that were judged count, since all seats have then seen them.
    """
    ruleset = history.ruleset
    if not ruleset.sealed:
        return False
    return bool(ruleset.view(ruleset.knowledge(history.state_at(lapse.seq - 1), seat))["orders"])


def last_handed(history: History, seat: str) -> Event | None:
    """The act that gave a seat to whoever now holds it."""
    handings = (act.event for act in reversed(history.acts()) if act.data.get("player") == seat)
    return next(handings, None)
