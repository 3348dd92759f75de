"""The game as it now stands in the log: every event but those taken back."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import orjson

from .._core import State, digest, fold
from ..errors import MALFORMED, BadInput, DamagedGame
from ..play.acts import amend
from ..ruleset import Json, Setup
from .log import Log
from .rows import Event
from .spans import Span, Spans
from .start import read_start

SHORT_FOLD = 32  # events, which cost about as much as to copy a state
MAX_CHECKPOINTS = 16


class Act(NamedTuple):
    """One of the host's. No undo takes it back."""

    event: Event
    data: Json
    setup: Setup  # as it leaves it


def digest_data(snapshot: bytes) -> str:
    return orjson.dumps({"state": digest(snapshot)}).decode()


def data_of(event: Event) -> Json:
    try:
        data = orjson.loads(event.data)
    except orjson.JSONDecodeError:
        return {}  # the audit names it; the fold never reads a row like this without complaint
    return data if isinstance(data, dict) else {}


class History:
    def __init__(self, log: Log, checkpoints: bool = False) -> None:
        """With `checkpoints` it keeps some states, for a reader that goes back again and again."""
        self.log = log
        self.ruleset, self.setup, self._first = read_start(log.first())
        self._first_setup = self.setup  # which follows the head
        self._acts: list[Act] = []
        self.head = 1
        self.last_rewind = 0  # the seq of the last undo or redo
        self.undone: dict[int, list[Span]] = {}  # by the seq of each undo that still holds
        self._rewinds = Spans()  # the undos and redos themselves
        self._taken_back = Spans()
        self._skipped = Spans()  # both: what a fold passes over
        self._checkpoints: list[tuple[State, int]] | None = [] if checkpoints else None

    def advance(self, head: int) -> None:
        """Take in the rows up to `head`."""
        for event in self.log.rewinds(self.head + 1, head):
            try:
                spans = self._rewind(event)
            except MALFORMED as error:
                raise DamagedGame(event.seq, f"the {event.kind} is malformed") from error
            for span in spans:
                self._taken_back.mark(span, event.kind == "undo")
                self._skipped.mark(span, event.kind == "undo")
            self._rewinds.mark((event.seq, event.seq), True)
            self._skipped.mark((event.seq, event.seq), True)
            self.last_rewind = event.seq
            while self._checkpoints and self._checkpoints[-1][1] >= min(spans)[0]:
                self._checkpoints.pop()
        self._take_in_acts(head)
        self.head, self.setup = head, self.setup_at(head)

    def _take_in_acts(self, head: int) -> None:
        known = max(self.head, self._acts[-1].event.seq if self._acts else 0)
        for event in self.log.acts(known + 1, head):
            act = data_of(event)
            try:
                self._acts.append(Act(event, act, amend(self.setup_at(event.seq), act)))
            except (BadInput, *MALFORMED) as error:
                raise DamagedGame(event.seq, "the host's act is malformed") from error

    def _rewind(self, event: Event) -> list[Span]:
        data = orjson.loads(event.data)
        if event.kind == "redo":
            return self.undone.pop(data["undo"])
        spans = [(int(first), int(last)) for first, last in data["events"]]
        if not spans or not all(1 < first <= last < event.seq for first, last in spans):
            raise ValueError("an undo takes back earlier events")
        self.undone[event.seq] = spans
        return spans

    # The host's acts

    def _count_acts(self, seq: int) -> int:
        return bisect_right(self._acts, seq, key=lambda act: act.event.seq)

    def acts(self, first: int = 1, last: int | None = None) -> list[Act]:
        stop = self._count_acts(self.head if last is None else last)
        return self._acts[self._count_acts(first - 1) : stop]

    def setup_at(self, seq: int) -> Setup:
        count = self._count_acts(seq)
        return self._acts[count - 1].setup if count else self._first_setup

    def all_acts(self) -> Sequence[Act]:
        """To the end of the log, wherever the head is."""
        self._take_in_acts(self.log.length())
        return self._acts

    # Events

    def stands(self, seq: int) -> bool:
        return seq <= self.head and seq not in self._taken_back

    def events(self, first: int) -> Iterator[Event]:
        """Those that stand, with the undos and redos."""
        for span in self._taken_back.outside(first, self.head):
            yield from self.log.between(*span)

    def steps(self, first: int, last: int | None = None) -> Iterator[Event]:
        """Those that stand, without the undos and redos."""
        for span in self._skipped.outside(first, self.head if last is None else last):
            yield from self.log.between(*span)

    def bare_steps(self, first: int) -> Iterator[tuple[Any, ...]]:
        """The same as plain tuples of the columns that a fold reads, for a long one."""
        for span in self._skipped.outside(first, self.head):
            for page in self.log.pages(*span, Event._fields.index("data") + 1):
                yield from page

    def backward(self, seat: str, kind: str = "", last: int | None = None) -> Iterator[Event]:
        """A seat's `steps`, newest first."""
        for span in self._skipped.outside_backward(self.head if last is None else last):
            yield from self.log.backward(*span, seat, kind)

    def written_backward(self) -> Iterator[Event]:
        """All but the undos and redos, whether or not they stand, newest first."""
        for span in self._rewinds.outside_backward(self.head):
            yield from self.log.backward(*span)

    def turn_start(self, turn: int) -> int:
        """The seq of the digest with which a turn began."""
        for event in self.log.digests(turn) if 0 < turn <= self.head else ():
            if self.stands(event.seq):
                return event.seq
        raise BadInput(
            "no-such-turn", f"The game has no turn {turn}. `empire status` shows how far it is."
        )

    def last_digest(self) -> Event:
        """That with which this turn began, or the game ended."""
        for event in self.backward("", "digest"):
            return event
        raise DamagedGame(2, "a digest is missing")

    def last_memo(self, seat: str) -> Json | None:
        """The memo that a seat logged just before its last `end`, if it did."""
        end = next(self.backward(seat, "end"), None)
        before = end and next(self.backward(seat, last=end.seq - 1), None)
        return data_of(before) if before and before.kind == "memo" else None

    # States

    def first_state(self) -> State:
        return self._first.copy()

    def state_at(self, seq: int) -> State:
        state, base = self.nearest_snapshot(seq)
        steps = self.steps(base + 1, seq)
        if self._checkpoints is not None:
            # One at each half of the way left makes a run of undos cost n log n, not n squared.
            left = sum(last + 1 - first for first, last in self._skipped.outside(base + 1, seq))
            self._keep(state, base)
            while left > SHORT_FOLD and (half := list(islice(steps, min(left // 2, 5000)))):
                fold(state, half)
                self._keep(state, half[-1].seq)
                left -= len(half)
        fold(state, steps)
        return state

    def _keep(self, state: State, seq: int) -> None:
        kept = self._checkpoints
        if kept is not None and not (kept and kept[-1][1] >= seq):
            kept.append((state.copy(), seq))
            del kept[:-MAX_CHECKPOINTS]

    def nearest_snapshot(self, seq: int) -> tuple[State, int]:
        """The latest state up to `seq` that needs no folding, and the seq that it follows."""
        earlier = (each for each in reversed(self._checkpoints or ()) if each[1] <= seq)
        fallback, floor = next(earlier, (self._first, 1))
        for first, last in self._skipped.outside_backward(seq):
            if last <= floor:
                break
            for base, snapshot, logged in self.log.snapshots(max(first, floor + 1), last):
                if type(snapshot) is bytes and digest_data(snapshot) == logged:
                    state = self.first_state()
                    try:
                        state.load(snapshot)
                    except ValueError:
                        continue
                    return state, base
        return fallback.copy(), floor
