"""What a run of results proves: intervals, Elo, and the sequential test.

A *trial* is an entrant's mean share of the points from all its games on one world against one
opponent. Those games are far from independent, since the better start tends to win both, but the
trials are. Their distribution is unknown, so for each supposed score this takes the likeliest one
that has that mean, as the generalised test of Stockfish's fishtest does.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import log, log10
from typing import Literal, NamedTuple

from ..review.intervals import Z

ERROR_RATE = 0.05  # of the sequential test, either way
MAX_ELO = 1200  # which a clean sweep, and an interval with no end, are given

# The usual log((1 - rate) / rate) errs about as often as that rate. This leaves a margin under it.
LLR_BOUND = -log(0.8 * ERROR_RATE)

Trials = Mapping[Fraction, Fraction | int]  # how many had each result
Verdict = Literal["stronger", "not-stronger", "undecided"]


def paired_interval(trials: Trials) -> list[float]:
    """The scores that a score test would not reject. For trials of 0 and 1 it is Wilson's."""
    results = _floats(trials)
    count = sum(times for _, times in results)
    mean = sum(result * times for result, times in results) / count

    def is_plausible(score: float) -> bool:
        return count * (mean - score) * _tilt(results, score) <= Z**2

    return [round(_edge(is_plausible, mean, end), 4) for end in (0, 1)]


def elo(score: float, par: Fraction) -> float:
    """The lead over its opponents of an entrant whose equal would score `par`."""
    if not 0 < score < 1:
        return MAX_ELO if score else -MAX_ELO
    lead = 400 * log10(score / (1 - score) * (1 - par) / par)
    return round(max(-MAX_ELO, min(MAX_ELO, lead)), 1) + 0  # never minus zero


def score_for(lead: float, par: Fraction) -> float:
    odds: float = 10 ** (lead / 400) * par / (1 - par)
    return odds / (1 + odds)


class SequentialTest(NamedTuple):
    """Whether an entrant leads by `elo1` rather than by `elo0`."""

    elo0: float
    elo1: float

    def llr(self, trials: Trials, par: Fraction) -> float:
        """The log of how much likelier the trials are if it does."""
        results = _floats(trials)
        misfit0, misfit1 = (_misfit(results, score_for(lead, par)) for lead in self)
        return misfit0 - misfit1


def verdict(llr: float) -> Verdict:
    return "undecided" if abs(llr) < LLR_BOUND else "stronger" if llr > 0 else "not-stronger"


def _floats(trials: Trials) -> list[tuple[float, float]]:
    """In order, so that the sums come out the same however the trials arrived."""
    return [(float(result), float(times)) for result, times in sorted(trials.items()) if times]


def _tilt(results: list[tuple[float, float]], score: float) -> float:
    """The likeliest distribution with this mean divides each frequency by 1 + tilt * (x - score).

    It may also give weight to a 0 or a 1 that has not been seen, which bounds the tilt, and is why
    a few equal trials prove little. Its variance is (mean - score) / tilt.
    """

    def is_short(tilt: float) -> bool:
        return sum(times * (x - score) / (1 + tilt * (x - score)) for x, times in results) > 0

    return _edge(is_short, -1 / (1 - score), 1 / score)


def _misfit(results: list[tuple[float, float]], score: float) -> float:
    """How much log-likelihood it costs to suppose this mean."""
    tilt = _tilt(results, score)
    return sum(times * log(1 + tilt * (x - score)) for x, times in results)


def _edge(holds: Callable[[float], bool], start: float, end: float) -> float:
    """Where a condition ceases to hold, on the way from `start` to `end`. Neither is tried."""
    for _ in range(40 if start != end else 0):
        middle = (start + end) / 2
        start, end = (middle, end) if holds(middle) else (start, middle)
    return (start + end) / 2
