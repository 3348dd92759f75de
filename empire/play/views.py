"""What a seat is shown of a game: its view, its status and its news.

Each is built from the seat's knowledge and the reports addressed to it. A seat of None is the
referee, who gets everything. EVERYONE is the public, who gets what all the seats have in common.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import cast

from .._core import EVERYONE, State
from ..ruleset import UNTOLD, Json, Setup, find_ruleset
from ..shapes import NewsItem, Outcome, PlayerEntry, PublicView, View
from .acts import tell_act
from .messages import tell_message

Reports = list[tuple[int, Json]]

MAX_NEWS = 100_000  # items in one list, besides messages


def view(setup: Setup, state: State, seat: int | None) -> View:
    ruleset = find_ruleset(setup.rules)
    if seat is None:
        return _headed(setup, state, None, ruleset.referee_view(state))
    return _headed(setup, state, seat, ruleset.view(ruleset.knowledge(state, seat)))


def status(
    setup: Setup, state: State, seat: int | None, deals: Callable[[int], Json] = lambda _: {}
) -> View:
    """`deals` gives the fields that come of a seat's messages, which are no part of the state."""
    ruleset = find_ruleset(setup.rules)

    def report(number: int) -> Json:
        return ruleset.status(ruleset.knowledge(state, number)) | deals(number)

    if seat is not None:
        return _headed(setup, state, seat, report(seat))
    reports = {name: report(number) for number, name in enumerate(state.seats)}
    return _headed(setup, state, None, {"reports": reports})


def public_view(setup: Setup, state: State, ended: bool) -> View:
    """`ended` is whether the game is over by now, which may be long after this state."""
    ruleset = find_ruleset(setup.rules)
    if ruleset.secret_board:
        return _published(view(setup, state, None)) if ended else _hidden(setup, state)
    return _published(_headed(setup, state, None, ruleset.public_view(ruleset.knowledge(state, 0))))


def public_status(setup: Setup, state: State, ended: bool) -> View:
    ruleset = find_ruleset(setup.rules)
    if ruleset.secret_board:
        return _published(status(setup, state, None)) if ended else _hidden(setup, state)
    return _published(_headed(setup, state, None, ruleset.status(ruleset.knowledge(state, 0))))


def _published(shown: View) -> PublicView:
    return cast(PublicView, {**shown, "public": True})


def _hidden(setup: Setup, state: State) -> PublicView:
    return PublicView(**_headed(setup, state, None, {}), public=True, hidden=True)


def _headed(setup: Setup, state: State, seat: int | None, body: Mapping[str, object]) -> View:
    head = View(
        rules=setup.rules,
        seat=None if seat is None else state.seats[seat],
        turn=state.turn,
        awaiting=[state.seats[each] for each in state.awaiting()],
        outcome=outcome(state),
        players=players(setup),
    )
    return cast(View, {**head, **body})


def outcome(state: State) -> Outcome | None:
    if state.winners is None:
        return None
    return Outcome(winners=[state.seats[each] for each in state.winners], reason=state.reason)


def players(setup: Setup) -> list[PlayerEntry]:
    return [{"name": name, "kind": kind} for name, kind in setup.players]


# News


def addressed_to(seat: int, reports: Reports) -> list[Json]:
    return [fields for to, fields in reports if to in (seat, EVERYONE)]


def tell(setup: Setup, reports: Reports, seat: int | None) -> list[NewsItem]:
    if seat == EVERYONE:
        return worded(setup, addressed_to(EVERYONE, list(_with_press(setup, reports))))
    if seat is not None:
        return worded(setup, addressed_to(seat, reports))
    reports = [each for each in reports if each[0] != UNTOLD]
    names, items = setup.seats, worded(setup, (fields for _, fields in reports))
    return [
        item | {"seat": None if to == EVERYONE else names[to]}
        for (to, _), item in zip(reports, items, strict=True)
    ]


def tell_unveiled(setup: Setup, reports: Reports) -> list[NewsItem]:
    """The public's news, and what each seat saw of a secret board now that the game is over."""
    told = _with_press(setup, reports)
    return tell(setup, [r for r in told if r[0] == EVERYONE or r[1]["kind"] not in _SHARED], None)


def _with_press(setup: Setup, reports: Reports) -> Iterator[tuple[int, Json]]:
    """A message that reached every seat is public, unless they are two: then it is a letter."""
    for to, fields in reports:
        is_first_copy = to == 0 and fields["kind"] == "message"
        if is_first_copy and len({fields["from"], *fields["to"]}) == len(setup.players) > 2:
            yield EVERYONE, fields
        else:
            yield to, fields


def worded(setup: Setup, reports: Iterable[Json]) -> list[NewsItem]:
    tell = find_ruleset(setup.rules).tell
    return [
        {"turn": each["turn"], "kind": each["kind"], "text": _SHARED.get(each["kind"], tell)(each)}
        | each
        for each in reports
    ]


def add_news(news: list[NewsItem], items: list[NewsItem]) -> None:
    """Past the limit, the earlier half gives way to a note of where to find it."""
    news += items
    if len(news) > MAX_NEWS and news[-MAX_NEWS]["kind"] != "message":
        cut = len(news) - MAX_NEWS // 2
        messages = [item for item in news[:cut] if item["kind"] == "message"]
        news[:cut] = [*messages, omission(news[0]["turn"])]


def omission(turn: int) -> NewsItem:
    text = f"Some news is left out here. `empire log --since {turn}` has all of it."
    return {"turn": turn, "kind": "omitted", "text": text}


def tell_outcome(outcome: Outcome) -> str:
    winners = outcome["winners"]
    verb = "win" if len(winners) > 1 else "wins"
    return f"{' and '.join(winners) or 'nobody'} {verb} ({outcome['reason']})"


def _ending(report: Json) -> str:
    return f"The game is over: {tell_outcome(cast(Outcome, report))}."


def _lateness(report: Json) -> str:
    return f"{report['late']} missed the deadline, so the referee ended the turn."


_SHARED = {"game-over": _ending, "message": tell_message, "deadline": _lateness, "host": tell_act}
