from typing import Any

class Piece:
    index: int
    name: str
    letter: str
    move: int
    hits: int
    shot: int
    attack: int
    defence: int
    sight: int
    first: int
    repeat: int
    fuel: int
    hold: int
    places: int
    bombards: bool
    troop: bool
    is_ship: bool
    blind_to: str

PIECES: tuple[Piece, ...]
BY_NAME: dict[str, Piece]

DIRECTIONS: tuple[str, ...]
TERRAIN: dict[str, str]
MAX_WIDTH: int
MAX_HEIGHT: int

class Board:
    width: int
    height: int
    def __init__(self, width: int, height: int) -> None: ...
    def square(self, x: int, y: int) -> int: ...
    def locate(self, xy: list[int]) -> int: ...
    def xy(self, square: int) -> list[int]: ...
    def beside(self, square: int, direction: str) -> int: ...
    def label(self, square: int) -> str: ...
    def distance(self, one: int, other: int) -> int: ...

class Chart:
    def __init__(self, board: Board, rows: list[str] | None = None) -> None: ...
    def on_coast(self, square: int) -> bool: ...
    def terrain(self, square: int) -> str: ...
    def rows(self) -> list[str]: ...

NO_SQUARE: int
NEUTRAL_OWNER: int
STANDING_ORDERS: tuple[str | None, ...]
RALLY_ORDERS: tuple[str, ...]

class Terms:
    seats: tuple[str, ...]
    production: tuple[int, ...]
    combat: tuple[int, ...]
    colors: tuple[str, ...]
    garrison_defends: bool
    touch_and_go: bool
    airbase_capacity: int
    victory_share: int
    max_turns: int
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
        max_turns: int = 0,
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
    repeating: bool
    efficiency: int
    rally: int
    rally_order: str | None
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
    departed: int
    terms: Terms
    board: Board
    chart: Chart
    units: dict[str, Unit]
    towns: dict[int, Town]
    contacts: dict[int, Contact]
    numbered: list[int]
    losses: list[int]
    kills: list[int]
    def copy(self) -> Side: ...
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

WAKE_CAUSES: tuple[str, ...]

def check(side: Side, kind: str, data: dict[str, Any]) -> None: ...
def loadable(side: Side, ship: Unit, candidates: list[Unit]) -> list[Unit]: ...
def needs_orders(side: Side, unit: Unit) -> bool: ...
def assault_odds(side: Side, unit: Unit, square: int) -> tuple[int, int]: ...
def odds(side: Side, unit: Unit, direction: str) -> tuple[int, tuple[int, int]]: ...
def odds_at(side: Side, unit: Unit, square: int) -> tuple[int, int]: ...
def supposed_odds(
    attacker: Piece, defender: Piece | None, symbol: str
) -> tuple[int, int] | None: ...

class Survey:
    def __init__(self, chart: Chart) -> None: ...
    def landmass(self, square: int) -> int: ...

def survey_of(side: Side) -> Survey: ...
def rehearse(side: Side, kind: str, data: dict[str, Any]) -> None: ...
def homes(side: Side, unit: Unit, cities_only: bool = False) -> list[int]: ...
