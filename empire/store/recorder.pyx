"""The head of the log. It listens to a Play, and is the only way to extend the log."""

from .._core cimport State, canonical, fold_event, link
from ..play.turns cimport Listener

from .._core import fold
from ..play.turns import Play
from . import clock, news, press
from .history import History, digest_data
from .rows import Event
from .start import start_data

# A snapshot is kept once this many events, and one for every so many of its bytes, have passed.
# That bounds both the fold behind a command and the snapshots' share of the file.
SNAPSHOT_EVENTS = 200
SNAPSHOT_BYTES_PER_EVENT = 30

cdef enum:
    MOST_PENDING = 8000  # values, so that a huge batch is never all in memory


def snapshot_is_worthwhile(snapshot, events):
    return events >= max(SNAPSHOT_EVENTS, len(snapshot) // SNAPSHOT_BYTES_PER_EVENT)


def write_start(log, setup):
    """Begin an empty log, inside a transaction."""
    data = canonical(start_data(setup))
    start = Event(1, 1, None, "start", data, link("", 1, 1, None, "start", data), 1, clock.now())
    log.append([start])
    recorder = Recorder(History(log), start)
    recorder.new_play().catch_up()
    recorder.flush()
    return recorder


cdef class Recorder(Listener):
    cdef readonly object history
    cdef readonly State state
    cdef readonly object seq   # of the last event, whether or not it has been flushed
    cdef readonly str hash
    cdef readonly object last_time
    cdef list pending          # the fields of one event after another
    cdef object snapshot_seq, command, time

    def __cinit__(self, history, head):
        history.advance(head.seq)
        self.history = history
        self.seq, self.hash, self.last_time = head.seq, head.hash, head.time
        self.state, self.snapshot_seq = history.nearest_snapshot(head.seq)
        fold(self.state, history.bare_steps(self.snapshot_seq + 1))
        self.pending = []
        self.begin_command()

    def new_play(self):
        return Play(self.history.ruleset, self.history.setup, self.state, self)

    cpdef begin_command(self):
        self.command, self.time = self.seq + 1, clock.now()
        if self.history.setup.hosting.deadline:  # a clock that is set back must not shorten one
            self.time = max(self.time, self.last_time)

    cdef hear(self, int turn, str seat, str kind, str data):
        self.seq += 1
        self.last_time = self.time
        self.hash = link(self.hash, self.seq, turn, seat, kind, data)
        self.pending.extend((self.seq, turn, seat, kind, data, self.hash, self.command, self.time))
        if len(self.pending) >= MOST_PENDING:
            self.flush()

    cdef turn_begins(self):
        snapshot = self.state.save()
        self.hear(self.state.turn, None, "digest", digest_data(snapshot))
        if snapshot_is_worthwhile(snapshot, self.seq - self.snapshot_seq):
            self.history.log.keep_snapshot(self.seq, snapshot)
            self.snapshot_seq = self.seq

    def last_memo(self, int seat):
        self.flush()
        return self.history.last_memo(self.state.seats[seat])

    def reports_since_played(self, int seat):
        self.flush()
        return news.reports_since_played(self.history, seat)

    def recent_press(self, int since):
        self.flush()
        return press.recent_press(self.history, since)

    def write(self, int seat, str kind, dict data):
        """Log an event that the rules never see: an undo, a redo and the like."""
        self.hear(self.state.turn, self.state.seats[seat], kind, canonical(data))

    def enact(self, dict act):
        """Log an act of the host as a command of its own, and give the reports that come of it."""
        data = canonical(act)
        self.begin_command()
        if act["act"] == "deadline":  # which so mends what a clock that ran ahead has done
            self.time = clock.now()
        self.hear(self.state.turn, None, "host", data)
        self.state.reports = reports = []
        fold_event(self.state, (self.seq, self.state.turn, None, "host", data))
        self.new_play().catch_up()
        self.flush()
        return reports

    cpdef flush(self):
        if self.pending:
            self.history.log.append_values(self.pending)
            self.pending = []
            self.history.advance(self.seq)
