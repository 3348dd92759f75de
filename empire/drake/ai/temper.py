"""What sets the levels apart. They all play the whole game, by the same rules."""

from pathlib import Path

from ...reading.weights import load_tuning
from ...ruleset import Weights
from ..known import KINDS
from ._ai import Temper

TUNING = load_tuning(Path(__file__).parent)

# A weight such as `army_2` is the place of a second army among the things to build.
NEVER = 40
_PLACES = [(name, kind) for name in TUNING.ranges if (kind := name[:-2]) in KINDS]

_EXPERT = TUNING.levels["expert"]
_STANDARD = {**_EXPERT, "dread": 0, "thrift": 40, "teamwork": 0, "haste": 250}


def master(weights: Weights, wary: bool = True) -> Temper:
    return Temper(weights, _programme(_in_order(weights)), wary=wary, masterly=True)


def pressing(weights: Weights) -> list[Temper]:
    """A master that puts its attack before all else: with due care, and at any risk."""
    utmost = {name: TUNING.ranges[name][1] for name in ("haste", "final_march", "invasion")}
    return [master({**weights, **utmost, "alarm": 0}, wary) for wary in (True, False)]


def _in_order(weights: Weights) -> str:
    places = sorted((weights[name], kind) for name, kind in _PLACES)
    return " ".join(kind for place, kind in places if place < NEVER)


def _programme(text: str) -> tuple[tuple[int, int], ...]:
    """Each time that a piece is named, one more of it is wanted."""
    names = text.split()
    return tuple((KINDS.index(name), names[: n + 1].count(name)) for n, name in enumerate(names))


TEMPERS = {
    "easy": Temper(
        {**_STANDARD, "foresight": 0, "watch": 7, "alarm": 0},
        _programme("merchant fort fort army battleship fort army airplane bomb"),
        whim=25,
        dawdling=50,
        wary=False,
        prospects=False,
    ),
    "standard": Temper(
        _STANDARD,
        _programme("army bomb merchant battleship airplane fort fort army fort army army"),
        whim=12,
        prospects=False,
    ),
    "expert": Temper(_EXPERT, _programme(_in_order(_EXPERT))),
}
