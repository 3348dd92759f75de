from typing import Any

from ..position import Position
from .temper import Temper

def next_step(
    position: Position, temper: Temper, moving: bool
) -> tuple[str, dict[str, Any]] | None: ...
