"""The past, folded again to be told: each onlooker's log, and the frames of a replay."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from .._core import BOOKKEEPING, EVERYONE, State, fold_event
from ..play import views
from ..play.notes import tell_notes
from ..ruleset import STANDING, Json, Setup, Step, find_ruleset
from ..shapes import Frame, NewsItem
from .history import History, data_of
from .rows import Event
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
    """A seat's own orders and notes, and all that it was told, from the start of a turn."""
    for event, _, reports in retell(history, history.turn_start(since)):
        if seat != EVERYONE and event.seat == history.setup.seats[seat]:
            yield from _own_entries(history, event)
        yield from views.tell(history.setup, reports, seat)


def _own_entries(history: History, event: Event) -> Iterator[NewsItem]:
    if event.kind in REWINDS:
        yield {"turn": event.turn, "kind": event.kind, "text": event.kind}
    elif event.kind == "memo":
        yield from tell_notes(event.turn, data_of(event))
    elif event.kind not in BOOKKEEPING:
        data = data_of(event)
        text = history.ruleset.phrase(Step(event.kind, data))
        yield {"turn": event.turn, "kind": "order", "text": text, "by": data.get("by")}


def referee_log(history: History, since: int) -> Iterator[Json]:
    """The rows themselves, those taken back included."""
    for event in history.log.between(history.turn_start(since) if since != 1 else 1, history.head):
        yield event._asdict() | {"data": data_of(event), "undone": not history.stands(event.seq)}


def frames(history: History, seat: int | None, since: int) -> Iterator[Frame]:
    """The view as each turn began and as the game stands, with the news that led to it."""
    shown, is_over = True, False
    pending: views.Reports = []
    notes: list[NewsItem] = []
    ended = seat == EVERYONE and history.state_at(history.head).winners is not None

    def frame(state: State, seq: int) -> Frame:
        setup = history.setup_at(seq)
        if seat == EVERYONE:
            return _public_frame(setup, state, pending, ended)
        made = Frame(view=views.view(setup, state, seat), news=views.tell(setup, pending, seat))
        if notes:
            made["notes"] = notes
        return made

    first = history.turn_start(since)
    # The first frame's news is that of the turn before.
    for event, state, reports in retell(history, history.turn_start(max(1, since - 1))):
        pending += reports
        # A last frame depends on nothing that the seat cannot see, such as hidden orders.
        shown = event.kind == "digest" and state.winners is not None
        if event.kind == "digest" and event.seq >= first:
            notes = [] if seat == EVERYONE else list(_notes_of_turn(history, seat, event))
            yield frame(state, event.seq)
            pending, is_over = [], state.winners is not None
    # A frame after the end with no news in it would tell that others have written a letter.
    if not shown and ((last := frame(state, event.seq))["news"] or not is_over):
        yield last


def _public_frame(setup: Setup, state: State, reports: views.Reports, ended: bool) -> Frame:
    view = views.public_view(setup, state, ended)
    if ended and find_ruleset(setup.rules).secret_board:
        return Frame(view=view, news=views.tell_unveiled(setup, reports))
    return Frame(view=view, news=views.tell(setup, reports, EVERYONE))


def _notes_of_turn(history: History, seat: int | None, digest: Event) -> Iterator[NewsItem]:
    """A seat's own; or for the referee everyone's, each with its `seat`."""
    for event in takewhile(lambda each: each.kind != "digest", history.steps(digest.seq + 1)):
        if event.kind == "memo" and (seat is None or event.seat == history.setup.seats[seat]):
            whose = {"seat": event.seat} if seat is None else {}
            yield from (note | whose for note in tell_notes(event.turn, data_of(event)))
