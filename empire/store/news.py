"""A seat's news. None is stored: it is the reports of a fold, made again when asked for.

A command that only looks writes nothing, so nobody knows what a seat has read. What is known is
what the replies to its own commands showed. Nothing leaves the news before one of those has.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from heapq import merge
from itertools import chain, takewhile

import orjson

from .._core import BOOKKEEPING, REFEREE, State
from ..play import views
from ..ruleset import LEVELS, STANDING, Json
from ..shapes import NewsItem
from .history import History, data_of
from .retelling import reports_of, retell
from .rows import Event

FIRST_STEP = 2
FAR_BEHIND = 2000  # events; to catch up over more costs more than to begin at a snapshot


class Newsroom:
    """Each seat's news in one history. It keeps its place, so that asking again is cheap."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._feeds: dict[int | None, _Feed] = {}
        self._latest: dict[int | None, tuple[int, bytes]] = {}  # the head, and the news there

    def news(self, state: State, seat: int | None) -> list[NewsItem]:
        """`state` is the one at the head."""
        head, packed = self._latest.get(seat, (0, b""))
        if head != self.history.head:
            packed = orjson.dumps(self._gather(state, seat))
            self._latest[seat] = self.history.head, packed
        news: list[NewsItem] = orjson.loads(packed)  # so that the caller's copy is its own
        return news

    def _gather(self, state: State, seat: int | None) -> list[NewsItem]:
        history = self.history
        if seat is None:
            return self._told(None, history.turn_start(max(1, state.turn - 1))).items()
        ends = _own_ends(history, seat, state)
        last_end, end_before = next(ends, None), next(ends, None)
        first = _start_of(history, last_end)
        news = _messages(history, state, seat, _start_of(history, end_before), first - 1)
        feed = self._told(seat, first)
        news += feed.items()
        if feed.last < history.head:  # it is out, and the game has gone on
            recent = max(feed.last + 1, history.turn_start(max(1, state.turn - 1)) + 1)
            if recent > feed.last + 1:
                news.append(views.omission(feed.state.turn))
                news += _messages(history, state, seat, feed.last + 1, recent - 1)
            for _, _, reports in retell(history, recent):
                views.add_news(news, views.tell(history.setup, reports, seat))
        return news

    def _told(self, seat: int | None, first: int) -> "_Feed":
        feed = self._feeds.get(seat)
        if feed is None or not feed.serves(first):
            feed = self._feeds[seat] = _Feed(self.history, seat, first)
        feed.catch_up(first)
        return feed


class _Feed:
    """What one seat was told from some event on, until the end of the turn that put it out."""

    def __init__(self, history: History, seat: int | None, first: int) -> None:
        self._history, self._seat, self._rewind = history, seat, history.last_rewind
        self._first, self.last = first, first - 1
        self.state = history.state_at(self.last)
        self._told: list[tuple[int, list[NewsItem]]] = []  # by seq
        self._gone = False

    def serves(self, first: int) -> bool:
        near = self._gone or first <= self.last + FAR_BEHIND
        return self._rewind == self._history.last_rewind and self._first <= first and near

    def catch_up(self, first: int) -> None:
        history, seat = self._history, self._seat
        self._first = first
        del self._told[: bisect_left(self._told, first, key=lambda told: told[0])]
        for event in () if self._gone else history.steps(self.last + 1):
            items = views.tell(history.setup, reports_of(self.state, event), seat)
            if items and event.seq >= first:
                self._add(event.seq, items)
            self.last = event.seq
            if event.kind == "digest" and seat is not None and not self.state.in_play(seat):
                self._gone = True
                return
        self.last = self.last if self._gone else history.head

    def _add(self, seq: int, items: list[NewsItem]) -> None:
        self._told.append((seq, items))
        if len(self._told) > views.MAX_NEWS:
            self._told = [(seq, self.items())]

    def items(self) -> list[NewsItem]:
        news: list[NewsItem] = []
        for _, items in self._told:
            views.add_news(news, items)
        return news


