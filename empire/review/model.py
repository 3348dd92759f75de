"""The fitted chances. A seat's score is a weighted sum of its features, and a softmax shares out
the win. Each weight is given at evenly spaced stages of the game, and runs straight between them.
"""

from functools import lru_cache
from math import exp
from pathlib import Path

import orjson

from ..analysis import Appraisal, Features

STAGES = 5

Weights = dict[str, list[float]]  # by feature, at each stage


@lru_cache(maxsize=8)
def read_models(path: Path) -> dict[str, Weights]:
    models: dict[str, Weights] = orjson.loads(path.read_bytes())
    return models


def blend(stage: float) -> tuple[int, float]:
    """The last stage with weights at or before this one, and how far it is on to the next."""
    place = stage * (STAGES - 1)
    before = min(int(place), STAGES - 2)
    return before, place - before


def terms(weights: Weights, stage: float, features: Features) -> Features:
    """What each feature adds to a seat's score."""
    before, part = blend(stage)
    return {
        name: value * ((1 - part) * weights[name][before] + part * weights[name][before + 1])
        for name, value in features.items()
    }


def chances(models: Path, appraisal: Appraisal) -> list[float]:
    """By seat. They add up to 1, and a seat that is out has none."""
    weights = read_models(models)[appraisal.model]
    scores = {
        seat: sum(terms(weights, appraisal.stage, features).values())
        for seat, features in enumerate(appraisal.seats)
        if features is not None
    }
    best = max(scores.values(), default=0)
    odds = {seat: exp(score - best) for seat, score in scores.items()}
    total = sum(odds.values())
    return [odds[seat] / total if seat in odds else 0.0 for seat in range(len(appraisal.seats))]


def shares(winners: tuple[int, ...], seats: int) -> list[float]:
    """A result in the terms of a chance: those who tie share the win."""
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(seats)]
