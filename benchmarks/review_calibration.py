"""How good the review's chances are, on games that they were not fitted to.

    python benchmarks/review_calibration.py [RULES...]

The yardstick is the best of several formulas on the game's plain score alone, fitted afresh at each
turn to the very games that it is scored on, which flatters it. It needs numpy.
"""

import sys
from collections.abc import Iterable

import numpy as np
from review_fit import maximise, softmax
from review_games import PLANS, Sample, samples

from empire.review.model import chances
from empire.ruleset import find_ruleset

SCORES = {"deluxe": "cities", "drake": "squares", "diplomacy": "centres", "calhamer": "centres"}
TARGET = 0.15  # in Deluxe, by which the Brier score must be under the yardstick's
BANDS = (0.1, 0.3, 0.5, 0.7, 0.9)  # each takes in 0.05 on either side
EXPERTS = ["red:expert", "blue:expert"], {"size": "60x40"}, None
EXPERT_GAMES = 250


def brier(given: np.ndarray, won: np.ndarray, positions: int) -> float:
    """Halved, so that for two seats it is the usual score of one."""
    return float(((given - won) ** 2).sum() / positions / 2)


def yardstick(positions: list[Sample], score: str) -> float:
    live = [
        (number, round(features[f"{score}.root"] ** 2 - 1) * features.get("alive", 1), share)
        for number, sample in enumerate(positions)
        for features, share in zip(sample.appraisal.seats, sample.result, strict=True)
        if features is not None
    ]
    owners, counts, won = map(np.array, zip(*live, strict=True))
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    share = counts / np.maximum(1, np.add.reduceat(counts, starts))[owners]
    forms = [counts, np.sqrt(counts), np.log1p(counts), share]
    scores = []
    for rows in (*(form[:, None] for form in forms), np.column_stack(forms)):
        weights = maximise(rows.astype(float), won, owners, 1e-3 * np.eye(rows.shape[1]), -1e3)
        scores.append(brier(softmax(rows @ weights, starts, owners), won, len(positions)))
    return min(scores)


def pairs(rules: str, positions: list[Sample]) -> tuple[np.ndarray, np.ndarray]:
    """Each chance that was given, and the share that its seat won."""
    models = find_ruleset(rules).analyst(()).models
    given = [chance for sample in positions for chance in chances(models, sample.appraisal)]
    return np.array(given), np.array([share for sample in positions for share in sample.result])


def report(rules: str, title: str, games: Iterable[list[Sample]]) -> list[float]:
    """Prints the scores, and gives how far under the yardstick they are."""
    ended = [game for game in games if game]
    truths = [sample for game in ended for sample in game if sample.witness is None]
    guesses = [sample for game in ended for sample in game if sample.witness is not None]
    print(f"{title}: {len(ended)} games that ended")
    gains = []
    for turn in PLANS[rules].marks:
        positions = [sample for sample in truths if sample.turn == turn]
        ours = brier(*pairs(rules, positions), len(positions))
        theirs = yardstick(positions, SCORES[rules])
        gains.append(1 - ours / theirs)
        line = (
            f"  turn {turn}, {len(positions)} games: Brier {ours:.3f}, {SCORES[rules]} alone "
            f"{theirs:.3f}, {gains[-1]:.1%} below"
        )
        if fogged := [sample for sample in guesses if sample.turn == turn]:
            line += f"; from one seat's knowledge {brier(*pairs(rules, fogged), len(fogged)):.3f}"
        print(line)
    for name, positions in (("truth", truths), ("one seat's knowledge", guesses)):
        if positions:
            given, won = pairs(rules, positions)
            bands = (f"{band:.0%}: {won[abs(given - band) <= 0.05].mean():.1%}" for band in BANDS)
            print(f"  given and won, from {name}: {', '.join(bands)}")
    return gains


def main() -> None:
    for rules in sys.argv[1:] or PLANS:
        gains = report(
            rules, rules, (samples(rules, f"try-{n}") for n in range(PLANS[rules].tried))
        )
        if rules == "deluxe":
            games = (samples(rules, f"experts-{n}", EXPERTS) for n in range(EXPERT_GAMES))
            report(rules, "deluxe, between experts on 60x40", games)
            if min(gains) < TARGET:
                sys.exit(f"Missed the target of {TARGET:.0%}.")


if __name__ == "__main__":
    main()
