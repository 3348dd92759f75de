"""What an undo or a redo may take back or restore. Playing and auditing both ask here."""

from collections.abc import Iterable
from heapq import merge

from .._core import fold_event
from ..errors import OrderRefused
from ..ruleset import Json
from .history import History
from .rows import Event
from .spans import Span

REWINDS = ("undo", "redo")
FINAL = ("say", "host")  # no undo takes these back, and they leave a redo open


def plan(history: History, seat: str, kind: str) -> tuple[Json, list[Span]]:
    """The data to log for a seat's undo or redo, and the events that it concerns."""
    if kind == "redo":
        undo = plan_redo(history, seat)
        return {"undo": undo}, history.undone[undo]
    first = last_command(history, seat)
    spans = plan_undo(history, seat, first, mailed=bool(history.log.correspondents()))
    return {"events": spans}, spans


def last_command(history: History, seat: str) -> int:
    """The seq at which the seat's last command that still stands began."""
    _require_undo(history)
    first = command = 0
    for event in history.backward(seat):
        if event.kind == "say":
            continue
        if command and event.command != command:
            break
        first, command = event.seq, event.command
    if not first:
        raise OrderRefused(
            "nothing-to-undo",
            f"{seat} has given no order to take back. A message cannot be undone.",
        )
    return first


def plan_undo(history: History, seat: str, first: int, mailed: bool) -> list[Span]:
    """The events to take back, so that the seat's orders from `first` on were never given."""
    _require_undo(history)
    events = (event for event in history.steps(first) if event.kind not in FINAL)
    if history.ruleset.sealed:
        listed = list(events)
        in_one_turn = all(event.kind != "digest" for event in listed)
        events = (event for event in listed if event.seat == seat or not in_one_turn)
    spans = _spans(event.seq for event in events)
    if mailed or history.setup.undo == "fair":  # by mail, a free undo would take back others' turns
        _require_fair(history, seat, first)
    return spans


def _require_undo(history: History) -> None:
    if history.setup.undo == "off":
        raise OrderRefused("undo-off", "This game was started with --undo off. Orders are final.")
    if any(act.data["act"] == "finish" for act in history.acts()):
        raise OrderRefused(
            "game-over",
            "The host has declared the result, which is final. "
            "`empire fork NEW --at TURN` makes a copy that plays on.",
        )


def _require_fair(history: History, seat: str, first: int) -> None:
    state = history.state_at(first - 1)
    state.exposed = None
    for event in history.steps(first):
        fold_event(state, event)
        if event.kind == "digest":
            state.expose("ended the turn")
        if state.exposed is not None:
            raise OrderRefused(
                "undo-unfair",
                f"{seat}'s last command {state.exposed}, and undo in this game is fair. "
                "The command stands: play on from here.",
            )


def _spans(seqs: Iterable[int]) -> list[Span]:
    spans: list[Span] = []
    for seq in seqs:
        if spans and spans[-1][1] == seq - 1:
            spans[-1] = (spans[-1][0], seq)
        else:
            spans.append((seq, seq))
    return spans


def plan_redo(history: History, seat: str) -> int:
    """The seq of the undo that a redo would cancel."""
    others_acted = False
    undos = (next(history.log.between(seq, seq)) for seq in reversed(history.undone))
    orders = (event for event in history.written_backward() if event.kind not in FINAL)
    for event in merge(undos, orders, reverse=True):
        if event.kind == "undo" and event.seat == seat:
            spans = history.undone[event.seq]
            if not others_acted or _fits_back(history, seat, list(events_in(history, spans))):
                return event.seq
        # Another seat's sealed orders must make no difference to this one.
        if not history.ruleset.sealed or event.seat in (seat, None):
            break
        others_acted = True
    raise OrderRefused(
        "nothing-to-redo", f"{seat} has nothing to redo: that works only straight after an undo."
    )


def _fits_back(history: History, seat: str, events: list[Event]) -> bool:
    """Whether sealed orders can be restored in their old places, before those given since."""
    state = history.state_at(history.head)
    if any((event.seat, event.turn) != (seat, state.turn) for event in events):
        return False
    # Were the last awaited seat's turn to end back there, the later orders would miss the turn.
    for event in events:
        fold_event(state, event)
    return not state.digest_due


def events_in(history: History, spans: list[Span]) -> Iterable[Event]:
    for span in spans:
        yield from history.log.between(*span)
