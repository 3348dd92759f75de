"""Fitting a master's weights by play: `python -m empire.arena.tuning --help`.

Each generation of CMA-ES proposes many sets of weights, in heats. A heat plays the same new worlds,
in each seat, against one of the league's rivals or among itself, and the search moves toward the
best of each heat. One game says little, so it is the number of candidates that tells, and not the
worlds of each.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import orjson

from .._core import Dice
from ..errors import MALFORMED, BadInput, EmpireError
from ..play.setup import new_secret
from ..reading.text import quote, read_json
from ..reading.weights import read_weights
from ..ruleset import Json, Weights, find_ruleset
from ..store.files import new_file
from .entrants import Entrant, check_weights
from .matches import Match, Result, Terms, points
from .tournament import play_in_order
from .venues import Venue, open_venue, processors

CANDIDATE = "candidate"  # and its place in the generation
EACH_OTHER = "heat"  # as a rival in a league


class Fit(NamedTuple):
    """All that decides a fit's result, but for how many generations it runs."""

    rules: str
    seed: str
    start: Weights
    names: Sequence[str]  # of the weights that may change
    population: int
    worlds: int  # that each candidate plays in a generation
    spread: float  # of the first candidates, as a share of each weight's range
    heat: int = 8  # candidates that play the same worlds

    def heats(self) -> list[slice]:
        return [slice(first, first + self.heat) for first in range(0, self.population, self.heat)]


class Search:
    """CMA-ES over the free weights, each scaled to run from 0 to 1. It is replayed to resume."""

    def __init__(self, fit: Fit) -> None:
        try:
            cmaes, numpy = import_module("cmaes"), import_module("numpy")
        except ImportError:
            raise BadInput(
                "bad-option", "The tuner needs cmaes. Install Empire with its `tune` extra."
            ) from None
        self._fit, self._ranges = fit, find_ruleset(fit.rules).tuning().ranges
        spans = [(fit.start[name], *self._ranges[name]) for name in fit.names]
        mean = numpy.array([(value - least) / max(1, most - least) for value, least, most in spans])
        seed = Dice(new_secret(fit.seed), "search").below(2**31 - 1)
        # A full covariance would take far more generations to learn than there is time for.
        self._optimiser = cmaes.SepCMA(mean, fit.spread, seed=seed, population_size=fit.population)
        self._points: list[Any] = []
        self._means = [mean]

    def propose(self) -> list[Weights]:
        self._points = [self._optimiser.ask() for _ in range(self._fit.population)]
        return [self._weights(point) for point in self._points]

    def learn(self, scores: Sequence[float]) -> None:
        # Worlds and rivals differ more than candidates do, so each is judged within its heat.
        scores = [own - fmean(scores[heat]) for heat in self._fit.heats() for own in scores[heat]]
        # Past the end of a range all points play alike, so they are drawn gently back.
        strays = [float(((point - point.clip(0, 1)) ** 2).sum()) for point in self._points]
        losses = [stray - score for stray, score in zip(strays, scores, strict=True)]
        self._optimiser.tell(list(zip(self._points, losses, strict=True)))
        self._means.append(self._optimiser.mean.copy())

    @property
    def best(self) -> Weights:
        """The search's middle over its last third. Any one candidate's score is mostly luck."""
        latest = self._means[len(self._means) * 2 // 3 :]
        return self._weights(sum(latest) / len(latest))

    def _weights(self, point: Any) -> Weights:
        weights = dict(self._fit.start)
        for name, share in zip(self._fit.names, point.clip(0, 1), strict=True):
            least, most = self._ranges[name]
            weights[name] = least + round(float(share) * (most - least))
        return weights


def _games(fit: Fit, generation: int, candidates: Sequence[Weights]) -> Iterator[Match]:
    heats, fixed = fit.heats(), find_ruleset(fit.rules).tuning().fixed
    entrants = [
        Entrant(f"{CANDIDATE}-{place}", "master", weights={**weights, **fixed})
        for place, weights in enumerate(candidates)
    ]
    for place, heat in enumerate(heats, generation * len(heats)):
        for number in range(place * fit.worlds, (place + 1) * fit.worlds):
            yield from _fixture(fit, number, entrants[heat])


def _fixture(fit: Fit, number: int, heat: Sequence[Entrant]) -> Iterator[Match]:
    """One world's games, with each candidate in each seat. Settings come in turn, rivals by lot."""
    tuning = find_ruleset(fit.rules).tuning()
    seats, options, max_turns = tuning.settings[number % len(tuning.settings)]
    # With no press, since the weights value positions and not deals.
    terms = Terms((), fit.rules, options, f"{fit.seed}/{number}", max_turns, 0, True, seats, "none")
    lot = Dice(new_secret(fit.seed), f"league/{number}").below(len(tuning.rivals))
    name, style = list(tuning.rivals.items())[lot]
    world = terms.world(1)
    places = range(len(world.seats))
    if style == EACH_OTHER:  # so that one game tells of as many candidates as it has seats
        tables = [[heat[(i + seat) % len(heat)] for seat in places] for i in range(len(heat))]
    else:
        rival = _rival(fit, name, style)
        tables = [[rival if s != seat else own for s in places] for own in heat for seat in places]
    return (Match(0, world, tuple(table), 0) for table in tables)


def _rival(fit: Fit, name: str, style: str | Json) -> Entrant:
    if isinstance(style, str):
        return Entrant(name, style)
    # A master of the league is the one that the fit began with.
    style = {**fit.start, **style} if style.get("base") == "master" else style
    return check_weights(Entrant(name, "master", (), style, name), fit.rules)


def _credits(result: Result) -> Mapping[str, float]:
    """At the turn limit, a share by squared holdings: it says more than who was just ahead."""
    squares = dict.fromkeys(result["seats"].values(), 0)
    for seat, held in result["holdings"].items():
        squares[result["seats"][seat]] += held**2
    if result["outcome"] and result["outcome"]["reason"] == "turn-limit" and any(squares.values()):
        return {name: square / sum(squares.values()) for name, square in squares.items()}
    return {name: float(share) for name, share in points(result, True).items()}


def _scores(games: Iterable[Match], population: int, venue: Venue) -> list[float]:
    numbered = (game._replace(number=number) for number, game in enumerate(games, 1))
    earned = defaultdict(list)
    for result in play_in_order(numbered, venue):
        for name, credit in _credits(result).items():
            earned[name].append(credit)
    return [fmean(earned[f"{CANDIDATE}-{place}"]) for place in range(population)]


def tune(
    fit: Fit,
    generations: int,
    folder: Path,
    jobs: int | None = None,
    scheduler: str | None = None,
    report: Callable[[int, list[float]], None] = lambda *_: None,
) -> Weights:
    """After each generation, `folder` has its scores and the best weights so far."""
    search, terms = Search(fit), orjson.loads(orjson.dumps(fit._asdict()))
    history = _recall(folder / "scores.json", terms)
    with open_venue(jobs, scheduler) as venue:
        for generation in range(generations):
            candidates = search.propose()
            if generation == len(history):
                scores = _scores(_games(fit, generation, candidates), fit.population, venue)
                history.append(scores)
                _write(folder / "scores.json", {"fit": terms, "scores": history})
                report(generation + 1, scores)
            search.learn(history[generation])
            _write(folder / "weights.json", dict(search.best))
    return search.best


def _recall(path: Path, terms: Json) -> list[list[float]]:
    if not path.exists():
        return []
    kept = read_json(path)
    try:
        history = [[float(score) for score in scores] for scores in kept["scores"]]
        if kept["fit"] == terms and {len(scores) for scores in history} <= {terms["population"]}:
            return history
    except MALFORMED:
        pass
    raise BadInput(
        "other-tournament",
        f"{path} is of another fit. Repeat the command that began it, or give another folder.",
    )


def _write(path: Path, document: Json) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput("storage", f"Cannot make {path.parent}: {error.strerror}.") from None
    with new_file(path, lambda: True) as stream:
        stream.write(orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))


