"""What a seat is shown of a game: its view, status, news, log and replay.

Each is built from the seat's knowledge and the reports addressed to it. A seat of None is the
referee, who gets everything.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import cast

import orjson

from .._core import BOOKKEEPING, EVERYONE, State, fold_event
from ..ruleset import STANDING, Json, Step
from ..shapes import Frame, NewsItem, Outcome, View
from ..store.history import History
from ..store.log import Event
from ..store.undo import REWINDS
from .messages import tell_message

Reports = list[tuple[int, Json]]


def view(history: History, state: State, seat: int | None) -> View:
    ruleset = history.ruleset
    if seat is None:
        return _headed(history, state, None, ruleset.referee_view(state))
    return _headed(history, state, seat, ruleset.view(ruleset.knowledge(state, seat)))


def status(history: History, state: State, seat: int | None) -> View:
    ruleset = history.ruleset
    if seat is not None:
        return _headed(history, state, seat, ruleset.status(ruleset.knowledge(state, seat)))
    reports = {
        name: ruleset.status(ruleset.knowledge(state, each))
        for each, name in enumerate(state.seats)
    }
    return _headed(history, state, None, {"reports": reports})


def _headed(history: History, state: State, seat: int | None, body: Mapping[str, object]) -> View:
    names = state.seats
    head = View(
        rules=history.setup.rules,
        seat=None if seat is None else names[seat],
        turn=state.turn,
        awaiting=[names[each] for each in state.awaiting()],
        outcome=None
        if state.winners is None
        else {"winners": [names[each] for each in state.winners], "reason": state.reason},
        players=[{"name": name, "kind": kind} for name, kind in history.setup.players],
    )
    return cast(View, {**head, **body})


def addressed_to(seat: int, reports: Reports) -> list[Json]:
    return [fields for to, fields in reports if to in (seat, EVERYONE)]


def tell(history: History, reports: Reports, seat: int | None) -> list[NewsItem]:
    if seat is not None:
        return [_item(history, fields) for fields in addressed_to(seat, reports)]
    names = history.setup.seats
    return [
        _item(history, fields) | {"seat": None if to == EVERYONE else names[to]}
        for to, fields in reports
    ]


def _item(history: History, fields: Json) -> NewsItem:
    shared = {"game-over": _ending, "message": tell_message, "deadline": _lateness}
    text = shared.get(fields["kind"], history.ruleset.tell)(fields)
    return {"turn": fields["turn"], "kind": fields["kind"], "text": text} | fields


def _lateness(report: Json) -> str:
    return f"{report['late']} missed the deadline, so the referee ended the turn."


def _ending(report: Json) -> str:
    return f"The game is over: {tell_outcome(cast(Outcome, report))}."


def tell_outcome(outcome: Outcome) -> str:
    winners = outcome["winners"]
    verb = "win" if len(winners) > 1 else "wins"
    return f"{' and '.join(winners) or 'nobody'} {verb} ({outcome['reason']})"


def retell(history: History, first: int) -> Iterator[tuple[Event, State, Reports]]:
    """Each event that stands from `first` on, with the state after it and its reports."""
    state = history.state_at(first - 1)
    for event in history.events(first):
        reports: Reports = []
        state.reports = reports
        fold_event(state, event)
        yield event, state, reports


def reports_since_played(history: History, seat: int) -> Reports:
    """From the seat's last `end`, with the standing orders that it carried out."""
    name = history.setup.seats[seat]
    end = next(history.backward(name, "end"), None)
    first = 2 if end is None else end.seq
    for event in history.backward(name, last=first - 1):
        if end is None or event.turn != end.turn or _data(event).get("by") != STANDING:
            break
        first = event.seq
    return _reports_from(history, first)


def news(history: History, turn: int, seat: int | None) -> list[NewsItem]:
    if seat is None:
        return tell(history, _reports_from(history, history.turn_start(max(1, turn - 1))), None)
    return tell(history, reports_since_played(history, seat), seat)


def _reports_from(history: History, first: int) -> Reports:
    return [report for _, _, reports in retell(history, first) for report in reports]


def _data(event: Event) -> Json:
    try:
        data = orjson.loads(event.data)
    except orjson.JSONDecodeError:
        return {}  # the audit names it; the fold never reads a row like this without complaint
    return data if isinstance(data, dict) else {}


def last_memo(history: History, seat: int) -> Json | None:
    """The memo that a seat logged just before its last `end`, if it did."""
    name = history.setup.seats[seat]
    end = next(history.backward(name, "end"), None)
    before = end and next(history.backward(name, last=end.seq - 1), None)
    return _data(before) if before and before.kind == "memo" else None


def phrases(history: History, events: Iterable[Event], seat: str) -> list[str]:
    """The orders that a seat itself chose among some events."""
    steps = (
        Step(event.kind, _data(event))
        for event in events
        if event.seat == seat and event.kind not in BOOKKEEPING
    )
    return [history.ruleset.phrase(step) for step in steps if step.data.get("by") != STANDING]


def seat_log(history: History, seat: int, since: int) -> Iterator[NewsItem]:
    """A seat's own orders, and all that it was told, from the start of a turn."""
    name = history.setup.seats[seat]
    for event, _, reports in retell(history, history.turn_start(since)):
        if event.seat == name and event.kind in REWINDS:
            yield {"turn": event.turn, "kind": event.kind, "text": event.kind}
        elif event.seat == name and event.kind not in BOOKKEEPING:
            data = _data(event)
            text = history.ruleset.phrase(Step(event.kind, data))
            yield {"turn": event.turn, "kind": "order", "text": text, "by": data.get("by")}
        yield from tell(history, reports, seat)


def referee_log(history: History, since: int) -> Iterator[Json]:
    """The rows themselves, those taken back included."""
    for event in history.log.between(history.turn_start(since) if since != 1 else 1, history.head):
        yield event._asdict() | {"data": _data(event), "undone": not history.stands(event.seq)}


def frames(history: History, seat: int | None, since: int) -> Iterator[Frame]:
    """The view as each turn began and as the game stands, with the news that led to it."""
    pending: Reports = []
    shown = True
    for event, state, reports in retell(history, history.turn_start(since)):
        pending += reports
        # A last frame depends on nothing that the seat cannot see, such as hidden orders.
        shown = event.kind == "digest" and state.winners is not None
        if event.kind == "digest":
            yield Frame(view=view(history, state, seat), news=tell(history, pending, seat))
            pending = []
    if not shown:
        yield Frame(view=view(history, state, seat), news=tell(history, pending, seat))
