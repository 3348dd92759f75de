from collections.abc import Iterator

from ...ruleset import Step
from ..known.pieces import Piece
from ..known.side import Town, Unit
from .campaign import Campaign

def share_out(
    campaign: Campaign,
    goals: dict[int, object],
    piece: Piece,
    free: list[Unit],
    building: list[Town],
) -> Iterator[Step]: ...