def _own_ends(history: History, seat: int, state: State | None = None) -> Iterator[Event]:
    """The last `end` of each turn that the seat ended itself, newest first.

    Given the state, one in a sealed turn that is still open is left out: it can be taken back, and
    the last results are still those that matter.
    """
    still_open = state is not None and history.ruleset.sealed and state.winners is None
    turn = state.turn if state is not None and still_open else None
    for end in history.backward(history.setup.seats[seat], "end"):
        if end.turn != turn and data_of(end).get("by") != REFEREE:
            turn = end.turn
            yield end


def _start_of(history: History, end: Event | None) -> int:
    """Where the news begins after an `end`: with the standing orders that it carried out."""
    if end is None or end.seat is None:
        return FIRST_STEP
    earlier = history.backward(end.seat, last=end.seq - 1)
    standing = takewhile(
        lambda event: event.turn == end.turn and data_of(event).get("by") == STANDING,
        (each for each in earlier if each.kind != "memo" or "notes" not in data_of(each)),
    )
    return min((event.seq for event in standing), default=end.seq)


def _messages(
    history: History, state: State, seat: int, first: int, last: int, but: Collection[int] = ()
) -> list[NewsItem]:
    """Those that reached a seat among some events, with the host's acts. They need no fold."""
    reports: views.Reports = []
    acts = (act.event for act in history.acts(first, last) if act.data["act"] != "finish")
    for event in merge(history.log.messages(first, last), acts):
        told = reports_of(state, event)
        if event.seat != state.seats[seat] and event.seq not in but:
            reports += [(to, fields | {"turn": event.turn}) for to, fields in told]
    return views.tell(history.setup, reports, seat)


def reports_since_played(history: History, seat: int) -> list[Json]:
    """For a program, which is told each thing once: all since the seat last ended its turn."""
    first = _start_of(history, next(_own_ends(history, seat), None))
    told = (views.addressed_to(seat, reports) for _, _, reports in retell(history, first))
    return list(chain.from_iterable(told))


def unseen(history: History, state: State, seat: int) -> list[NewsItem]:
    """What has happened to a seat since its last command, and no reply to it has shown."""
    setup, name = history.setup, history.setup.seats[seat]
    if not state.in_play(seat):  # it gives no more commands
        return []
    shown, lapse = None, None
    for event in history.backward(name):
        if event.kind in BOOKKEEPING or (lapse and event.command == lapse.command):
            continue
        if data_of(event).get("by") != REFEREE:
            shown = event
            break
        lapse = event
    later = history.steps(shown.seq + 1 if shown else FIRST_STEP + 1)
    first = next((each.seq for each in later if not shown or each.command != shown.command), None)
    if first is None:
        return []
    retold, levels = first, {player.name for player in setup.players if player.kind in LEVELS}
    answers = set(_answers(history, name, levels, first))
    if [player.name for player in setup.players if player.kind == "human"] == [name]:
        # The reply to a lone person's `end` goes on to show the levels' turns that follow it.
        shown_too = {None, *levels}
        rest = (e for e in history.steps(first) if e.seat not in shown_too and e.kind != "say")
        retold = next((event.seq for event in rest), history.head + 1)
        if shown and shown.kind == "end" and history.ruleset.press_turns:  # and what they wrote
            answers |= {e.seq for e in history.log.messages(first, retold - 1) if e.seat in levels}
    news = _messages(history, state, seat, first, retold - 1, but=answers)
    for event, _, reports in retell(history, retold) if retold <= history.head else ():
        if (event.seat, event.kind) != (name, "say") and event.seq not in answers:
            views.add_news(news, views.tell(setup, reports, seat))
    return news


def _answers(history: History, seat: str, levels: Collection[str], first: int) -> Iterator[int]:
    """The computers' messages that came straight after one of the seat's: `say` has shown them."""
    is_answering = False
    messages = history.log.messages(first, history.head) if history.ruleset.press_turns else []
    for event in history.steps(messages[0].seq, messages[-1].seq) if messages else ():
        if event.seat not in levels or event.kind == "end":
            is_answering = (event.seat, event.kind) == (seat, "say")
        elif is_answering and event.kind == "say":
            yield event.seq
