"""Refolding a log from its first event, and checking all that it claims."""

import sys

import orjson

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DecodeUTF8
from libc.string cimport memchr, memcmp, memcpy

from .._core cimport State, canonical, fold_event, fold_step, hash_of, link

from .._core import BOOKKEEPING, digest, fold
from ..errors import MALFORMED, BadInput, DamagedGame, OrderRefused
from ..play.acts import AFTER_THE_END
from ..play.messages import require_press
from ..play.views import worded
from .history import History, digest_data
from .log import COLUMN_SEPARATORS, PAGE_ROWS
from .rows import Event
from ..shapes import AuditReport
from .recorder import snapshot_is_worthwhile
from .undo import REWINDS, plan_redo, plan_undo

include "columns.pxi"

cdef enum:
    CHECKED_COLUMNS = 7  # all but the time


def audit(log, head=None, progress=None, keep_snapshots=False):
    """`head` is a hash that must be in the log. Keeping snapshots needs a transaction."""
    cdef Auditor auditor = Auditor(log, keep_snapshots)
    fault = None
    try:
        found = auditor.check_all(head, progress)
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
    if auditor.acts:
        report["host"] = auditor.acts
    if fault:
        report["first_bad"] = auditor.seq + 1
        advice = (
            f"The last good event is {auditor.seq}: `empire fork NEW` saves the game up to there."
            if auditor.seq else "Get the game again from a copy."
        )
        report["error"] = {
            "code": "audit-failed",
            "message": f"The audit failed at event {auditor.seq + 1}: {fault}. {advice}",
        }
    return report


def audit_after(log, trusted):
    """Check the mailed events that follow the first `trusted`, or raise DamagedGame.

    It keeps snapshots, so it needs a transaction.
    """
    cdef Auditor auditor = Auditor(log, True)
    if trusted:  # before its first mailing, a game may have had free undo
        auditor.mailed = True
        history = auditor.history = History(log, checkpoints=True)
        history.advance(trusted)
        auditor.state, auditor.snapshot_seq = history.nearest_snapshot(trusted)
        fold(auditor.state, history.steps(auditor.snapshot_seq + 1))
        last = next(log.between(trusted, trusted))
        auditor.seq, auditor.hash, auditor.command = trusted, last.hash, last.command
    auditor.check_all(None, None)
    return auditor.history


