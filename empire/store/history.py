"""The game as it now stands in the log: every event but those taken back."""

from bisect import bisect_right
from collections.abc import Iterator

import orjson

from .._core import State, digest, fold
from ..errors import MALFORMED, BadInput, DamagedGame
from ..play.start import read_start
from .log import Event, Log

Span = tuple[int, int]  # the first and last seq of a run of events


def digest_fields(snapshot: bytes) -> dict[str, str]:
    return {"state": digest(snapshot)}


def digest_data(snapshot: bytes) -> str:
    return orjson.dumps(digest_fields(snapshot)).decode()


class History:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.ruleset, self.setup, first = read_start(log.first())
        self._first: State | None = first
        self.head = 1
        self.undone: dict[int, list[Span]] = {}  # by the seq of each undo that still holds
        self._gaps: list[Span] = []

    def advance(self, head: int) -> None:
        """Take in the rows up to `head`."""
        rewinds = self.log.rewinds(self.head + 1, head)
        for event in rewinds:
            try:
                data = orjson.loads(event.data)
                if event.kind == "redo":
                    del self.undone[data["undo"]]
                else:
                    spans = [(int(first), int(last)) for first, last in data["events"]]
                    if not spans or not all(1 < a <= b < event.seq for a, b in spans):
                        raise ValueError("an undo takes back earlier events")
                    self.undone[event.seq] = spans
            except MALFORMED as error:
                raise DamagedGame(event.seq, f"the {event.kind} is malformed") from error
        if rewinds:
            self._gaps = sorted(span for spans in self.undone.values() for span in spans)
        self.head = head

    def stands(self, seq: int) -> bool:
        before = bisect_right(self._gaps, seq, key=lambda gap: gap[0])
        return seq <= self.head and (before == 0 or self._gaps[before - 1][1] < seq)

    def events(self, first: int, last: int | None = None) -> Iterator[Event]:
        last = self.head if last is None else last
        for gap_first, gap_last in self._gaps:
            if gap_first <= last and gap_last >= first:
                if first < gap_first:
                    yield from self.log.between(first, gap_first - 1)
                first = gap_last + 1
        yield from self.log.between(first, last)

    def backward(self, seat: str, kind: str = "", last: int | None = None) -> Iterator[Event]:
        """A seat's events that stand, newest first."""
        for event in self.log.backward(self.head if last is None else last, seat, kind):
            if self.stands(event.seq):
                yield event

    def turn_start(self, turn: int) -> int:
        """The seq of the digest with which a turn began."""
        for event in self.log.digests(turn) if 0 < turn <= self.head else ():
            if self.stands(event.seq):
                return event.seq
        raise BadInput(
            "no-such-turn", f"The game has no turn {turn}. `empire status` shows how far it is."
        )

    def state_at(self, seq: int) -> State:
        state, base = self.nearest_snapshot(seq)
        fold(state, self.events(base + 1, seq))
        return state

    def nearest_snapshot(self, seq: int) -> tuple[State, int]:
        """The latest state up to `seq` that needs no folding, and the seq that it follows."""
        for base, snapshot, logged in self.log.snapshots(seq):
            if self.stands(base) and type(snapshot) is bytes and digest_data(snapshot) == logged:
                state = self.first_state()
                try:
                    state.load(snapshot)
                except ValueError:
                    continue
                return state, base
        return self.first_state(), 1

    def first_state(self) -> State:
        # The state that proved the first event sound serves once; most commands need no other.
        state, self._first = self._first, None
        return self.ruleset.begin(self.setup) if state is None else state
