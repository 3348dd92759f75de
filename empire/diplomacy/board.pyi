from typing import Any

KINDS: tuple[str, ...]
LIMITS: dict[str, int]

class Board:
    powers: tuple[str, ...]
    codes: tuple[str, ...]
    names: tuple[str, ...]
    labels: tuple[tuple[str, ...], ...]
    sites: dict[str, int]
    victory: int
    def __init__(self, document: dict[str, Any]) -> None: ...
