"""The one contract that a game implements, and the registry of games.

A game is a compiled `State`, which takes primitive steps, and a `Ruleset`, which does all the
rest. Whatever serves a seat is handed that seat's *knowledge* and never the state.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from ._core import EVERYONE, Dice, State, TypedStep
from .errors import BadInput, OrderRefused
from .facts import Build, Fact, Loss
from .reading.text import fold_case, mentions, quote, read_document, suggest
from .shapes import Advice, NewsItem, ScenarioEntry, Stop
from .vocabulary import (
    KINDS,
    LEVELS,
    MAX_MESSAGE,
    STANDING,
    UNTOLD,
    Audience,
    Briefing,
    Hosting,
    Json,
    Letter,
    Option,
    OrderForm,
    Player,
    Press,
    Setting,
    Setup,
    Sighting,
    Step,
    Tally,
    Tuning,
    Weights,
)

if TYPE_CHECKING:
    from .analysis import Analyst

__all__ = [
    "KINDS",
    "LEVELS",
    "MAX_MESSAGE",
    "REGISTRY",
    "STANDING",
    "UNTOLD",
    "Audience",
    "Briefing",
    "Decider",
    "Hosting",
    "Json",
    "Letter",
    "Option",
    "OrderForm",
    "Player",
    "Press",
    "Rehearsal",
    "Ruleset",
    "Setting",
    "Setup",
    "Sighting",
    "Step",
    "Tally",
    "Tuning",
    "Weights",
    "find_ruleset",
]

# Each module has a RULESET. They are imported on demand, to keep start-up short.
REGISTRY = {
    "deluxe": "empire.deluxe.ruleset",
    "drake": "empire.drake.ruleset",
    "diplomacy": "empire.diplomacy.ruleset",
    "calhamer": "empire.diplomacy.calhamer",
}

StateT = TypeVar("StateT", bound=State)
KnowledgeT = TypeVar("KnowledgeT")


class Rehearsal(NamedTuple, Generic[KnowledgeT]):
    """A spare copy of a seat's knowledge, with no world and no dice behind it, for a hint."""

    knowledge: KnowledgeT
    act: Callable[[Step], bool]  # acts out a step on it; False if no more can be foreseen


class Decider(Protocol):
    """One seat's turns as a series of decisions among fixed actions, for a learner.

    Any series of open actions finishes a turn, and the rules accept every step that it gives.
    """

    actions: tuple[str, ...]  # their names. The first passes, and is always open
    planes: dict[str, int]  # the name of each layer of an observation, and its highest value
    shape: tuple[int, ...]  # of one plane
    mask: bytearray  # 1 for each action that is open in this decision
    subject: str  # the piece or city that it is for

    def advance(self) -> Step | None:
        """While the seat is awaited: go on to its next decision, or give a step to take first."""

    def choose(self, action: int) -> Step | TypedStep | None:
        """Decide on an open action, which may not yet amount to a step."""

    def observe(self, deciding: bool, turns_left: int) -> bytearray:
        """Every plane in turn. If the seat is `deciding`, they mark the subject."""


