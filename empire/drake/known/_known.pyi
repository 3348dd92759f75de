from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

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

FED_PER_WHEAT: int

class Side:
    name: str
    color: str
    seat: int
    capital: int
    settled: bool
    out: bool
    missed: int
    numbered: list[int]
    def piles(self) -> list[tuple[int, str, int]]: ...

class Position:
    board: Board
    sides: list[Side]
    units: list[Unit]
    turn_limit: int
    mover: int
    throw: tuple[int, ...]
    dice: list[int]
    produced: bool
    def copy(self) -> Position: ...
    def units_at(self, square: int) -> list[Unit]: ...
    def unit(self, side: Side, id: str) -> Unit: ...
    def choosing(self) -> bool: ...
    def doubles(self) -> bool: ...
    def population(self, side: Side) -> int: ...
    def support(self, side: Side) -> int: ...
    def score(self, side: Side) -> int: ...
    def occupants(self, square: int) -> list[str]: ...
    def captors(self, side: Side) -> list[str]: ...
    def permitted(self, side: Side) -> list[str]: ...
    def fortifications(self) -> list[tuple[int, int, str]]: ...
    def walls(self) -> list[tuple[int, int, str]]: ...

class Action: ...

def dice_on_offer(position: Position, unit: Unit, chosen: int | None) -> list[int]: ...
def farthest(unit: Unit, dice: list[int]) -> int: ...

FIRST_POPULATION: int
GROWTH_THROW: int

TURN_ENDERS: frozenset[str]

def require_phase(position: Position, kind: str) -> None: ...
def check(position: Position, kind: str, data: dict[str, Any]) -> Action: ...
def take_step(position: Position, kind: str, data: dict[str, Any]) -> list[dict[str, Any]]: ...
def allows(position: Position, kind: str, data: dict[str, Any]) -> bool: ...
def steps_toward(
    position: Position, unit: Unit, goals: Iterable[Sequence[int]], place: str, most: int
) -> list[str]: ...
def rate_capitals(position: Position) -> list[tuple[int, int]]: ...
