from ..known.side import Side
from .doctrine import Doctrine
from .intelligence import Intelligence

class Campaign:
    def __init__(
        self, side: Side, doctrine: Doctrine, known: Intelligence, delegated: bool
    ) -> None: ...
    def take_stock(self) -> None: ...
    def is_hopeless(self) -> bool: ...
