from typing import Any

from ..._core import State
from ..known import Board, Chart, Side, Terms

class City:
    square: int
    owner: int
    efficiency: int
    name: str

class War(State):
    terms: Terms
    board: Board
    chart: Chart
    cities: dict[int, City]
    sides: tuple[Side, ...]

class DeluxeState(War):
    def __init__(
        self, terms: Terms, position: dict[str, Any], secret: bytes, max_turns: int
    ) -> None: ...
