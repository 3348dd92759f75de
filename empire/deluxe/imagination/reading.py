"""Reading a seat's view. This checks shapes and ranges, and `imagine` that the parts agree."""

import re
from typing import NamedTuple

import orjson

from ..._core import LAST_TURN
from ...reading.fields import (
    fault,
    read_entries,
    read_flag,
    read_number,
    read_object,
    read_seat,
    read_square,
    read_word,
)
from ...reading.options import COLORS
from ...reading.text import quote
from ...ruleset import Json, Sighting
from ..known import (
    BY_NAME,
    NEUTRAL_OWNER,
    NO_SQUARE,
    PIECES,
    RALLY_ORDERS,
    TERRAIN,
    Board,
    Piece,
    Terms,
)
from ..options import HANDICAPS, MAX_CAPACITY
from ..scenario import MAX_EFFICIENCY, is_city_name, read_rows
from ..view import CityEntry, ContactEntry, SeatEntry, TermsEntry, UnitEntry

MOST = 999_999_999  # of anything that is counted
MOST_ENTRIES = 1_000_000
_ID = r"[A-Z][1-9][0-9]{0,8}"
_PLACE = r"[0-9]{1,3},[0-9]{1,3}"
_STANDING = re.compile(
    r"(sentry|explore|home|wait full|wait repaired|delegate|conquer)"
    rf"|(goto) {_PLACE}|(patrol|ferry) {_PLACE} {_PLACE}|(escort) ({_ID})"
)


class SeenUnit(NamedTuple):
    id: str
    number: int
    piece: Piece
    square: int
    hits: int
    moves: int
    fuel: int
    aboard: str | None
    cargo: list[str]
    skipped: bool
    order: str | None
    origin: int
    goal: int
    ward: str | None


class SeenCity(NamedTuple):
    square: int
    name: str
    owner: int
    seen: int
    # Only a city of the seat's own has these.
    building: str = "infantry"
    efficiency: int = 100
    turns_left: int = 0
    repeat: bool = False
    rally: int = NO_SQUARE
    rally_order: str | None = None
    delegated: bool = False


class SeenContact(NamedTuple):
    piece: Piece
    owner: int
    square: int
    hits: int
    seen: int
    visible: bool


