"""The shapes of what the library returns, which are also those of `--json`."""

from collections.abc import Callable
from typing import Any, NotRequired, TypedDict

# Called now and then with how much is done, of how much.
Progress = Callable[[int, int], None]

# A news item has `turn`, `kind` and `text`, and the fields of its kind.
NewsItem = dict[str, Any]


class Outcome(TypedDict):
    winners: list[str]
    reason: str


class PlayerEntry(TypedDict):
    name: str
    kind: str


class ScenarioEntry(TypedDict):
    name: str | None
    briefing: str | None  # a line for each paragraph
    goal: str


class View(TypedDict):
    """The fields of every view and status report. Each game adds its own."""

    rules: str
    seat: str | None
    turn: int
    awaiting: list[str]
    outcome: Outcome | None
    players: list[PlayerEntry]


class Status(View):
    due: str | None  # the deadline of the awaited move, in UTC


class PublicView(View):
    public: bool
    hidden: NotRequired[bool]  # only while it has none of the game's own fields


class Failure(TypedDict):
    code: str
    message: str


class Refusal(Failure):
    index: int


class PassedOver(TypedDict):
    index: int
    text: str


class OrderResult(TypedDict):
    applied: int
    news: list[NewsItem]
    refused: list[Refusal]
    passed_over: NotRequired[list[PassedOver]]  # the lines of a letter that were no orders


class Stop(TypedDict):
    code: str
    message: str  # a clause, such as "an enemy is sighted"


class EndResult(OrderResult):
    ended: int
    stopped: Stop | None  # what needs the player now, if anything


class AiResult(TypedDict):
    played: int
    gave_up: bool
    news: list[NewsItem]


class Advice(TypedDict):
    pieces: list[str]  # ids, or the names of cities
    reason: str
    orders: list[str]


class UndoResult(TypedDict):
    orders: list[str]


class Frame(TypedDict):
    view: View
    news: list[NewsItem]
    notes: NotRequired[list[NewsItem]]  # what bots wrote in this turn, if anything


class UnreadGame(Failure):
    game: str


class Tabulated(TypedDict):
    added: int
    updated: int
    unchanged: int
    failed: list[UnreadGame]


class AuditReport(TypedDict):
    ok: bool
    events: int
    head: str | None
    digest: str | None
    undos: int
    host: NotRequired[list[NewsItem]]  # the host's acts, if there are any
    first_bad: NotRequired[int]
    error: NotRequired[Failure]


class Chances(TypedDict):
    turn: int
    chance: dict[str, float]


class TurningPoint(TypedDict):
    turn: int
    swing: float
    seat: str  # that gained by it
    at: list[int] | str | None
    text: str


class MistakeEntry(TypedDict):
    turn: int
    seat: str
    kind: str
    cost: float
    at: list[int] | str | None
    text: str


class MistakeTotal(TypedDict):
    count: int
    cost: float


class Share(TypedDict):
    share: float
    interval: list[float]


class Playouts(TypedDict):
    turn: int
    games: int
    imagined: bool
    unfinished: int
    levels: dict[str, str]
    shares: dict[str, Share]


class Review(View):
    whole: bool  # False if it is built from one seat's knowledge
    chances: list[Chances]
    turning_points: list[TurningPoint]
    luck: dict[str, dict[str, Any]]
    mistakes: list[MistakeEntry]
    mistake_totals: dict[str, dict[str, MistakeTotal]]
    cost_unit: str
    playouts: NotRequired[Playouts]
    public: NotRequired[bool]
