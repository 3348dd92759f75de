from typing import Any

from ..known.side import Terms
from .war import War

class DeluxeState(War):
    def __init__(
        self, terms: Terms, position: dict[str, Any], secret: bytes, max_turns: int
    ) -> None: ...
