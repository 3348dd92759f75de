"""The steps that standing orders log."""

from ....ruleset import STANDING, Step
from ...known import DIRECTIONS, Side, Unit


def step(kind: str, unit: Unit, **data: object) -> Step:
    return Step(kind, {"unit": unit.id, "by": STANDING, **data})


def neighbours(side: Side, unit: Unit) -> dict[int, str]:
    """The direction of each square beside a unit."""
    return {side.board.beside(unit.square, direction): direction for direction in DIRECTIONS}


def ferry_of(unit: Unit) -> Unit | None:
    """The ferry that a unit is aboard."""
    return unit.holder if unit.holder is not None and unit.holder.order == "ferry" else None
