from collections.abc import Sequence
from typing import Any

from ..._core import State
from ..known import Position

TURNS_TO_CONQUER: int

class DrakeState(State):
    position: Position
    def __init__(
        self,
        seats: tuple[str, ...],
        colors: Sequence[str],
        start: dict[str, Any],
        secret: bytes,
        max_turns: int,
    ) -> None: ...