@cython.final
cdef class Auditor:
    cdef object log, history
    cdef State state
    cdef bint keep_snapshots, mailed
    cdef long long seq  # of the last good event
    cdef str hash
    cdef object undos, snapshot_seq
    cdef list acts  # the host's, as news
    cdef object command, commander  # of the last good event, and the seat that gave it if any did

    def __cinit__(self, log, keep_snapshots):
        self.log, self.keep_snapshots = log, keep_snapshots
        self.hash, self.acts = "", []
        self.undos = self.snapshot_seq = 0

    cdef bint check_all(self, str head, progress) except -1:
        """Whether the head, if there is one, was met."""
        cdef bint found = head is None
        cdef Page usual
        cdef list page
        cdef tuple row
        cdef int linked
        try:
            events, damage = self.log.length(), None
        except BadInput as error:  # its end is lost, so read as far as it goes
            events, damage = sys.maxsize, error
        while self.seq < events:
            usual = linked_page(self.log, self.seq, self.hash, min(PAGE_ROWS, events - self.seq))
            if usual is None:
                break
            self.check_page(usual)
            found = found or head in usual.hash.text and head in usual.hash.text.split(",")
            if progress and not damage:
                progress(self.seq, events)
        for page in self.log.pages(self.seq + 1, events, CHECKED_COLUMNS):
            linked = self.count_linked(page)
            for row in page[:linked]:
                self.check(row[1], row[2], row[3], row[4], row[6])
                self.hash = row[5]
                found = found or self.hash == head
            if linked < len(page):
                missing = page[linked][0] != self.seq + 1
                fault = "an event is missing" if missing else "an event does not match its hash"
                raise DamagedGame(self.seq + 1, fault)
            if progress and not damage:
                progress(self.seq, events)
        if damage:
            raise damage
        return found

    cdef check_page(self, Page page):
        cdef long long first = self.seq
        cdef int row
        turn = seat = kind = command = None
        try:
            for row in range(page.rows):  # most repeat the row before, but for their data
                if page.turn.changes(row):
                    turn = page.turn.number(row)
                if page.seat.changes(row):
                    seat = sys.intern(page.seat.word(row)) or None
                if page.kind.changes(row):
                    kind = sys.intern(page.kind.word(row))
                if page.command.changes(row):
                    command = page.command.number(row)
                self.check(turn, seat, kind, page.data.word(row), command)
        finally:
            if self.seq > first:
                self.hash = page.hash.word(self.seq - first - 1)

    cdef int count_linked(self, list page) except -1:
        """How many rows go on from the last good one. A pass of its own keeps each in the cache."""
        cdef str hash = self.hash
        cdef tuple row
        cdef long long seq = self.seq
        for row in page:
            hash = link(hash, row[0], row[1], row[2], row[3], row[4])
            if hash != row[5] or type(row[0]) is not int or <long long>row[0] != seq + 1:
                break
            seq += 1
        return seq - self.seq

    cdef check(self, turn, seat, kind, data, command):
        """Take the next event, whose hash is good."""
        cdef long long seq = self.seq + 1
        if seq == 1:
            self.history = History(self.log, checkpoints=True)
            self.state = self.history.first_state()
        elif not self.state.digest_due and kind not in BOOKKEEPING:
            fold_step(self.state, seq, turn, seat, kind, data)
        elif self.state.digest_due != (kind == "digest"):
            raise DamagedGame(seq, "a digest is missing or out of place")
        else:
            self.check_bookkeeping(Event(seq, turn, seat, kind, data, None, command, None))
        if command is not self.command or seat is not self.commander:
            self.check_command(seq, seat, command)
        self.seq = seq

    cdef check_command(self, seq, seat, command):
        if command == seq:
            self.command, self.commander = command, seat
        elif command != self.command or not self.is_commander(seat):
            raise DamagedGame(seq, "an event is not part of the command that it names")

    cdef bint is_commander(self, seat) except -1:
        """No hash covers `command`, which undo reads. But one is unbroken, and one seat's."""
        if self.commander is None:
            self.commander = seat
        return seat is None or seat == self.commander

    cdef check_bookkeeping(self, event):
        state = self.state
        writers = {
            "start": (),
            "digest": (None,),
            "host": (None,),
            "memo": [state.seats[seat] for seat in state.awaiting()],
        }.get(event.kind, state.seats)
        if event.turn != state.turn or event.seat not in writers:
            raise DamagedGame(event.seq, f"the {event.kind} is out of place")
        try:
            data = orjson.loads(event.data)
            if not isinstance(data, dict):
                raise TypeError("an event's data is an object")
            if event.kind == "digest":
                self.check_digest(event)
            elif event.kind == "say":
                fold_event(state, event)
                require_press(self.history.setup, event.seat, data["to"])
            elif event.kind == "host":
                self.check_act(event, data)
            elif event.kind in REWINDS:
                self.check_rewind(event, data)
        except OrderRefused as refusal:
            raise DamagedGame(
                event.seq, f"the {event.kind} is not allowed ({refusal.code})"
            ) from refusal
        except MALFORMED as error:
            raise DamagedGame(event.seq, f"the {event.kind} is malformed") from error

    cdef check_digest(self, event):
        snapshot = self.state.save()
        if event.data != digest_data(snapshot):
            raise DamagedGame(event.seq, "the state does not match its digest")
        self.state.digest_due = False
        if self.keep_snapshots and snapshot_is_worthwhile(snapshot, event.seq - self.snapshot_seq):
            self.log.keep_snapshot(event.seq, snapshot)
            self.snapshot_seq = event.seq

    cdef check_act(self, event, act):
        state, history = self.state, self.history
        history.advance(event.seq)  # which checks its form
        is_late = state.winners is not None and act["act"] not in AFTER_THE_END
        if is_late or event.command != event.seq or not history.acts(event.seq):
            raise DamagedGame(event.seq, "the host's act is out of place")
        if not all([state.in_play(state.seats.index(name)) for name in act.get("winners", ())]):
            raise DamagedGame(event.seq, "a seat that is out is declared a winner")
        fold_event(state, event)
        self.acts += worded(history.setup, [act | {"kind": "host", "turn": event.turn}])

    cdef check_rewind(self, event, data):
        history, seat = self.history, str(event.seat)
        if event.command != event.seq:
            raise DamagedGame(event.seq, f"the {event.kind} is not a command of its own")
        history.advance(event.seq - 1)
        if event.kind == "redo":
            expected = canonical({"undo": plan_redo(history, seat)})
        else:
            first = data["events"][0][0]
            [order] = history.steps(first, first)
            if order.seat != seat:
                raise DamagedGame(event.seq, "the undo does not begin at the seat's own order")
            expected = canonical({"events": plan_undo(history, seat, first, self.mailed)})
            self.undos += 1
        if event.data != expected:
            raise DamagedGame(event.seq, f"the {event.kind} names the wrong events")
        history.advance(event.seq)
        # Any snapshot that this uses matches a digest that has just been proved.
        self.state = history.state_at(event.seq)
