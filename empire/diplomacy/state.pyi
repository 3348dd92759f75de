from .._core import State
from .position import Position
from .power import Power

class DiplomacyState(State):
    position: Position
    powers: tuple[Power, ...]
    def __init__(self, position: Position, secret: bytes, max_turns: int) -> None: ...
