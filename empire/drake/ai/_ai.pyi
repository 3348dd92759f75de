from typing import Any

from ..known import Position
from .temper import Temper

def next_steps(
    position: Position, temper: Temper, moving: bool
) -> list[tuple[str, dict[str, Any]]]: ...
