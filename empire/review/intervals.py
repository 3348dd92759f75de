"""How sure a share of some games is."""

from math import sqrt
from statistics import NormalDist

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


def wilson_interval(score: float, games: int) -> list[float]:
    """Unlike mean ± error, it stays honest for a few games and for a clean sweep."""
    weight = Z**2 / games
    middle, spread = score + weight / 2, sqrt(weight * score * (1 - score) + weight**2 / 4)
    return [abs(round((middle + side * spread) / (1 + weight), 4)) for side in (-1, 1)]
