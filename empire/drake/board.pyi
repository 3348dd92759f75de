from collections.abc import Sequence

MIN_SIDE: int
MAX_WIDTH: int
MAX_HEIGHT: int
DIRECTIONS: tuple[str, ...]
CORNERS: tuple[str, ...]
RESOURCES: tuple[str, ...]
GOODS: tuple[str, ...]
SYMBOLS: dict[str, tuple[str, str | None]]

class Board:
    width: int
    height: int
    size: int
    rows: tuple[str, ...]
    sites: list[int]
    seaports: list[int]
    def __init__(self, rows: Sequence[str]) -> None: ...
    def locate(self, xy: Sequence[int]) -> int: ...
    def xy(self, square: int) -> list[int]: ...
    def label(self, square: int) -> str: ...
