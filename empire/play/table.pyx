"""The game in play: the state at the head of the log, and the only way to extend it.

It is compiled because a computer's turn is mostly hundreds of steps through here.
"""

from time import time

from .._core cimport NOBODY, State, TypedStep, canonical, link

from .._core import fold
from ..store.history import History, digest_fields
from ..store.log import Event
from .start import start_data

# A snapshot is kept once this many events, and one for every so many of its bytes, have passed.
# That bounds both the fold behind a command and the snapshots' share of the file.
SNAPSHOT_EVENTS = 200
SNAPSHOT_BYTES_PER_EVENT = 30


def snapshot_is_worthwhile(snapshot, events):
    return events >= max(SNAPSHOT_EVENTS, len(snapshot) // SNAPSHOT_BYTES_PER_EVENT)


def write_start(log, setup):
    data = canonical(start_data(setup))
    start = Event(1, 1, None, "start", data, link("", 1, 1, None, "start", data), 1, int(time()))
    with log.writing():
        log.append([start])
        table = Table(History(log), start)
        table.catch_up()
        table.flush()
    return table


cdef class Table:
    cdef readonly object history
    cdef readonly State state
    cdef readonly object seq   # of the last event, whether or not it has been flushed
    cdef readonly str hash
    cdef list pending
    cdef object snapshot_seq, command, time

    def __cinit__(self, history, head):
        history.advance(head.seq)
        self.history = history
        self.seq, self.hash = head.seq, head.hash
        self.state, self.snapshot_seq = history.nearest_snapshot(head.seq)
        fold(self.state, history.events(self.snapshot_seq + 1))
        self.pending = []
        self.begin_command()

    def begin_command(self):
        """What is written from here on is undone together."""
        self.command, self.time = self.seq + 1, int(time())

    def take(self, int seat, step):
        """Play and log a step, or raise OrderRefused. Gives the reports that came of it."""
        self.state.reports = reports = []
        self.play(seat, step[0], step[1])
        return reports

    def take_turn(self, int seat, steps, str by, list reports):
        """Take steps that are marked with who chose them, until the seat has finished.

        Gives the last memo among them. `reports` may be None, which saves making them.
        """
        cdef State state = self.state
        cdef int turn = state.turn
        cdef str kind
        cdef dict data, memo = None
        state.reports = reports
        for step in steps:
            if isinstance(step, TypedStep):
                state.play_typed(seat, step)
                self.write_text(turn, state.seats[seat], step.kind, (<TypedStep>step).logged(by))
                self.catch_up()
                if state.turn != turn or state.winners is not None or not state.awaits(seat):
                    return memo
                continue
            kind, data = step[0], step[1]
            if kind == "memo":
                memo = data  # logged just before the end, where the next run will look for it
                continue
            if kind == "end" and memo is not None:
                self.write(turn, state.seats[seat], "memo", memo)
            if "by" not in data:
                data = data.copy()
                data["by"] = by
            self.play(seat, kind, data)
            if state.turn != turn or state.winners is not None or not state.awaits(seat):
                return memo
        raise RuntimeError(f"the {by} player did not end its turn")

    cdef play(self, int seat, str kind, dict data):
        cdef int turn = self.state.turn
        self.state.play(seat, kind, data)
        self.write(turn, self.state.seats[seat], kind, data)
        self.catch_up()

    cpdef catch_up(self):
        """Write what follows by itself: a digest when a turn begins, and the rules' own steps."""
        cdef State state = self.state
        cdef int turn
        while True:
            if state.digest_due:
                self.write_digest()
            due = state.due()
            if due is None:
                return
            turn = state.turn
            state.play(NOBODY, due[0], due[1])
            self.write(turn, None, due[0], due[1])

    cdef write_digest(self):
        snapshot = self.state.save()
        self.write(self.state.turn, None, "digest", digest_fields(snapshot))
        self.state.digest_due = False
        if snapshot_is_worthwhile(snapshot, self.seq - self.snapshot_seq):
            self.history.log.keep_snapshot(self.seq, snapshot)
            self.snapshot_seq = self.seq

    cpdef write(self, turn, str seat, str kind, dict data):
        self.write_text(turn, seat, kind, canonical(data))

    cdef write_text(self, turn, str seat, str kind, str text):
        self.seq += 1
        self.hash = link(self.hash, self.seq, turn, seat, kind, text)
        self.pending.append((self.seq, turn, seat, kind, text, self.hash, self.command, self.time))

    def flush(self):
        if self.pending:
            self.history.log.append(self.pending)
            self.pending = []
            self.history.advance(self.seq)
