"""Fits the review's chances to simulated games, and writes each game's `review/models.json`.

    python benchmarks/review_fit.py [RULES...]

It needs numpy. The games have fixed seeds, so it repeats the weights that are shipped.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import orjson
from review_games import PLANS, Sample, samples

from empire.review.model import STAGES, Weights, blend
from empire.ruleset import find_ruleset

SHRINKING = 2.0  # the penalty on a weight's square
SMOOTHING = 8.0  # and on that of its change from one stage to the next
ROUNDS = 25


def softmax(scores: np.ndarray, starts: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """Within each position. Its rows begin at its entry in `starts`, and have it as their owner."""
    odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owners])
    return odds / np.add.reduceat(odds, starts)[owners]


def maximise(
    rows: np.ndarray, won: np.ndarray, owners: np.ndarray, penalty: np.ndarray, least: float
) -> np.ndarray:
    """The likeliest weights that are all at least `least`, by Newton's method."""
    starts = np.flatnonzero(np.diff(owners, prepend=-1))

    def cost(weights: np.ndarray) -> float:
        chances = softmax(rows @ weights, starts, owners)
        return -won @ np.log(chances + 1e-300) + weights @ penalty @ weights / 2

    weights = np.zeros(rows.shape[1])
    for _ in range(ROUNDS):
        chances = softmax(rows @ weights, starts, owners)
        weighted = rows * chances[:, None]
        means = np.add.reduceat(weighted, starts)
        slope = rows.T @ (chances - won) + penalty @ weights
        step = bounded_step(rows.T @ weighted - means.T @ means + penalty, slope, least - weights)
        before = cost(weights)
        while (gain := before - cost(weights + step)) < -1e-9:
            step /= 2
        weights += step
        if gain < 1e-3:
            break
    return weights


def bounded_step(curve: np.ndarray, slope: np.ndarray, least: np.ndarray) -> np.ndarray:
    """The lowest point of a quadratic above some bounds, by finding which of them hold."""
    step, free = np.zeros(len(slope)), least < 0
    for _ in range(10 * len(slope)):
        goal = np.where(free, 0, least)
        goal[free] = np.linalg.solve(curve[np.ix_(free, free)], -(slope + curve @ goal)[free])
        if (crossing := np.flatnonzero(goal < least)).size:
            parts = (step - least)[crossing] / (step - goal)[crossing]
            step += parts.min() * (goal - step)
            free[crossing[parts.argmin()]] = False
            continue
        step, pull = goal, np.where(free, 0, slope + curve @ goal)
        if pull.min() > -1e-6:
            break
        free[pull.argmin()] = True
    return step


def fit(positions: list[Sample]) -> Weights:
    """No weight is negative, so to gain a city or a piece never lowers a seat's chance."""
    live = [
        (number, sample.appraisal.stage, features, share)
        for number, sample in enumerate(positions)
        for features, share in zip(sample.appraisal.seats, sample.result, strict=True)
        if features is not None
    ]
    names = sorted({name for _, _, features, _ in live for name in features})
    values = np.array([[features.get(name, 0) for name in names] for _, _, features, _ in live])
    stages = np.zeros((len(live), STAGES))
    for row, (_, stage, _, _) in zip(stages, live, strict=True):
        before, part = blend(stage)
        row[before : before + 2] = 1 - part, part
    rows = (values[:, :, None] * stages[:, None, :]).reshape(len(live), -1)
    changes = np.diff(np.eye(STAGES), axis=0)
    penalty = SHRINKING * np.eye(STAGES) + SMOOTHING * changes.T @ changes
    won, owners = np.array([each[3] for each in live]), np.array([each[0] for each in live])
    weights = maximise(rows, won, owners, np.kron(np.eye(len(names)), penalty), 0)
    return dict(zip(names, (weights.reshape(-1, STAGES).round(3) + 0).tolist(), strict=True))


def write(path: Path, models: dict[str, Weights]) -> None:
    """A feature a line. Two rules may share a file, so its other models stay."""
    models = (orjson.loads(path.read_bytes()) if path.exists() else {}) | models
    blocks = (
        f'  "{model}": {{\n'
        + ",\n".join(f'    "{name}": {row}' for name, row in weights.items())
        + "\n  }"
        for model, weights in sorted(models.items())
    )
    path.write_text("{\n" + ",\n".join(blocks) + "\n}\n")


def fit_rules(rules: str, games: Iterable[list[Sample]]) -> None:
    by_model = defaultdict(list)
    for game in games:
        for sample in game:
            by_model[sample.appraisal.model].append(sample)
    path = find_ruleset(rules).analyst(()).models
    write(path, {model: fit(positions) for model, positions in by_model.items()})
    counts = ", ".join(f"{model} on {len(each):,}" for model, each in by_model.items())
    print(f"{rules}: fitted {counts} positions")


if __name__ == "__main__":
    for rules in sys.argv[1:] or PLANS:
        fit_rules(rules, (samples(rules, f"fit-{n}") for n in range(PLANS[rules].fitted)))
