"""A game's own part in a review, which `Ruleset.analyst` gives. The review itself knows no game."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import erf, log1p, sqrt
from pathlib import Path
from typing import ClassVar, Generic, NamedTuple, TypeVar

from .facts import Fact, Place
from .ruleset import Json

StateT = TypeVar("StateT")
KnowledgeT = TypeVar("KnowledgeT", contravariant=True)

# By name, as `subject` or `subject.form`. More of one is never worse for the seat.
Features = dict[str, float]

FEW_ROLLS = 30  # up to here a percentile is exact; beyond, the normal curve is close to it


class Incident(NamedTuple):
    """Something that may explain a swing in the chances."""

    gainer: str | None
    loser: str | None
    worth: float  # in the analyst's `unit`
    at: Place | None
    text: str  # a clause, with no full stop


class Appraisal(NamedTuple):
    """A position, as the input of a fitted model."""

    model: str  # its name in the analyst's file
    stage: float  # from 0 to 1, as the game goes on; the weights change with it
    seats: list[Features | None]  # None for a seat that is out
    incidents: Sequence[Incident] = ()  # since the last appraisal, and in no fact


class Mistake(NamedTuple):
    turn: int
    kind: str
    cost: float  # in the analyst's `unit`
    at: Place | None
    text: str


class Critic(ABC):
    """Follows one seat through a game. It has only that seat's knowledge and reports."""

    @abstractmethod
    def begin(self, turn: int) -> None:
        """The seat is about to take its first step of a turn."""

    @abstractmethod
    def end(self) -> None:
        """The seat is about to end its turn."""

    @abstractmethod
    def hear(self, reports: list[Json]) -> None:
        """What one step of anyone's told the seat, if more than routine."""

    @abstractmethod
    def mistakes(self) -> list[Mistake]: ...


class Analyst(ABC, Generic[StateT, KnowledgeT]):
    """One is made for each review, and is shown the game in order."""

    models: ClassVar[Path]  # the file of fitted weights
    unit: ClassVar[str]  # of a cost or a worth
    subjects: ClassVar[dict[str, str]]  # each subject of a feature, as what a seat gains in
    routine: ClassVar[frozenset[str]]  # the kinds of report that it has no use for

    def __init__(self, seats: tuple[str, ...]) -> None:
        self.seats = seats

    @abstractmethod
    def appraise(self, state: StateT) -> Appraisal:
        """The position as it truly is."""

    @abstractmethod
    def guess(self, knowledge: KnowledgeT, turn: int) -> Appraisal:
        """The position as one seat knows it."""

    @abstractmethod
    def critic(self, knowledge: KnowledgeT) -> Critic: ...

    @abstractmethod
    def worth(self, fact: Fact) -> float:
        """Of what is taken, lost or built; or what is at stake in a fight."""

    def count_luck(self, facts: Iterable[Fact], reports: Iterable[Json]) -> None:
        """Take in one turn. A game with no dice has nothing to do."""

    def luck(self, seat: str) -> Json | None:
        """The game's own fields, with a `percentile` and a `text`."""
        return None


def grown(**amounts: float) -> Features:
    """Each amount in two forms: one that compares seats by ratio, and one that heeds size too."""
    features = {}
    for subject, amount in amounts.items():
        features[f"{subject}.log"], features[f"{subject}.root"] = log1p(amount), sqrt(1 + amount)
    return features


def against_the_clock(score: float, turn: int, limit: int) -> Features:
    """The score that decides a game at its turn limit counts for more as that draws near."""
    nearness = 1 / sqrt(1 + max(0, limit - turn)) if limit else 0.0
    # The factor keeps these as large as other features, since the fit holds all weights down alike.
    return {"clock.far": 5 * score * nearness, "clock.near": 5 * score * nearness**2}


class Rolls:
    """A run of chances that a seat took, each for a stake."""

    def __init__(self, rolls: Iterable[tuple[float, bool, float]] = ()) -> None:
        self.rolls = list(rolls)  # (chance, won, stake)

    def __len__(self) -> int:
        return len(self.rolls)

    def __add__(self, other: "Rolls") -> "Rolls":
        return Rolls(self.rolls + other.rolls)

    def add(self, chance: float, won: bool, stake: float = 1) -> None:
        self.rolls.append((chance, won, stake))

    def counted(self) -> Json:
        expected = sum(chance for chance, _, _ in self.rolls)
        return {"won": sum(won for _, won, _ in self.rolls), "expected": round(expected + 0.0, 6)}

    def weighed(self) -> Json:
        return {
            "stake": sum(stake for _, _, stake in self.rolls),
            "won": sum(stake for _, won, stake in self.rolls if won),
            "expected": round(sum((chance * stake for chance, _, stake in self.rolls), 0.0), 2),
        }

    def percentile(self) -> float:
        """Of all the ways that the dice could fall, how many in 100 win less. Ties count half."""
        won = self.weighed()["won"]
        if len(self) > FEW_ROLLS:
            surplus = won - sum(chance * stake for chance, _, stake in self.rolls)
            variance = sum(chance * (1 - chance) * stake**2 for chance, _, stake in self.rolls)
            return round(50 + 50 * erf(surplus / sqrt(2 * variance)), 1) if variance else 50.0
        ways: dict[float, float] = {0: 1.0}
        for chance, _, stake in self.rolls:
            before, ways = ways, defaultdict(float)
            for total, share in before.items():
                ways[total] += share * (1 - chance)
                ways[total + stake] += share * chance
        less = sum(share for total, share in ways.items() if total < won)
        return round(100 * (less + ways[won] / 2), 1)


def tell_percentile(percentile: float) -> str:
    if 30 <= percentile <= 70:
        return "ordinary luck"
    word, share = ("luckier", percentile) if percentile > 50 else ("unluckier", 100 - percentile)
    return f"{word} than {min(99, round(share))}% of games"
