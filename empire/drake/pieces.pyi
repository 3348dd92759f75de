from typing import NamedTuple

class Piece(NamedTuple):
    name: str
    letter: str
    goods: tuple[str, ...]
    note: str

PIECES: tuple[Piece, ...]
KINDS: tuple[str, ...]
UNITS: tuple[str, ...]

class Unit:
    id: str
    type: str
    kind: int
    number: int
    owner: int
    square: int
    ship: Unit | None
    hold: list[int]
    armed: bool
