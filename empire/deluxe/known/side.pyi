from .board import Board, Chart
from .pieces import Piece

NO_SQUARE: int
NEUTRAL_OWNER: int
STANDING_ORDERS: tuple[str | None, ...]

class Terms:
    seats: tuple[str, ...]
    production: tuple[int, ...]
    combat: tuple[int, ...]
    colors: tuple[str, ...]
    garrison_defends: bool
    touch_and_go: bool
    airbase_capacity: int
    victory_share: int
    def __init__(
        self,
        seats: tuple[str, ...],
        production: tuple[int, ...],
        combat: tuple[int, ...],
        colors: tuple[str, ...],
        garrison_defends: bool,
        touch_and_go: bool,
        airbase_capacity: int,
        victory_share: int,
    ) -> None: ...
    def owner_name(self, owner: int) -> str | None: ...

class Unit:
    id: str
    piece: Piece
    owner: int
    number: int
    square: int
    hits: int
    moves: int
    fuel: int
    holder: Unit | None
    cargo: list[Unit]
    goal: int
    origin: int
    ward: str | None
    skipped: bool
    order: str | None
    def places_taken(self) -> int: ...
    def under_way(self) -> bool: ...

class Town:
    square: int
    owner: int
    seen: int
    name: str
    visible: bool
    building: Piece | None
    work: int
    efficiency: int
    rally: int
    delegated: bool

class Contact:
    piece: Piece
    square: int
    owner: int
    hits: int
    seen: int
    visible: bool

class Side:
    seat: int
    turn: int
    out: bool
    terms: Terms
    board: Board
    chart: Chart
    units: dict[str, Unit]
    towns: dict[int, Town]
    contacts: dict[int, Contact]
    numbered: list[int]
    losses: list[int]
    kills: list[int]
    def unit(self, id: str) -> Unit: ...
    def piece_at(self, square: int) -> Unit | None: ...
    def sightings(self) -> list[Contact]: ...
    def sight_rows(self) -> list[str]: ...
    def in_city(self, unit: Unit) -> bool: ...
    def has_room(self, holder: Unit, unit: Unit) -> bool: ...
    def aloft(self, unit: Unit) -> bool: ...
    def capacity(self, holder: Unit) -> int: ...
    def build_time(self, town: Town) -> int: ...
    def enemies_in_sight(self, unit: Unit) -> list[Contact]: ...
