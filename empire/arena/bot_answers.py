"""What a bot says: reading an answer, and how much it may say in a turn."""

from typing import Any, NamedTuple

import orjson

from ..play.notes import MAX_NOTES, are_notes, read_note
from ..reading.text import quote
from ..ruleset import Json
from .bot_process import Fault

# In one turn of one seat.
MAX_BYTES = 2**20
MAX_ORDERS = 10_000
MAX_ANSWERS = 1000
MAX_REPEATS = 20  # of one answer that changes nothing


class Answer(NamedTuple):
    orders: list[str]
    keep_going: bool
    asks: list[str]
    notes: list[object]  # unchecked


def read_answer(answer: bytes) -> Answer:
    """A field but `orders` is ignored unless it has our shape: the bot may mean something else."""
    line, _, more = answer.removeprefix(b"\xef\xbb\xbf").strip().partition(b"\n")
    try:
        document: Any = orjson.loads(line)
    except orjson.JSONDecodeError:
        document = None
    fields = document if isinstance(document, dict) else {}
    asks, notes = fields.get("ask"), fields.get("notes")
    has_asks, has_notes = _are_texts(asks), are_notes(notes)
    orders: Any = fields.get("orders", [] if has_asks or has_notes else None)
    if not _are_texts(orders):
        raise Fault(
            'did not answer with one line of JSON, such as {"orders": ["end"]}'
            + (' or {"ask": ["legal"]}' if "ask" in fields else ""),
            f"It wrote {quote(line[:100].decode(errors='replace'))}.",
        )
    if more:
        raise Fault("answered one question with several lines")
    return Answer(
        orders,
        fields.get("keep_going") is True,
        fields["ask"] if has_asks else [],
        fields["notes"] if has_notes else [],
    )


def _are_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


class Allowance:
    """What a bot may still say in this turn."""

    def __init__(self) -> None:
        self._bytes = self._orders = self._answers = self._repeats = 0
        self._last: tuple[list[str], list[str]] = [], []
        self._evidence = ""
        self._notes: set[bytes] = set()

    @property
    def room(self) -> int:
        """The bytes that the next answer may take, if there may be one."""
        if self._repeats >= MAX_REPEATS:
            raise Fault(f"gave the same answer {MAX_REPEATS} times to no effect", self._evidence)
        if self._answers >= MAX_ANSWERS:
            raise Fault(f"did not end its turn in {MAX_ANSWERS:,} answers", self._evidence)
        return MAX_BYTES - self._bytes

    def spend(self, line: bytes) -> Answer:
        self._answers += 1
        self._bytes += len(line)
        if self._bytes > MAX_BYTES:
            raise Fault(f"wrote over {MAX_BYTES >> 20} MB in one turn")
        answer = read_answer(line)
        if self._orders + len(answer.orders) > MAX_ORDERS:
            raise Fault(f"gave over {MAX_ORDERS:,} orders in one turn")
        return answer

    def count(self, answer: Answer, applied: int, refused: list[Json], changed: bool) -> None:
        self._orders += applied + (len(refused) if answer.keep_going else 0)
        if changed or (answer.orders, answer.asks) != self._last:
            self._repeats, self._last = 0, (answer.orders, answer.asks)
        self._repeats += not changed
        if refused:
            self._evidence = f"Last refused: {quote(refused[0]['order'])}. {refused[0]['message']}"
        elif not changed and answer.orders:
            self._evidence = f"Last accepted, but already so: {quote(answer.orders[-1])}."
        elif not changed:
            self._evidence = f"Last asked: {quote(answer.asks[-1])}." if answer.asks else ""

    def new_notes(self, answer: Answer) -> list[Json]:
        """Those that it has not yet written in this turn, as far as there is room."""
        notes = []
        for note in map(read_note, answer.notes):
            if len(self._notes) > MAX_NOTES:
                break
            if (key := orjson.dumps(note, option=orjson.OPT_SORT_KEYS)) not in self._notes:
                self._notes.add(key)
                excess = {"text": f"A turn holds {MAX_NOTES} notes. The rest are left out."}
                notes.append(note if len(self._notes) <= MAX_NOTES else excess)
        return notes
