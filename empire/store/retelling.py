"""The past, folded again to be told: a seat's log, the referee's, and the frames of a replay."""

from collections.abc import Iterable, Iterator

from .._core import BOOKKEEPING, State, fold_event
from ..play import views
from ..ruleset import STANDING, Json, Step
from ..shapes import Frame, NewsItem
from .history import History, data_of
from .log import Event
from .undo import REWINDS


def retell(history: History, first: int) -> Iterator[tuple[Event, State, views.Reports]]:
    """Each event that stands from `first` on, with the state after it and its reports."""
    state = history.state_at(first - 1)
    for event in history.events(first):
        yield event, state, reports_of(state, event)


def reports_of(state: State, event: Event) -> views.Reports:
    """Fold an event, and give what each seat saw of it."""
    reports: views.Reports = []
    state.reports = reports
    fold_event(state, event)
    return reports


def phrases(history: History, events: Iterable[Event], seat: str) -> list[str]:
    """The orders that a seat itself chose among some events."""
    steps = (
        Step(event.kind, data_of(event))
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
            data = data_of(event)
            text = history.ruleset.phrase(Step(event.kind, data))
            yield {"turn": event.turn, "kind": "order", "text": text, "by": data.get("by")}
        yield from views.tell(history.setup, reports, seat)


def referee_log(history: History, since: int) -> Iterator[Json]:
    """The rows themselves, those taken back included."""
    for event in history.log.between(history.turn_start(since) if since != 1 else 1, history.head):
        yield event._asdict() | {"data": data_of(event), "undone": not history.stands(event.seq)}


def frames(history: History, seat: int | None, since: int) -> Iterator[Frame]:
    """The view as each turn began and as the game stands, with the news that led to it."""
    setup, shown = history.setup, True
    pending: views.Reports = []
    for event, state, reports in retell(history, history.turn_start(since)):
        pending += reports
        # A last frame depends on nothing that the seat cannot see, such as hidden orders.
        shown = event.kind == "digest" and state.winners is not None
        if event.kind == "digest":
            yield Frame(view=views.view(setup, state, seat), news=views.tell(setup, pending, seat))
            pending = []
    if not shown:
        yield Frame(view=views.view(setup, state, seat), news=views.tell(setup, pending, seat))
