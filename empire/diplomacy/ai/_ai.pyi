from ..._core import Dice
from ..known import Order, Position

class Appraisal:
    def __init__(self, position: Position, power: int) -> None: ...
    def rate(self, order: Order) -> int: ...

def plan_moves(
    position: Position, power: int, dice: Dice, guesses: int, tries: int, study: int
) -> list[Order]: ...
