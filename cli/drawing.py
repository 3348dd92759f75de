"""What each game supplies to be shown as text, and the text that all games share."""

from collections.abc import Iterable
from importlib import import_module
from itertools import chain
from typing import Protocol, TypeVar, runtime_checkable

from empire import BadInput, Game
from empire.play.views import tell_outcome
from empire.ruleset import LEVELS, Json
from empire.shapes import NewsItem, ScenarioEntry, View

from .output import paint, plain, wrap
from .suggestions import pasteable

V = TypeVar("V", bound=View, contravariant=True)  # a game's view
S = TypeVar("S", bound=View, contravariant=True)  # its status report
C = TypeVar("C", contravariant=True)  # its odds

HIDDEN = "The board is secret until the game is over."


class Drawing(Protocol[V, S]):
    """A package beside this file, named for the rules. Each function is given JSON alone."""

    CITIES: str  # the field of a view that `empire cities` shows

    def idle_units(self, view: V) -> object:
        """The part of the view's `units` that needs orders."""

    def draw_map(self, view: V, around: str | None, whole: bool, spare: int) -> list[str]:
        """`spare` is how many lines of the terminal the caller needs for itself."""

    def draw_status(self, status: S) -> list[str]: ...

    def draw_units(self, view: V) -> list[str]: ...

    def draw_cities(self, view: V) -> list[str]: ...

    def draw_prompt(self, view: V) -> list[str]:
        """What an awaited seat has still to do."""

    def draw_score(self, view: V) -> str: ...

    def digest_news(self, news: list[NewsItem], routine: bool) -> list[NewsItem]:
        """The items worth a line. Without `routine`, not those that only confirm an order."""


class OddsDrawing(Protocol[C]):
    """What the drawing of a game that gives odds adds to a `Drawing`."""

    def draw_odds(self, odds: C) -> list[str]: ...


@runtime_checkable
class BulletinDrawing(Protocol[V]):
    """What the drawing of a game whose public news is posted as a report adds to a `Drawing`."""

    def draw_bulletin(self, view: V, news: list[NewsItem]) -> list[str]: ...


class VerdictDrawing(Protocol):
    """What the drawing of a game that has a judge adds to a `Drawing`."""

    def draw_verdict(self, verdict: Json) -> list[str]: ...


def drawing_for(rules: str) -> Drawing[View, View]:
    """It must be given only the views of these rules, which have its own game's fields."""
    drawing: Drawing[View, View] = import_module(f".{rules}", __package__)
    return drawing


def map_lines(view: View, around: str | None, whole: bool, spare: int) -> list[str]:
    if "hidden" in view:
        return [HIDDEN]
    return drawing_for(view["rules"]).draw_map(view, around, whole, spare)


def require_board(view: View) -> None:
    if "hidden" in view:
        raise BadInput("not-public", f"{HIDDEN} `empire news` has what everyone knows.")


def viewer(view: View) -> str:
    return view["seat"] or (Game.PUBLIC if "public" in view else "the referee")


def headline(view: View, prompting: bool = True) -> str:
    outcome, awaiting = view["outcome"], view["awaiting"]
    if outcome is not None:
        state = tell_outcome(outcome)
    elif not prompting:
        state = f"as {viewer(view)} saw it"
    elif view["seat"] in awaiting:
        state = f"your move, {view['seat']}"
    else:
        state = f"waiting for {', '.join(awaiting)}"
    return paint(f"Turn {view['turn']}: {state}.", bold=True)


def computer_is_awaited(view: View) -> bool:
    awaited = (player for player in view["players"] if player["name"] in view["awaiting"])
    return any(player["kind"] in LEVELS for player in awaited)


def next_steps(view: View) -> list[str]:
    """Whose move it is, and what to do about it."""
    if "public" in view:
        advice = [pasteable("`empire replay` shows the whole game.")] if view["outcome"] else []
    elif view["outcome"] is not None:
        advice = [
            pasteable("`empire replay --all` shows the whole game, and `empire audit` checks it.")
        ]
    elif view["seat"] in view["awaiting"]:
        advice = drawing_for(view["rules"]).draw_prompt(view)
    elif computer_is_awaited(view):
        advice = [pasteable("`empire ai` plays the computer's turn.")]
    else:
        advice = []
    return [headline(view), *(line for text in advice for line in wrap(text))]


def briefing_lines(scenario: ScenarioEntry, whole: bool = True) -> list[str]:
    """All of it is a user's text, so none passes through `pasteable`."""
    title = [paint(plain(scenario["name"]), bold=True)] if scenario["name"] else []
    told = scenario["briefing"].split("\n") if whole and scenario["briefing"] else []
    paragraphs = (["", *wrap(plain(text), "")] for text in (*told, scenario["goal"]))
    return [*title, *list(chain.from_iterable(paragraphs))[1:]]


def missed_turn(turn: object, wanted: int | None) -> str:
    return f"Nothing done: the game is at turn {turn}, not {wanted}."


def news_lines(news: Iterable[NewsItem]) -> list[str]:
    """The referee's items say who was told."""
    texts = (
        f"{item['seat']}: {item['text']}" if item.get("seat") else item["text"] for item in news
    )
    return [line for text in map(plain, texts) for line in wrap(text, _hanging(text))]


def _hanging(text: str) -> str:
    """The rest of an indented line stands further in than any such line, so as to begin none."""
    return " " * (6 if text.startswith(" ") else 2)
