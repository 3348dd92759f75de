from collections.abc import Sequence
from typing import Any

from ..._core import State
from ..known import Position
from ..known.viewpoint import Journey

TURNS_TO_CONQUER: int

class DrakeState(State):
    position: Position
    journeys: tuple[dict[str, Journey], ...]
    def __init__(
        self,
        seats: tuple[str, ...],
        colors: Sequence[str],
        rows: Sequence[str],
        secret: bytes,
        max_turns: int,
    ) -> None: ...
    def start(self, start: dict[str, Any]) -> None: ...
    def resume(self, table: dict[str, Any], turn: int, mover: int) -> None: ...

def imagined(position: Position) -> DrakeState: ...
