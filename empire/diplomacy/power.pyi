from .orders import Order
from .position import Position

class Power:
    number: int
    position: Position
    offers: list[int]
    resigned: list[int]
    orders: list[Order]
    offers_draw: bool
    called: bool
    ready: bool
    def complete(self, given: Order) -> Order: ...
    def adjusted(self) -> Position: ...
    def choices(self) -> list[Order]: ...
    def idle(self) -> list[str]: ...
