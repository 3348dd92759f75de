from ..._core import Dice
from ..orders import Order
from ..position import Position

def plan_moves(
    position: Position, power: int, dice: Dice, guesses: int, tries: int, study: int
) -> list[Order]: ...
