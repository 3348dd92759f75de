from collections.abc import Iterable, Sequence

from .pieces import Unit
from .position import Position

def steps_toward(
    position: Position, unit: Unit, goals: Iterable[Sequence[int]], place: str, most: int
) -> list[str]: ...
