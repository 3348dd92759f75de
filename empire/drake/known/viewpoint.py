"""What one seat knows: the whole position, and where it has sent its own pieces."""

from collections.abc import Sequence
from typing import NamedTuple

from ._known import RESOURCES, Position, Side

# Each stands for the nearest such square, wherever that is by then. Snapshots go by this order.
KINDS_OF_PLACE = (*RESOURCES, "seaport", "free")


class Journey(NamedTuple):
    """A `goto` that the dice have not yet finished."""

    to: tuple[int, int] | str  # a square, or one of KINDS_OF_PLACE
    carry: str | None


class Viewpoint(NamedTuple):
    """Only the dice to come and the rivals' journeys are hidden, and they are not in it."""

    position: Position
    side: Side
    journeys: dict[str, Journey]  # by unit, the earliest first


def tell_place(to: Sequence[int] | str) -> str:
    """Where a journey leads."""
    if not isinstance(to, str):
        return ",".join(map(str, to))
    return {"seaport": "another seaport", "free": "a free square"}.get(to, f"free {to}")
