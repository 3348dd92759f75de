from ..._core import Dice
from ..known import Order, Position

class Promises:
    def __init__(self, position: Position) -> None: ...
    def bar(self, power: int, site: int) -> None: ...
    def hunt(self, power: int, target: int) -> None: ...
    def pledge(self, given: Order) -> bool: ...

class Appraisal:
    def __init__(
        self, position: Position, power: int, promises: Promises | None = None
    ) -> None: ...
    def rate(self, order: Order) -> int: ...

def plan_moves(
    position: Position,
    power: int,
    dice: Dice,
    guesses: int,
    tries: int,
    study: int,
    promises: Promises | None = None,
) -> list[Order]: ...
def weigh_moves(
    position: Position, power: int, dice: Dice, guesses: int, tries: int, promises: Promises | None
) -> tuple[int, list[Order]]: ...