def _read_fit(given: argparse.Namespace) -> Fit:
    tuning = find_ruleset(given.rules).tuning()
    start = tuning.levels.get(given.start)
    start = start or read_weights(read_json(Path(given.start)), given.start, tuning)
    free = [name for name in tuning.ranges if name not in tuning.fixed]
    names = given.only.split(",") if given.only else free
    if unknown := [name for name in names if name not in free]:
        raise BadInput(
            "bad-weights", f"{quote(unknown[0])} is no weight to fit. Leave it out of --only."
        )
    if min(len(names), given.heat) < 2 or given.population < 4 or given.worlds < 1:
        raise BadInput(
            "bad-option",
            "Give two weights or more, a population from 4, heats from 2, and a world or more.",
        )
    if not 0 < given.spread <= 1:
        raise BadInput("bad-option", "Give a spread above 0 and up to 1.")
    sizes = given.population, given.worlds, given.spread, given.heat
    return Fit(given.rules, given.seed, start, names, *sizes)


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser("python -m empire.arena.tuning", description=__doc__)
    parser.add_argument("folder", type=Path, help="for weights.json, and the scores to resume from")
    parser.add_argument("--rules", default="deluxe")
    parser.add_argument("--start", default="master", help="a level, or a file of weights")
    parser.add_argument("--only", metavar="NAME,NAME", help="fit these weights alone")
    parser.add_argument("--seed", default="fit")
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--population", type=int, default=128, help="candidates in a generation")
    parser.add_argument("--heat", type=int, default=8, help="of them, that play the same worlds")
    parser.add_argument("--worlds", type=int, default=1, help="that each plays, in every seat")
    parser.add_argument("--spread", type=float, default=0.12, help="as a share of each range")
    parser.add_argument("--jobs", type=int, help="games at once: one for each processor")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    given = parser.parse_args(arguments)

    def report(generation: int, scores: list[float]) -> None:
        sys.stderr.write(f"generation {generation}: mean score {fmean(scores):.3f}\n")

    try:
        jobs = given.jobs if given.jobs or given.scheduler else processors()
        tune(_read_fit(given), given.generations, given.folder, jobs, given.scheduler, report)
    except EmpireError as error:
        sys.stderr.write(f"{error}\n")
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
