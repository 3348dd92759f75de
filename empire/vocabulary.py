"""The plain values that pass between the service and a game. Import them from `ruleset`."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from ._core import Dice

# The first three keep their play for good. The last is the best, and may change in any release.
LEVELS = ("easy", "standard", "expert", "master")
KINDS = ("human", *LEVELS, "bot")

# The `by` of a step that a standing order chose.
STANDING = "standing"

# In place of a seat, for a report that is in nobody's news: only `facts` reads it.
UNTOLD = -2

MAX_MESSAGE = 10_000  # characters

Json = dict[str, Any]
Weights = Mapping[str, int]  # the numbers that a computer plays by


class Step(NamedTuple):
    """A primitive step, as it is logged. In every game, `end` finishes a seat's turn."""

    kind: str
    data: Json


class Player(NamedTuple):
    name: str
    kind: str


class Hosting(NamedTuple):
    """How a game is run. The rules never read it."""

    deadline: int | None = None  # seconds for each move
    paused: bool = False
    lapses: int | None = None  # the deadlines that a seat may miss in a row
    press: str = "open"
    export: bool = False  # whether a remote seat may fetch it, once the game is over


class Setup(NamedTuple):
    """The first event: all that is needed to begin the game again.

    The host's acts may amend the kinds of its players, and its `hosting`.
    """

    rules: str
    version: int
    players: tuple[Player, ...]
    undo: str
    max_turns: int | None
    options: Json
    secret: bytes
    position: Json
    hosting: Hosting = Hosting()

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)


class OrderForm(NamedTuple):
    verb: str
    arguments: str
    help: str
    example: str


class Option(NamedTuple):
    name: str
    default: str
    help: str
    choices: tuple[str, ...] = ()  # for a form to offer; the ruleset still checks the value


class Press(NamedTuple):
    """A seat's recent messages, and all that was public after the first of them."""

    turn: int  # the present one
    reports: list[Json]


class Audience(NamedTuple):
    """Whom a computer may write to."""

    computers: Collection[int]  # they answer at once
    hearers: Collection[int]  # who could still answer an offer; none unless it is about to play
    is_public: bool  # whether every message goes to all


class Briefing(NamedTuple):
    """What a computer player has beside its seat's knowledge."""

    level: str
    news: list[Json]  # since it last played, if the ruleset asks for it
    memo: Json | None  # the data of the last `memo` step that it yielded
    dice: Dice  # for this seat and turn
    weights: Weights | None = None  # in place of the level's own; they have been checked
    errands: list[Any] | None = None  # in a hint, for it to note whatever `advise` wants
    press: Press | None = None  # if the seat has had any within the ruleset's `press_turns`
    stands_in: bool = False  # whether it plays, or hints, for a person or a bot


class Letter(NamedTuple):
    """What some lines of mail come to. Each line is known by its place among them."""

    orders: list[tuple[int, int, Step]]  # the line, the seat and the parsed order, as to be given
    passed_over: list[int]


class Setting(NamedTuple):
    """A kind of game to fit weights on."""

    seats: int | None  # None where the board names them
    options: Json
    max_turns: int


class Tuning(NamedTuple):
    """What a game's `master` plays by, and what it is fitted against."""

    ranges: Mapping[str, tuple[int, int]]  # the least and the most of each weight
    levels: Mapping[str, Weights]  # those that a file of weights may take as its base
    rivals: Mapping[str, str | Json]  # by name: a level, such a file for the master, or "heat"
    settings: Sequence[Setting]
    fixed: Weights  # those that a fit leaves alone, and the values that its candidates play with


class Tally:
    """The pieces that one seat has built, lost and killed, by type."""

    def __init__(self) -> None:
        self.built: Counter[str] = Counter()
        self.lost: Counter[str] = Counter()
        self.killed: Counter[str] = Counter()


class Sighting(NamedTuple):
    """A seat's view, as `imagine` is given it: the fields of every view are already checked."""

    view: Json
    seats: tuple[str, ...]
    seat: int
    turn: int
    awaiting: list[int]  # empty if the game is over; the service then finishes the state
