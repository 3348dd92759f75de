from collections.abc import Mapping
from typing import Any

from ..known import Position

class Temper:
    whim: int
    dawdling: int
    def __init__(
        self,
        weights: Mapping[str, int],
        programme: tuple[tuple[int, int], ...],
        whim: int = ...,
        dawdling: int = ...,
        wary: bool = ...,
        prospects: bool = ...,
        masterly: bool = ...,
    ) -> None: ...

def next_steps(
    position: Position, temper: Temper, moving: bool
) -> list[tuple[str, dict[str, Any]]]: ...
def further_cost(position: Position, temper: Temper, capital: int) -> int: ...
def sieges(position: Position, within: int) -> tuple[bool, bool]: ...
def appraise(position: Position, seat: int) -> int: ...
