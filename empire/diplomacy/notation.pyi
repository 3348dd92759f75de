from collections.abc import Callable
from typing import Any

from .board import Board
from .orders import Order

class Reader:
    def __init__(self, board: Board) -> None: ...
    def read(
        self, power: int, texts: list[Any], interpret: Callable[[int, object], list[Order]]
    ) -> list[Order]: ...
