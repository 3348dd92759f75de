"""The simulated games that the review's chances are fitted to, and those that they are tried on."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import NamedTuple

from empire import Simulation
from empire.analysis import Appraisal
from empire.play.playable import table_of
from empire.play.turns import Play
from empire.review.model import shares

LEVELS = ("easy", "standard", "expert")  # these keep their play, so a fit can be repeated
NAMES = ("red", "blue", "green", "yellow")
POWERS = ("austria", "england", "france", "germany", "italy", "russia", "turkey")
GIVE_UP = 600  # turns; a game that lasts longer is left out

Settings = tuple[list[str], dict[str, str], int | None]  # players, options and turn limit


def _levels(dice: Random, seats: int) -> list[str]:
    """More than half the games are between equals."""
    levels = dice.choices(LEVELS, (1, 2, 3), k=seats)
    if dice.random() < 0.4:
        levels = levels[:1] * seats
    return [f"{name}:{level}" for name, level in zip(NAMES, levels, strict=False)]


def _deluxe(dice: Random) -> Settings:
    [size] = dice.choices(("30x20", "40x30", "60x40", "80x50", "100x60"), (2, 5, 10, 2, 1))
    [seats] = dice.choices((2, 3, 4), (17, 2, 1) if size != "30x20" else (1, 0, 0))
    limit = dice.randrange(30, 160) if dice.random() < 0.12 else None
    return _levels(dice, seats), {"size": size}, limit


def _drake(dice: Random) -> Settings:
    [seats] = dice.choices((2, 3, 4), (6, 2, 2))
    limit = dice.randrange(30, 300) if dice.random() < 0.3 else None
    return _levels(dice, seats), {"board": dice.choice(("earth", "random"))}, limit


def _diplomacy(dice: Random) -> Settings:
    """The expert is left out, since one game of them takes as long as thirty of `easy`."""
    [keen] = dice.choices((0, 0.3, 1), (2, 2, 1))
    players = [f"{power}:{'standard' if dice.random() < keen else 'easy'}" for power in POWERS]
    return players, {}, dice.randrange(8, 60) if dice.random() < 0.25 else None


class Plan(NamedTuple):
    settings: Callable[[Random], Settings]
    fitted: int  # games
    tried: int
    stride: int  # turns from one position to the next
    marks: tuple[int, ...]  # the turns at which the chances are scored


PLANS = {
    "deluxe": Plan(_deluxe, 1800, 1000, 10, (40, 80, 120)),
    "drake": Plan(_drake, 1200, 300, 10, (40, 80, 120)),
    "diplomacy": Plan(_diplomacy, 360, 120, 2, (10, 20, 40)),
    "calhamer": Plan(_diplomacy, 360, 120, 2, (10, 20, 40)),
}


def positions(rules: str, seed: str, settings: Settings | None = None) -> Iterator[Play]:
    """One game as its first turn and every so many turns begin, and last as it ends."""
    plan = PLANS[rules]
    players, options, limit = settings or plan.settings(Random(seed))
    game = Simulation.create(rules, players, seed, options, max_turns=limit)
    while not game.outcome and game.turn < GIVE_UP:
        yield table_of(game).now()
        stride = plan.stride * (1 if game.turn < 20 * plan.stride else 4)  # no long game rules
        game.play_ai(stride - game.turn % stride)
    yield table_of(game).now()


class Sample(NamedTuple):
    turn: int
    witness: int | None  # the seat whose knowledge it is, or None for the truth
    appraisal: Appraisal
    result: list[float]  # each seat's share of the win


def samples(rules: str, seed: str, settings: Settings | None = None) -> list[Sample]:
    return appraised(positions(rules, seed, settings))


def appraised(game: Iterable[Play]) -> list[Sample]:
    """Each position as it was, and as each seat knew it if that differs. None if nobody won."""
    found, analyst, result = [], None, []
    for play in game:
        state = play.state
        if state.winners is not None:
            result += shares(state.winners, len(state.seats))
            break
        analyst = analyst or play.ruleset.analyst(state.seats)
        truth = analyst.appraise(state)
        found.append(Sample(state.turn, None, truth, result))
        for seat in filter(state.in_play, range(len(state.seats))):
            guess = analyst.guess(play.knowledge(seat), state.turn)
            if guess.model == truth.model:
                break
            found.append(Sample(state.turn, seat, guess, result))
    return found if any(result) else []
