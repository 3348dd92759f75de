"""The next stretch of a unit's route, and the steps that standing orders log."""

from collections.abc import Iterable
from typing import NamedTuple

from ....ruleset import STANDING, Step
from ...known import DIRECTIONS, Side, Unit
from ..routes import next_leg


class Leg(NamedTuple):
    length: int  # of the whole route; 0 if the unit is at its goal
    directions: list[str] | None  # the next move; None if something is in the way
    wanted: int  # the square that the route begins with
    goal: int


def leg_by(
    side: Side, unit: Unit, aims: list[tuple[int, int]], charted: bool = False
) -> Leg | None:
    found = next_leg(side, unit, aims, charted)
    return None if found is None else Leg(*found)


def leg_to(side: Side, unit: Unit, squares: Iterable[int], charted: bool = False) -> Leg | None:
    return leg_by(side, unit, [(square, 0) for square in squares], charted)


def step(kind: str, unit: Unit, **data: object) -> Step:
    return Step(kind, {"unit": unit.id, "by": STANDING, **data})


def neighbours(side: Side, unit: Unit) -> dict[int, str]:
    """The direction of each square beside a unit."""
    return {side.board.beside(unit.square, direction): direction for direction in DIRECTIONS}
