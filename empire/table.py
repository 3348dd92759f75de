"""The game in play: the state at the head of the log, and the only way to extend it."""

import time

import orjson

from ._core import State, digest, fold, link
from .history import History
from .log import Event, Log
from .ruleset import Json, Setup, Step
from .start import start_data

NOBODY = -1

# A snapshot is kept once this many events, and one for every so many of its bytes, have passed.
# That bounds both the fold behind a command and the snapshots' share of the file.
SNAPSHOT_EVENTS = 200
SNAPSHOT_BYTES_PER_EVENT = 30


def canonical(data: Json) -> str:
    return orjson.dumps(data, option=orjson.OPT_SORT_KEYS).decode()


def snapshot_is_worthwhile(snapshot: bytes, events: int) -> bool:
    return events >= max(SNAPSHOT_EVENTS, len(snapshot) // SNAPSHOT_BYTES_PER_EVENT)


def write_start(log: Log, setup: Setup) -> "Table":
    data = canonical(start_data(setup))
    hash = link("", 1, 1, None, "start", data)
    start = Event(1, 1, None, "start", data, hash, 1, int(time.time()))
    with log.writing():
        log.append([start])
        table = Table(History(log), start)
        table.catch_up()
        table.flush()
    return table


class Table:
    def __init__(self, history: History, head: Event) -> None:
        history.advance(head.seq)
        self.history = history
        self.seq, self.hash = head.seq, head.hash
        self.state: State
        self.state, self._snapshot_seq = history.nearest_snapshot(head.seq)
        fold(self.state, history.events(self._snapshot_seq + 1))
        self.state.reports = []
        self.pending: list[tuple[object, ...]] = []
        self.begin_command()

    def begin_command(self) -> None:
        """What is written from here on is undone together."""
        self._command, self._time = self.seq + 1, int(time.time())

    def take(self, seat: int, step: Step) -> list[tuple[int, Json]]:
        """Play and log a step, or raise OrderRefused. Gives the reports that came of it."""
        state = self.state
        reports: list[tuple[int, Json]] = []
        state.reports = reports
        turn = state.turn
        if step.kind != "memo":
            state.play(seat, *step)
        self.write(turn, state.seats[seat], *step)
        self.catch_up()
        return reports

    def catch_up(self) -> None:
        """Write what follows by itself: a digest when a turn begins, and the rules' own steps."""
        state = self.state
        while True:
            if state.digest_due:
                self._write_digest()
            due = state.due()
            if due is None:
                return
            turn = state.turn
            state.play(NOBODY, *due)
            self.write(turn, None, *due)

    def _write_digest(self) -> None:
        snapshot = self.state.save()
        self.write(self.state.turn, None, "digest", {"state": digest(snapshot)})
        self.state.digest_due = False
        if snapshot_is_worthwhile(snapshot, self.seq - self._snapshot_seq):
            self.history.log.keep_snapshot(self.seq, snapshot)
            self._snapshot_seq = self.seq

    def write(self, turn: int, seat: str | None, kind: str, data: Json) -> None:
        text = canonical(data)
        self.seq += 1
        self.hash = link(self.hash, self.seq, turn, seat, kind, text)
        self.pending.append(
            (self.seq, turn, seat, kind, text, self.hash, self._command, self._time)
        )

    def flush(self) -> None:
        if self.pending:
            self.history.log.append(self.pending)
            self.pending = []
            self.history.advance(self.seq)
