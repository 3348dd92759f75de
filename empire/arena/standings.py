"""A tournament's results as standings. They are summed exactly, and none is kept."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NotRequired, TypedDict

from ..review.intervals import wilson_interval
from . import statistics
from .matches import DEEDS, Result, Terms, points
from .statistics import SequentialTest, Verdict


class Standing(TypedDict):
    name: str
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    won_by_forfeit: int
    score: float
    earned_score: float  # with the games won by forfeit counted as lost
    interval: list[float]
    paired_interval: list[float]
    elo: float
    elo_interval: list[float]
    built: dict[str, int]
    lost: dict[str, int]
    killed: dict[str, int]


class FirstForfeit(TypedDict):
    game: int
    turn: int
    name: str
    message: str


class Lengths(TypedDict):
    shortest: int
    median: int
    longest: int
    at_limit: int  # how many games


class Sprt(TypedDict):
    verdict: Verdict
    llr: float
    bounds: list[float]
    elo0: float
    elo1: float
    trials: int


class Report(TypedDict):
    games: int
    standings: list[Standing]
    first_forfeits: list[FirstForfeit]
    turns: Lengths
    sprt: NotRequired[Sprt]


class Record:
    """One entrant's results. An equal would score `par`."""

    def __init__(self, name: str, par: Fraction) -> None:
        self.name, self.par = name, par
        self.first_forfeit: FirstForfeit | None = None
        self._games: Counter[Fraction] = Counter()  # by its share of the point
        self._trials: dict[Fraction, Fraction] = {}
        self._forfeits = self._gifts = 0
        self._pieces: dict[str, Counter[str]] = {deed: Counter() for deed in DEEDS}

    def add_game(self, result: Result, share: Fraction) -> None:
        self._games[share] += 1
        for deed, counts in self._pieces.items():
            counts.update(result["pieces"][self.name][deed])
        if (forfeit := result["forfeit"]) and forfeit["name"] == self.name:
            self._forfeits += 1
            first = FirstForfeit(game=result["game"], turn=result["turn"], **forfeit)
            self.first_forfeit = self.first_forfeit or first
        elif forfeit:
            self._gifts += 1

    def add_trial(self, share: Fraction, weight: Fraction) -> None:
        self._trials[share] = self._trials.get(share, 0) + weight

    @property
    def _points(self) -> Fraction:
        return sum((share * games for share, games in self._games.items()), Fraction())

    @property
    def score(self) -> Fraction:
        return self._points / self._games.total()

    def standing(self) -> Standing:
        games, wins, losses = self._games.total(), self._games[Fraction(1)], self._games[Fraction()]
        score = float(self.score)
        paired = statistics.paired_interval(self._trials)
        built, lost, killed = (dict(self._pieces[deed].most_common()) for deed in DEEDS)
        return Standing(
            name=self.name,
            games=games,
            wins=wins,
            draws=games - wins - losses,
            losses=losses,
            forfeits=self._forfeits,
            won_by_forfeit=self._gifts,
            score=score,
            earned_score=float((self._points - self._gifts) / games),
            interval=wilson_interval(score, games),
            paired_interval=paired,
            elo=statistics.elo(score, self.par),
            elo_interval=[statistics.elo(end, self.par) for end in paired],
            built=built,
            lost=lost,
            killed=killed,
        )


class Scoreboard:
    """Takes the trials in order, so that it stops at the same one however they were played."""

    def __init__(self, terms: Terms, trial_games: int, test: SequentialTest | None) -> None:
        self._solo, self._trial_games, self._test = terms.solo, trial_games, test
        par = Fraction(1, trial_games)
        self._records = {
            entrant.name: Record(entrant.name, 1 - par if place else par)
            for place, entrant in enumerate(terms.entrants)
        }
        self._tested = self._records[terms.entrants[0].name]
        self._lengths: Counter[int] = Counter()
        self._evidence: Counter[Fraction] = Counter()  # the trials that the test counts
        self._at_limit = 0
        self._llr = 0.0

    @property
    def is_decided(self) -> bool:
        return statistics.verdict(self._llr) != "undecided"

    def add(self, trial: Sequence[Result]) -> None:
        """The last may be short of some games."""
        means: dict[str, Fraction] = {}
        for result in trial:
            self._lengths[result["turn"]] += 1
            self._at_limit += bool(
                result["outcome"] and result["outcome"]["reason"] == "turn-limit"
            )
            for name, share in points(result, self._solo).items():
                self._records[name].add_game(result, share)
                means[name] = means.get(name, 0) + share / len(trial)
        for name, mean in means.items():
            self._records[name].add_trial(mean, Fraction(len(trial), self._trial_games))
        if self._test is None or len(trial) < self._trial_games:
            return
        # An opponent may fail just when it is winning, so its forfeits count as its wins here.
        name = self._tested.name
        gifts = sum(bool(each["forfeit"] and each["forfeit"]["name"] != name) for each in trial)
        self._evidence[means[name] - Fraction(gifts, len(trial))] += 1
        self._llr = self._test.llr(self._evidence, self._tested.par)

    def report(self) -> Report:
        records = sorted(self._records.values(), key=lambda record: -record.score)
        lengths = sorted(self._lengths.elements())
        report = Report(
            games=len(lengths),
            standings=[record.standing() for record in records],
            first_forfeits=[each.first_forfeit for each in records if each.first_forfeit],
            turns=Lengths(
                shortest=lengths[0],
                median=lengths[len(lengths) // 2],
                longest=lengths[-1],
                at_limit=self._at_limit,
            ),
        )
        if self._test:
            bound = round(statistics.LLR_BOUND, 4)
            report["sprt"] = Sprt(
                verdict=statistics.verdict(self._llr),
                llr=round(self._llr, 4),
                bounds=[-bound, bound],
                elo0=self._test.elo0,
                elo1=self._test.elo1,
                trials=self._evidence.total(),
            )
        return report
