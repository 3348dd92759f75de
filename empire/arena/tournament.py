"""A tournament: every two entrants meet on the same worlds, and the results become standings."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from fractions import Fraction
from math import sqrt
from pathlib import Path
from statistics import NormalDist
from typing import TypedDict

from ..errors import BadInput
from ..shapes import Progress
from .archive import Archive
from .matches import Result, Terms, matches, points
from .venues import Venue, open_venue

CONFIDENCE = 0.95


class Standing(TypedDict):
    name: str
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    score: float
    interval: list[float]


class Record:
    """One entrant's results. They are summed exactly, so their order makes no difference."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.first_forfeit: Result | None = None
        self._games_by_points: Counter[Fraction] = Counter()
        self._forfeits = 0

    def add(self, result: Result, share: Fraction) -> None:
        self._games_by_points[share] += 1
        if result["forfeit"] and result["forfeit"]["name"] == self.name:
            self._forfeits += 1
            if self.first_forfeit is None or result["game"] < self.first_forfeit["game"]:
                self.first_forfeit = result

    @property
    def score(self) -> Fraction:
        total = sum(share * games for share, games in self._games_by_points.items())
        return Fraction(total, self._games_by_points.total())

    def standing(self) -> Standing:
        tally = self._games_by_points
        games, wins, losses = tally.total(), tally[Fraction(1)], tally[Fraction(0)]
        return Standing(
            name=self.name,
            games=games,
            wins=wins,
            draws=games - wins - losses,
            losses=losses,
            forfeits=self._forfeits,
            score=float(self.score),
            interval=wilson_interval(float(self.score), games),
        )


def wilson_interval(score: float, games: int) -> list[float]:
    """Unlike mean ± error, it stays honest for a few games and for a clean sweep."""
    weight = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2 / games
    middle, spread = score + weight / 2, sqrt(weight * score * (1 - score) + weight**2 / 4)
    return [abs(round((middle + side * spread) / (1 + weight), 4)) for side in (-1, 1)]


def run_tournament(
    terms: Terms,
    jobs: int | None = None,
    scheduler: str | None = None,
    folder: Path | None = None,
    progress: Progress | None = None,
) -> list[Record]:
    """The entrants' records, best first."""
    if terms.games < 2 or terms.games % 2:
        raise BadInput(
            "bad-option",
            "Each world is played twice, with the seats swapped, so --games must be even. "
            f"Give {max(2, terms.games + 1)}.",
        )
    terms.world(1)  # a bad option shows here, before a process is started or a folder made
    records = {entrant.name: Record(entrant.name) for entrant in terms.entrants}
    archive = None if folder is None else Archive(folder, terms)
    with open_venue(jobs, scheduler) as venue:
        for done, result in enumerate(_results(terms, venue, archive), 1):
            for name, share in points(result).items():
                records[name].add(result, share)
            if progress:
                progress(done, terms.total)
    return sorted(records.values(), key=lambda record: -record.score)


def _results(terms: Terms, venue: Venue, archive: Archive | None) -> Iterator[Result]:
    """In any order. Only a few games are handed out at once, so memory does not grow with them."""
    playing: set[Future[tuple[Result, bytes]]] = set()

    def finish_some() -> Iterator[Result]:
        for future in wait(playing, return_when=FIRST_COMPLETED).done:
            playing.remove(future)
            result, export = future.result()
            if archive:
                archive.keep(result, export)
            yield result

    for match in matches(terms):
        if archive and (kept := archive.recall(match)):
            yield kept
            continue
        playing.add(venue.submit(match, archive is not None))
        while len(playing) >= venue.room():
            yield from finish_some()
    while playing:
        yield from finish_some()
