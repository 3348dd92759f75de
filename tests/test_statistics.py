"""On made-up results with a known edge and strongly paired worlds, the claims hold."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from empire.arena.statistics import (
    ERROR_RATE,
    SequentialTest,
    elo,
    paired_interval,
    score_for,
    verdict,
)
from empire.review.intervals import wilson_interval

HALF = Fraction(1, 2)
RESULTS = (Fraction(0), HALF, Fraction(1))


def chances(score, split):
    """Of losing both games of a world, of the start deciding both, and of winning both."""
    return [1 - score - split / 2, split, score - split / 2]


@cache
def interval_of(counts):
    return paired_interval(dict(zip(RESULTS, counts, strict=True)))


@pytest.mark.parametrize(
    ("score", "split", "worlds"),
    [(0.5, 0.75, 20), (0.575, 0.75, 50), (0.7, 0.5, 30), (0.6, 0.1, 40)],
)
def test_the_paired_interval_covers_the_truth_95_times_in_100(score, split, worlds):
    dice, covered = random.Random(0), 0
    for _ in range(3000):
        drawn = Counter(dice.choices(range(3), chances(score, split), k=worlds))
        low, high = interval_of(tuple(drawn[index] for index in range(3)))
        covered += low <= score <= high
    assert 0.935 < covered / 3000 < 0.97


def test_pairing_narrows_the_interval_where_the_start_decides():
    low, high = paired_interval({HALF: 15, Fraction(1): 4, Fraction(0): 1})
    wide_low, wide_high = wilson_interval(23 / 40, 40)
    assert wide_low < low < 0.5 < 23 / 40 < high < wide_high


@pytest.mark.parametrize(("wins", "trials"), [(81, 263), (0, 20), (20, 20)])
def test_for_wins_and_losses_alone_it_is_wilsons(wins, trials):
    counts = {Fraction(1): wins, Fraction(0): trials - wins}
    assert paired_interval(counts) == wilson_interval(wins / trials, trials)


@pytest.mark.parametrize(("bounds", "split"), [((0, 60), 0.75), ((-50, 50), 0.5)])
def test_the_sequential_test_errs_no_more_often_than_it_claims(bounds, split):
    test, dice = SequentialTest(*bounds), random.Random(1)
    judge = cache(lambda counts: verdict(test.llr(dict(zip(RESULTS, counts, strict=True)), HALF)))
    for lead, wrong in zip(bounds, ("stronger", "not-stronger"), strict=True):
        odds, verdicts = chances(score_for(lead, HALF), split), Counter()
        for _ in range(2000):
            counts = [0, 0, 0]
            while (found := judge(tuple(counts))) == "undecided":
                counts[dice.choices(range(3), odds)[0]] += 1
            verdicts[found] += 1
        assert 0 < verdicts[wrong] <= ERROR_RATE * 2000


def test_a_few_equal_trials_decide_nothing_and_many_do():
    test = SequentialTest(0, 30)
    found = [verdict(test.llr({result: n}, HALF)) for result in RESULTS[1:] for n in (5, 100)]
    assert found == ["undecided", "not-stronger", "undecided", "stronger"]


@pytest.mark.parametrize(
    ("score", "par", "lead"),
    [(0.75, HALF, 190.8), (0.5, HALF, 0), (1, HALF, 1200), (1 / 7, Fraction(1, 7), 0)],
)
def test_elo(score, par, lead):
    assert (elo(score, par), elo(1 - score, 1 - par)) == (lead, -lead)
