"""Refolding a log from its first event, and checking all that it claims."""

from collections.abc import Callable

import orjson

from ._core import BOOKKEEPING, State, digest, fold_event, link
from .errors import BadInput, DamagedGame, OrderRefused
from .history import History, digest_data
from .log import Event, Log
from .shapes import AuditReport
from .table import canonical, snapshot_is_worthwhile
from .undo import REWINDS, plan_redo, plan_undo

# Called now and then with how much is done, of how much.
Progress = Callable[[int, int], None]


def audit(
    log: Log,
    head: str | None = None,
    progress: Progress | None = None,
    keep_snapshots: bool = False,
) -> AuditReport:
    """`head` is a hash that must be in the log. Keeping snapshots needs a transaction."""
    auditor = _Auditor(log, keep_snapshots)
    fault = None
    found = head is None
    try:
        events = log.length()
        for event in log.between(1, events):
            auditor.check(event)
            found = found or event.hash == head
            if progress and event.kind == "digest":
                progress(event.seq, events)
        if auditor.seq == 0:
            fault = "the first event is missing"
        elif not found:
            fault = "the log does not contain that head, so it was cut short or rewritten"
    except DamagedGame as damage:
        fault = damage.fault
    except BadInput as error:
        if error.code != "bad-file":
            raise
        fault = "the file cannot be read from here on"
    report = AuditReport(
        ok=fault is None,
        events=auditor.seq,
        head=auditor.hash or None,
        digest=None if fault else digest(auditor.state.save()),
        undos=auditor.undos,
    )
    if fault:
        report["first_bad"] = auditor.seq + 1
        report["error"] = {
            "code": "audit-failed",
            "message": f"The audit failed at event {auditor.seq + 1}: {fault}. "
            "Trust nothing from there on; get the game again from a copy.",
        }
    return report


class _Auditor:
    history: History
    state: State

    def __init__(self, log: Log, keep_snapshots: bool) -> None:
        self.log, self.keep_snapshots = log, keep_snapshots
        self.seq, self.hash = 0, ""  # of the last good event
        self.undos = self.snapshot_seq = 0

    def check(self, event: Event) -> None:
        seq, turn, seat, kind, data, hash = event[:6]
        if seq != self.seq + 1:
            raise DamagedGame(self.seq + 1, "an event is missing")
        if hash != link(self.hash, seq, turn, seat, kind, data):
            raise DamagedGame(seq, "an event does not match its hash")
        if seq == 1:
            self.history = History(self.log)
            self.state = self.history.first_state()
        elif self.state.digest_due != (kind == "digest"):
            raise DamagedGame(seq, "a digest is missing or out of place")
        elif kind in BOOKKEEPING:
            self._check_bookkeeping(event)
        else:
            fold_event(self.state, event)
        self.seq, self.hash = seq, hash

    def _check_bookkeeping(self, event: Event) -> None:
        state = self.state
        writers = {
            "start": (),
            "digest": (None,),
            "memo": [state.seats[seat] for seat in state.awaiting()],
        }.get(event.kind, state.seats)
        if event.turn != state.turn or event.seat not in writers:
            raise DamagedGame(event.seq, f"the {event.kind} is out of place")
        try:
            data = orjson.loads(event.data)
            if not isinstance(data, dict):
                raise TypeError("an event's data is an object")
            if event.kind == "digest":
                self._check_digest(event)
            elif event.kind == "say":
                fold_event(state, event)
            elif event.kind in REWINDS:
                self._check_rewind(event, data)
        except OrderRefused as refusal:
            raise DamagedGame(
                event.seq, f"the {event.kind} is not allowed ({refusal.code})"
            ) from refusal
        except (LookupError, OverflowError, TypeError, ValueError) as error:
            raise DamagedGame(event.seq, f"the {event.kind} is malformed") from error

    def _check_digest(self, event: Event) -> None:
        snapshot = self.state.save()
        if event.data != digest_data(snapshot):
            raise DamagedGame(event.seq, "the state does not match its digest")
        self.state.digest_due = False
        if self.keep_snapshots and snapshot_is_worthwhile(snapshot, event.seq - self.snapshot_seq):
            self.log.keep_snapshot(event.seq, snapshot)
            self.snapshot_seq = event.seq

    def _check_rewind(self, event: Event, data: dict[str, list[list[int]]]) -> None:
        history, seat = self.history, str(event.seat)
        history.advance(event.seq - 1)
        if event.kind == "redo":
            expected = canonical({"undo": plan_redo(history, seat)})
        else:
            first = data["events"][0][0]
            [order] = history.events(first, first)
            if order.seat != seat:
                raise DamagedGame(event.seq, "the undo does not begin at the seat's own order")
            expected = canonical({"events": plan_undo(history, seat, first)})
            self.undos += 1
        if event.data != expected:
            raise DamagedGame(event.seq, f"the {event.kind} names the wrong events")
        history.advance(event.seq)
        # Any snapshot that this uses matches a digest that has just been proved.
        self.state = history.state_at(event.seq)