class Seen:
    """A view, with squares and seats as numbers. A field that a view may lack has its default."""

    def __init__(self, sighting: Sighting) -> None:
        view, self.seats, self.seat, self.turn, _ = sighting
        for name in ("map", "sight", "units", "cities", "contacts", "idle", "seats", "terms"):
            if view.get(name) is None:
                raise fault(name, "is missing: add it")
        for name, value in view.items():
            try:
                orjson.dumps(value)
            except orjson.JSONEncodeError as error:
                raise fault(name, f"is not JSON ({error}): give the view as it came") from None
        self.rows = read_rows(view["map"], "".join(TERRAIN) + " ")
        self.board = Board(len(self.rows[0]), len(self.rows))
        self.sight = self._sight(view["sight"])
        seats = [
            self._seat(entry, where) for where, entry in read_entries(view, "seats", MOST_ENTRIES)
        ]
        if len(seats) != len(self.seats):
            raise fault("seats", f"must list the {len(self.seats)} seats")
        colors, production, combat, out = zip(*seats, strict=True)
        self.out: tuple[bool | None, ...] = out  # None where the view does not say
        self.terms = self._terms(view["terms"], production, combat, colors)
        self.units = [
            self._unit(entry, where) for where, entry in read_entries(view, "units", MOST_ENTRIES)
        ]
        self.cities = [
            self._city(entry, where) for where, entry in read_entries(view, "cities", MOST_ENTRIES)
        ]
        self.contacts = [
            self._contact(entry, where)
            for where, entry in read_entries(view, "contacts", MOST_ENTRIES)
        ]
        self.idle = {str(entry) for _, entry in read_entries(view, "idle", MOST_ENTRIES)}
        self.numbered = self._numbered(view.get("numbered"))

    def _sight(self, rows: object) -> list[str]:
        shape = [len(row) for row in self.rows]
        if not (isinstance(rows, list) and [type(r) is str and len(r) for r in rows] == shape):
            raise fault("sight", "must be a list of rows, of the same size as the map")
        return rows

    def _seat(self, entry: object, where: str) -> tuple[str, int, int, bool | None]:
        required = ("name", "color", "production", "combat")
        fields = read_object(entry, where, SeatEntry.__annotations__, required)
        percents = [str(percent) for percent in HANDICAPS.values()]
        return (
            read_word(fields["color"], f"{where}.color", COLORS),
            int(read_word(fields["production"], f"{where}.production", percents)),
            int(read_word(fields["combat"], f"{where}.combat", percents)),
            _flag(fields, where, "out") if "out" in fields else None,
        )

    def _terms(
        self,
        entry: object,
        production: tuple[int, ...],
        combat: tuple[int, ...],
        colors: tuple[str, ...],
    ) -> Terms:
        fields = read_object(entry, "terms", TermsEntry.__annotations__, ("airbase_capacity",))
        return Terms(
            self.seats,
            production=production,
            combat=combat,
            colors=colors,
            garrison_defends=_flag(fields, "terms", "garrison_defends"),
            touch_and_go=_flag(fields, "terms", "touch_and_go"),
            airbase_capacity=_number(fields, "terms", "airbase_capacity", 1, MAX_CAPACITY),
            victory_share=_optional_number(fields, "terms", "victory_share", 1, 100),
            max_turns=_optional_number(fields, "terms", "max_turns", self.turn, LAST_TURN),
        )

    def _unit(self, entry: object, where: str) -> SeenUnit:
        required = ("id", "type", "owner", "at", "hits", "moves")
        fields = read_object(entry, where, UnitEntry.__annotations__, required)
        piece, id = _piece(fields, where, "type"), str(fields["id"])
        if not (re.fullmatch(_ID, id) and id[0] == piece.letter):
            raise fault(f"{where}.id", f'is {quote(id)}: give one such as "{piece.letter}1"')
        cargo = fields.get("cargo", [])
        if not isinstance(cargo, list):
            raise fault(f"{where}.cargo", "must be a list of ids")
        return SeenUnit(
            id,
            int(id[1:]),
            piece,
            self._explored(fields, where),
            _number(fields, where, "hits", 1, piece.hits),
            _number(fields, where, "moves", 0, piece.move),
            _number(fields, where, "fuel", 1, piece.fuel) if piece.fuel else 0,
            str(fields["aboard"]) if "aboard" in fields else None,
            [str(each) for each in cargo],
            _flag(fields, where, "skipped"),
            *self._standing(fields.get("standing"), f"{where}.standing", piece),
        )

    def _standing(
        self, text: object, where: str, piece: Piece
    ) -> tuple[str | None, int, int, str | None]:
        if text is None:
            return None, NO_SQUARE, NO_SQUARE, None
        match = _STANDING.fullmatch(str(text))
        order = match and next(filter(None, match.groups()))
        suited = {"ferry": piece.name == "transport", "conquer": piece.troop}
        if match is None or not suited.get(str(order), True):
            raise fault(where, f'is {quote(text)}: give an order of the piece\'s, such as "sentry"')
        places = [self._square(place, where) for place in re.findall(_PLACE, match[0])]
        origin, goal = [NO_SQUARE, NO_SQUARE, *places][-2:]
        return order, origin, goal, match[5]

    def _city(self, entry: object, where: str) -> SeenCity:
        fields = read_object(entry, where, CityEntry.__annotations__, ("at", "name", "seen"))
        if not is_city_name(fields["name"]):
            raise fault(f"{where}.name", f"is {quote(fields['name'])}: give a city's name")
        square, name = self._explored(fields, where), fields["name"]
        owner = self._owner(fields, where) if "owner" in fields else NEUTRAL_OWNER
        seen = _number(fields, where, "seen", 1, self.turn)
        if owner != self.seat:
            return SeenCity(square, name, owner, seen)
        piece = _piece(fields, where, "building")
        if not piece.first:
            raise fault(f"{where}.building", "is an airbase, which no city builds: change it")
        return SeenCity(
            square,
            name,
            owner,
            seen,
            piece.name,
            _number(fields, where, "efficiency", 1, MAX_EFFICIENCY),
            _number(fields, where, "turns_left", 1, MOST),
            _flag(fields, where, "repeat"),
            *self._rally(fields.get("rally"), f"{where}.rally"),
            _flag(fields, where, "delegated"),
        )

    def _rally(self, value: object, where: str) -> tuple[int, str | None]:
        if value is None or value in RALLY_ORDERS:
            return NO_SQUARE, None if value is None else str(value)
        return self._square(value, where), None

    def _contact(self, entry: object, where: str) -> SeenContact:
        names = ContactEntry.__annotations__
        fields = read_object(entry, where, names, required=names)
        piece, owner = _piece(fields, where, "type"), self._owner(fields, where)
        visible = _flag(fields, where, "visible")
        if owner == self.seat or (visible and self.out[owner]):
            raise fault(f"{where}.owner", f"is {self.seats[owner]}: give an enemy that is in play")
        return SeenContact(
            piece,
            owner,
            self._explored(fields, where),
            _number(fields, where, "hits", 1, piece.hits),
            _number(fields, where, "seen", 1, self.turn),
            visible,
        )

    def _numbered(self, entry: object) -> list[int]:
        """By piece: the highest number given. It is no lower than any id that the view has."""
        numbered = [0] * len(PIECES)
        ids: set[str] = set()
        for index, unit in enumerate(self.units):
            if unit.id in ids:
                raise fault(f"units[{index}].id", f"is {unit.id}, as another's is: change one")
            ids.add(unit.id)
            numbered[unit.piece.index] = max(numbered[unit.piece.index], unit.number)
        if entry is None:
            return numbered
        fields = read_object(entry, "numbered", BY_NAME)
        return [_number(fields, "numbered", p.name, numbered[p.index], MOST) for p in PIECES]

    def _owner(self, fields: Json, where: str) -> int:
        return self.seats.index(read_seat(fields["owner"], f"{where}.owner", self.seats))

    def _square(self, value: object, where: str) -> int:
        return self.board.locate(read_square(value, where, self.rows))

    def _explored(self, fields: Json, where: str) -> int:
        x, y = read_square(fields["at"], f"{where}.at", self.rows)
        if self.rows[y][x] == " ":
            raise fault(f"{where}.at", f"is {x},{y}, which the map has as unexplored: mend either")
        return self.board.square(x, y)


def _piece(fields: Json, where: str, name: str) -> Piece:
    return BY_NAME[read_word(fields.get(name), f"{where}.{name}", BY_NAME)]


def _number(fields: Json, where: str, name: str, least: int, most: int) -> int:
    return read_number(fields.get(name), f"{where}.{name}", least, most)


def _optional_number(fields: Json, where: str, name: str, least: int, most: int) -> int:
    return _number(fields, where, name, least, most) if name in fields else 0


def _flag(fields: Json, where: str, name: str) -> bool:
    value = fields.get(name, False)
    return value if isinstance(value, bool) else read_flag(value, f"{where}.{name}")
