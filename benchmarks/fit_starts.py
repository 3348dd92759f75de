"""Fits the appraisal of Deluxe starts to played games, and rewrites its weights.

    python benchmarks/fit_starts.py

The games are the same on every run. They are kept in build/, so a second fit is quick: delete
them after a change to start_games.py.
"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson
from start_games import Deal, Readings, play_world, world_of, worlds

from empire.deluxe.world.appraisal import DOUBLING, WEIGHT_SCALE, Appraiser, Features, table_for

CHECKOUT = Path(__file__).resolve().parent.parent
GAMES = CHECKOUT / "build" / "start_games.json"
WEIGHTS = CHECKOUT / "empire" / "deluxe" / "world" / "appraisal.json"

LUCKY_STRIDES = 12  # later, fighters and ships kill infantry too, which is no luck
LEAD_POWER = 3  # a seat's chance of winning goes about as this power of its cities
RIDGE = 1.0
NEWTON_STEPS = 8


class Sample(NamedTuple):
    """One game, by seat."""

    causes: np.ndarray  # the features in doublings, then the luck of each stride
    chances: np.ndarray  # of winning, when play stopped


def played_games() -> list[tuple[Deal, Readings]]:
    if not GAMES.exists():
        with ProcessPoolExecutor() as pool:
            games = [game for world in pool.map(play_world, worlds()) for game in world]
        GAMES.parent.mkdir(exist_ok=True)
        GAMES.write_bytes(orjson.dumps(games, default=list))
    return [(Deal(*deal), readings) for deal, readings in orjson.loads(GAMES.read_bytes())]


def luck(readings: Readings) -> np.ndarray:
    """The early fights that each seat won less those it lost, against its size at the time.

    They are tosses of a coin, whatever the start. Allowing for them takes away half of the noise.
    """
    opening = [[(1, 0)] * len(readings[0]), *readings, *[readings[-1]] * LUCKY_STRIDES]
    held, fights = np.array(opening[: LUCKY_STRIDES + 1]).T
    return np.diff(held + fights) / (held[:, :-1] + 1)


def samples(games: list[tuple[Deal, Readings]]) -> Iterator[Sample]:
    for terms, played in groupby(games, lambda game: game[0].world):
        _, grid, cities = world_of(*terms)
        appraiser = Appraiser(grid, cities)
        for deal, readings in played:
            features = np.array(appraiser.features(deal.starts)) / DOUBLING
            lead = np.array([held for held, _ in readings[-1]]) ** LEAD_POWER
            yield Sample(np.hstack([features, luck(readings)]), lead / lead.sum())


def fit(games: list[Sample]) -> np.ndarray:
    """A conditional logit, by Newton's method: a seat's chance goes as e to its weighted causes."""
    weights = np.zeros(games[0].causes.shape[1])
    for _ in range(NEWTON_STEPS):
        slope, curve = -RIDGE * weights, RIDGE * np.eye(len(weights))
        for causes, chances in games:
            centred = causes - causes.mean(axis=0)
            expected = np.exp(centred @ weights)
            expected /= expected.sum()
            mean = expected @ centred
            slope += (chances - expected) @ centred
            curve += (centred.T * expected) @ centred - np.outer(mean, mean)
        weights += np.linalg.solve(curve, slope)
    return weights[: len(Features._fields)]


def main() -> None:
    by_table: dict[str, list[Sample]] = {}
    for sample in samples(played_games()):
        by_table.setdefault(table_for(len(sample.chances)), []).append(sample)
    tables = {}
    for name, games in by_table.items():
        tables[name] = Features(*(round(WEIGHT_SCALE * weight) for weight in fit(games)))._asdict()
        print(f"{name}, from {len(games)} games: {tables[name]}")
    WEIGHTS.write_bytes(
        orjson.dumps(tables, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    )


if __name__ == "__main__":
    main()
