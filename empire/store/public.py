"""The past as the public knows it: the latest news, and the names of the turns."""

from .._core import EVERYONE, State, fold_event
from ..errors import BadInput
from ..play import views
from ..reading.text import find_name, quote
from ..ruleset import LEVELS
from ..shapes import NewsItem
from .history import History
from .retelling import retell

MOST_UNATTENDED = 2  # turns in a row that the news reaches back over, such as retreats and builds


def news(history: History, state: State) -> list[NewsItem]:
    """That of the last whole turn and of this one so far. `state` is the one at the head.

    A sealed turn that awaits only computers passes before anyone can post the one before it, so
    the news then begins with that one.
    """
    sealed = history.ruleset.sealed
    last_whole = state.turn if sealed and state.winners is not None else state.turn - 1
    first = max(1, last_whole - MOST_UNATTENDED * sealed)
    items: list[NewsItem] = []
    for event, then, reports in retell(history, history.turn_start(first)):
        begins_turn = event.kind == "digest" and then.winners is None
        if begins_turn and then.turn <= last_whole and not _is_unattended(history, then):
            items.clear()
        views.add_news(items, views.tell(history.setup, reports, EVERYONE))
    return items


def _is_unattended(history: History, state: State) -> bool:
    """Whether people are playing, but none is awaited."""
    players = enumerate(history.setup.players)
    people = [seat for seat, player in players if player.kind not in LEVELS and state.in_play(seat)]
    return bool(people) and not any(map(state.awaits, people))


def turn_named(history: History, name: str) -> int:
    ruleset, state = history.ruleset, history.first_state()
    knowledge = ruleset.knowledge(state, 0)
    first = names = ruleset.turn_names(knowledge)
    if not names:
        raise BadInput("usage", f"{quote(name)} is no turn. In {ruleset.title}, give its number.")
    for event in history.steps(2):
        fold_event(state, event)
        if event.kind == "digest" and state.winners is None:
            names = ruleset.turn_names(knowledge)
            if find_name(name, names):
                return state.turn
    raise BadInput(
        "no-such-turn",
        f"The game has no turn {quote(name)}. Name one from {first[0]} to {names[0]} in which "
        "there was something to decide.",
    )
