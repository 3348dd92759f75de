from typing import Any

from ..._core import State
from ..known import Board, Order, Position, Power
from ..world.atlas import Atlas

def adjudicate(position: Position, orders: list[Order]) -> list[Order]: ...
def has_choice(position: Position, power: int) -> bool: ...
def outcomes(board: Board, judged: list[Order], brief: bool = False) -> list[dict[str, Any]]: ...

class DiplomacyState(State):
    position: Position
    powers: tuple[Power, ...]
    atlas: Atlas
    def __init__(
        self, atlas: Atlas, position: Position, secret: bytes, max_turns: int, version: int
    ) -> None: ...
    def start(self) -> None: ...
    def resume(
        self, turn: int, votes: dict[int, tuple[int, ...]], resigned: list[int], awaiting: list[int]
    ) -> None: ...