class Ruleset(ABC, Generic[StateT, KnowledgeT]):
    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    version: ClassVar[int]  # the latest; `begin` must still serve every earlier one
    seat_range: ClassVar[range]
    orders: ClassVar[Sequence[OrderForm]]
    options: ClassVar[Sequence[Option]]
    default_max_turns: ClassVar[int | None] = None
    # Whether seats give orders at once, unseen by each other until the turn ends. A seat's view
    # then lists its own as `orders`.
    sealed: ClassVar[bool] = False
    # Whether the public sees no board until the game is over. It then gets the referee's view.
    # Otherwise it gets `public_view`, and `status` must be the same for every seat.
    secret_board: ClassVar[bool] = True
    # News costs a second fold of the last turn, so a computer is given it only on request.
    computer_reads_news: ClassVar[bool] = False
    # How many turns back its computers read messages, and how the deals that they read begin.
    press_turns: ClassVar[int] = 0
    deal_forms: ClassVar[Sequence[str]] = ()
    # Whether `tally` needs the news. Play is quicker where the state keeps count.
    tally_reads_news: ClassVar[bool] = True
    # The kinds of step that may need a file format above 1. Only they go to `step_format`.
    newer_steps: ClassVar[Collection[str]] = ()

    # Starting

    def scenarios(self) -> Mapping[str, str]:
        """Those that come with the game: a line about each, by name."""
        return {}

    def shipped_scenario(self, name: str) -> Json:
        raise KeyError(name)

    def parse_scenario(self, text: str, source: str) -> object:
        """A scenario file as unchecked JSON. One that holds `null` is still a scenario."""
        return read_document(text, source) or {}

    def stage(
        self, scenario: object, players: Sequence[Player]
    ) -> tuple[Sequence[Player], int | None]:
        """A scenario's players, given those that the user named, and its own turn limit."""
        return players, None

    def seat(self, players: Sequence[Player], options: Mapping[str, object]) -> Sequence[Player]:
        """All the players in playing order, given those that the user named."""
        return players or (Player("red", "human"), Player("blue", "standard"))

    @abstractmethod
    def prepare(
        self,
        seats: tuple[str, ...],
        options: Mapping[str, object],
        scenario: object,
        dice: Dice,
        seeded: bool,
    ) -> tuple[Json, Json]:
        """The options and the starting position to log. `scenario` is None or unchecked JSON.

        A seed must keep the start that it gave in a release. A game that is not `seeded` is free
        to have better defaults.
        """

    def unlogged_options(self, seats: tuple[str, ...], options: Mapping[str, object]) -> Json:
        """Those that change what a seed gives, but that `prepare` leaves out of the log."""
        return {}

    def version_for(self, setup: Setup) -> int:
        """That of a new game: the earliest that plays it as the latest would."""
        return self.version

    @abstractmethod
    def begin(self, setup: Setup) -> StateT:
        """The first state. The setup comes from a file, so this checks it again."""

    def describe(self, setup: Setup) -> ScenarioEntry | None:
        """What every seat is told of the scenario, if it has anything to say."""
        return None

    def setup_format(self, setup: Setup) -> int:
        """The earliest file format whose every reader begins this game as `begin` has."""
        return 1 if setup.version == 1 else 2

    def step_format(self, step: Step) -> int:
        """The same for folding a step of `newer_steps`. Its data is as logged, and unchecked."""
        return 2

    # Playing

    @abstractmethod
    def knowledge(self, state: StateT, seat: int) -> KnowledgeT:
        """What a seat knows. It stays current as the state takes steps."""

    @abstractmethod
    def parse(self, knowledge: KnowledgeT, text: str) -> Step | None:
        """Read an order, or raise MalformedOrder. Whether it is legal is decided later.

        None is for a line that orders nothing, such as a heading.
        """

    def read_letter(
        self, knowledge: Mapping[int, KnowledgeT], lines: Sequence[str], typed: int
    ) -> Letter | None:
        """Find the orders among a letter's prose, or give None if every line must be an order.

        The letter is from the seats whose knowledge is given. Its first `typed` lines are orders.
        """
        return None

    @abstractmethod
    def steps(self, knowledge: KnowledgeT, order: Step) -> Iterator[Step]:
        """The primitive steps of a parsed order. Each is taken before the next is asked for."""

    def remarks(self, knowledge: KnowledgeT, order: Step, reports: list[Json]) -> Iterable[Json]:
        """More reports for an order's reply, given the seat's own. They are not in its news."""
        return ()

    def lapse(self, knowledge: KnowledgeT) -> Iterator[Step]:
        """The steps that finish the turn of a seat that has missed a deadline."""
        yield Step("end", {})

    def needs_player(self, knowledge: KnowledgeT, news: list[NewsItem]) -> Stop | None:
        """Why an awaited seat's turn should not be ended unseen, given its news since the last."""
        if self.view(knowledge)["idle"]:
            return Stop(code="idle", message="a unit needs orders")
        return None

    @abstractmethod
    def computer(self, knowledge: KnowledgeT, briefing: Briefing) -> Iterator[Step | TypedStep]:
        """A computer's steps for one turn, taken as those of `steps` are."""

    def negotiate(
        self, knowledge: KnowledgeT, briefing: Briefing, audience: Audience
    ) -> Iterator[Step]:
        """A computer's `say` steps, each with a seat `to` and a `text`, and any new sealed orders.

        It is asked for its offers, with `hearers`, just before it plays. It is asked for its
        answers whether or not it is awaited, and often, so it must say each thing only once.
        """
        return iter(())

    @abstractmethod
    def rehearsal(self, knowledge: KnowledgeT) -> Rehearsal[KnowledgeT]:
        """A hint's stage. It is made from the seat's knowledge alone, so a hint cannot leak."""

    @abstractmethod
    def imagine(self, sighting: Sighting, secret: bytes) -> StateT:
        """A whole world in which the seat has this view. Raises BadField for a malformed one."""

    def decider(self, knowledge: KnowledgeT) -> Decider:
        """What `empire.env` plays a seat through, from the start of a game."""
        raise BadInput("bad-option", f"{self.title} has no learning environment. Use other rules.")

    def advise(
        self, knowledge: KnowledgeT, steps: list[Step], errands: list[Any], unit: str | None
    ) -> list[Advice]:
        """A hint's steps, or those for one unit, grouped by purpose. This gives no reasons."""
        orders = [self.phrase(step) for step in steps]
        if unit is not None:
            own = self.legal(knowledge, unit)
            orders = [text for text in orders if text in own or unit.upper() in text.split()[1:2]]
        return [Advice(pieces=[], reason="", orders=orders)]

    def tuning(self) -> Tuning:
        raise BadInput("bad-weights", f"No computer in {self.title} takes weights. Leave them out.")

    # Looking

    @abstractmethod
    def view(self, knowledge: KnowledgeT) -> Mapping[str, object]:
        """The game's own fields. One is `idle`, a list of what still needs orders."""

    @abstractmethod
    def referee_view(self, state: StateT) -> Mapping[str, object]: ...

    def public_view(self, knowledge: KnowledgeT) -> Mapping[str, object]:
        """What any seat knows that all know, with the referee's fields. See `secret_board`."""
        return {}

    def turn_names(self, knowledge: KnowledgeT) -> Sequence[str]:
        """What everyone calls this turn besides its number, the usual name first."""
        return ()

    def grid(self, view: Json) -> list[str]:
        """The referee's map as text that `parse_scenario` reads."""
        raise BadInput(
            "bad-option", f"{self.title} has no text grid. `empire view --all --json` saves it."
        )

    @abstractmethod
    def status(self, knowledge: KnowledgeT) -> Json: ...

    def deals(self, knowledge: KnowledgeT, press: Press) -> Json:
        """More fields for a seat's own status."""
        return {}

    @abstractmethod
    def legal(self, knowledge: KnowledgeT, unit: str | None) -> list[str]:
        """Orders that the seat may give, if the state accepts any from it."""

    def odds(self, knowledge: KnowledgeT, unit: str, direction: str) -> Json:
        raise OrderRefused("no-odds", f"No fight in {self.title} is left to chance.")

    def what_if(self, attacker: str, defender: str, terrain: str | None) -> Json:
        """The odds between two types of piece, with no game."""
        raise OrderRefused("no-odds", f"No fight in {self.title} is left to chance.")

    def route(self, knowledge: KnowledgeT, unit: str, place: str) -> list[list[int]]:
        raise OrderRefused("no-route", f"{self.title} has no routes to look ahead along.")

    @abstractmethod
    def phrase(self, step: Step) -> str:
        """A step as an order that would give it."""

    @abstractmethod
    def tell(self, report: Json) -> str:
        """The text of a news item."""

    def concerns(self, item: Json, seat: str, unit: str) -> bool:
        """Whether an item of a seat's news is about one of its own pieces, named as typed."""
        return mentions(item["text"], unit)

    @abstractmethod
    def holdings(self, state: StateT, seat: int) -> tuple[int, int]:
        """How many a seat has of what the game is played for, and how many pieces."""

    @abstractmethod
    def tables(self) -> dict[str, list[Json]]:
        """Reference tables for `empire rules`, by title."""

    @abstractmethod
    def facts(self, seats: tuple[str, ...], reports: Iterable[tuple[int, Json]]) -> Iterator[Fact]:
        """What some (seat, report)s amount to, in order, with each thing counted once.

        Given only those that reached one seat, it gives what that seat knows. A fact may rest on
        reports of the turn before its own, but on none earlier.
        """

    def tally(self, state: StateT, news: Iterable[Json]) -> list[Tally]:
        """By seat. `news` is the reports that went to every seat, from the start of the game."""
        tallies = {seat: Tally() for seat in state.seats}
        for fact in self.facts(state.seats, ((EVERYONE, report) for report in news)):
            if isinstance(fact, Build):
                tallies[fact.seat].built[fact.type] += 1
            elif isinstance(fact, Loss):
                tallies[fact.seat].lost[fact.type] += 1
                if fact.by is not None:
                    tallies[fact.by].killed[fact.type] += 1
        return list(tallies.values())

    def analyst(self, seats: tuple[str, ...]) -> "Analyst[StateT, KnowledgeT]":
        """The game's own part in one review."""
        raise BadInput("no-review", f"{self.title} has no review. `empire replay` shows the game.")

    # Judging

    def judge(self, options: Mapping[str, object]) -> Callable[[object], Json]:
        """A function from a case, as unchecked JSON, to its `id` and judged `steps`."""
        raise BadInput(
            "no-judge", f"{self.title} has no judge. Use the rules of a game with sealed orders."
        )


@lru_cache(maxsize=16)
def find_ruleset(name: str) -> Ruleset[Any, Any]:
    module = REGISTRY.get(fold_case(name))
    if module is None:
        raise BadInput(
            "unknown-rules",
            f"There are no rules called {quote(name)}.{suggest(name, REGISTRY)} "
            f"The games are: {', '.join(REGISTRY)}.",
        )
    ruleset: Ruleset[Any, Any] = import_module(module).RULESET
    return ruleset
