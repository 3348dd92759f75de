"""Starting positions: a scenario as a person wrote it, or a new world, in the form that is logged.

This checks shapes and ranges. Whether each piece can stand where it is put is a rule, and
placement.pyx checks that.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from .._core import Dice
from ..errors import BadInput
from ..ruleset import Json
from ..text import fold_case, quote, suggest
from .board import MAX_HEIGHT, MAX_WIDTH, TERRAIN
from .names import city_name
from .options import read_size
from .wording import PIECE_NAMES, SQUARE

MIN_SIDE = 3
MAX_NAME = 30
MAX_EFFICIENCY = 1000
MAX_UNITS = 20_000

# A referee's view is a scenario too, so the fields that only a view has are passed over.
_VIEW_FIELDS = ("rules", "seat", "turn", "awaiting", "outcome", "players", "seats", "terms")
_FIELDS = ("map", "cities", "units", "contacts", "sight", "idle", *_VIEW_FIELDS)
_CITY_FIELDS = ("at", "owner", "name", "efficiency", "building")
_CITY_FIELDS += ("seen", "turns_left", "port", "rally", "delegated")
_UNIT_FIELDS = ("type", "owner", "at", "hits", "fuel", "aboard", "id", "moves", "standing")


def new_world(seats: tuple[str, ...], options: Json, dice: Dice) -> Json:
    from .world import generate

    width, height = read_size(options["size"])
    wetness, roughness = options.get("wetness"), options.get("roughness")
    world = generate(width, height, len(seats), wetness, roughness, dice)
    owners = dict(zip(world.starts, seats, strict=True))
    cities = [{"at": list(square), "owner": owners.get(square)} for square in world.cities]
    return read_scenario(seats, {"map": world.rows, "cities": cities})


def read_scenario(seats: tuple[str, ...], scenario: object) -> Json:
    fields = _object(scenario, "top level", _FIELDS, required=("map",))
    reader = _Reader(seats, _map(fields["map"]))
    cities = [reader.city(entry, where) for where, entry in _entries(fields, "cities")]
    units = [reader.unit(entry, where) for where, entry in _entries(fields, "units")]
    for unit in units:  # a view's ids may have gaps, and ours follow the list
        unit["aboard"] = reader.ids.get((unit["owner"], unit["aboard"]), unit["aboard"])
    return {"map": reader.rows, "cities": cities, "units": units}


def _fault(where: str, problem: str) -> BadInput:
    return BadInput("bad-scenario", f"The scenario's {where} {problem}.")


def _object(value: object, where: str, known: Collection[str], required: Collection[str]) -> Json:
    if not isinstance(value, Mapping):
        raise _fault(where, f"must be an object with {' and '.join(map(repr, required))}")
    fields: Json = {}
    for key, item in value.items():
        name = key if key in known else fold_case(str(key))
        if name not in known:
            hint = suggest(name, known).removesuffix("?").replace("Did", "did")
            raise _fault(where, f"has an unknown field {quote(key)}:{hint or ' remove it'}")
        if item is not None:
            fields[name] = item
    for name in required:
        if name not in fields:
            raise _fault(where, f"lacks {name!r}: add it")
    return fields


def _entries(fields: Json, name: str) -> list[tuple[str, object]]:
    entries = fields.get(name, [])
    if not isinstance(entries, list | tuple) or len(entries) > MAX_UNITS:
        raise _fault(name, f"must be a list, of at most {MAX_UNITS}")
    return [(f"{name}[{index}]", entry) for index, entry in enumerate(entries)]


def _map(rows: object) -> list[str]:
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise _fault("map", 'must be a list of rows, each a string such as "~..^"')
    width = len(rows[0]) if rows else 0
    if not (MIN_SIDE <= width <= MAX_WIDTH and MIN_SIDE <= len(rows) <= MAX_HEIGHT):
        raise _fault("map", f"is {width}x{len(rows)}: make it 3x3 to {MAX_WIDTH}x{MAX_HEIGHT}")
    for y, row in enumerate(rows):
        if len(row) != width:
            raise _fault(f"map[{y}]", f"has {len(row)} squares: give it {width}, as map[0] has")
        if strange := row.strip("".join(TERRAIN))[:1]:
            where = f"{row.index(strange)},{y}"
            raise _fault("map", f"has {strange!r} at {where}: use one of {' '.join(TERRAIN)}")
    return list(rows)


def _number(fields: Json, where: str, name: str, most: int, default: int) -> int:
    value = _whole(fields.get(name, default))
    if value is None or not 1 <= value <= most:
        raise _fault(f"{where}.{name}", f"is {quote(fields[name])}: give 1 to {most}")
    return value


def _whole(value: Any) -> int | None:
    """Spreadsheets and templates write 3 as 3.0 or "3"."""
    if type(value) is int:
        return value
    match = re.fullmatch(r"\s*(\d{1,9})(\.0*)?\s*", str(value))
    return int(match[1]) if match else None


class _Reader:
    def __init__(self, seats: tuple[str, ...], rows: list[str]) -> None:
        self.seats = {fold_case(seat): seat for seat in seats}
        self.rows = rows
        self.names: dict[str, str] = {}
        self.ids: dict[tuple[str, str], str] = {}
        self.numbered: Counter[tuple[str, str]] = Counter()

    def city(self, entry: object, where: str) -> Json:
        fields = _object(entry, where, _CITY_FIELDS, required=("at",))
        at = self._square(fields["at"], where)
        building = self._piece(fields.get("building", "infantry"), f"{where}.building")
        if building == "airbase":
            raise _fault(f"{where}.building", "is an airbase, which no city builds: change it")
        return {
            "at": at,
            "name": self._name(fields.get("name", city_name(*at)), where),
            "owner": self._owner(fields["owner"], where) if "owner" in fields else None,
            "efficiency": _number(fields, where, "efficiency", MAX_EFFICIENCY, 100),
            "building": building,
        }

    def unit(self, entry: object, where: str) -> Json:
        fields = _object(entry, where, _UNIT_FIELDS, required=("type", "owner", "at"))
        piece = PIECE_NAMES[self._piece(fields["type"], f"{where}.type")]
        owner = self._owner(fields["owner"], where)
        if "fuel" in fields and not piece.fuel:
            raise _fault(f"{where}.fuel", "is for aircraft only: remove it")
        self.numbered[owner, piece.name] += 1
        if "id" in fields:
            own_id = f"{piece.letter}{self.numbered[owner, piece.name]}"
            self.ids[owner, str(fields["id"]).strip().upper()] = own_id
        return {
            "type": piece.name,
            "owner": owner,
            "at": self._square(fields["at"], where),
            "hits": _number(fields, where, "hits", piece.hits, piece.hits),
            "fuel": _number(fields, where, "fuel", piece.fuel, piece.fuel) if piece.fuel else None,
            "aboard": self._holder(fields["aboard"], where) if "aboard" in fields else None,
        }

    def _square(self, value: object, where: str) -> list[int]:
        if isinstance(value, str) and (match := SQUARE.fullmatch(fold_case(value))):
            value = match.groups()
        pair = [_whole(part) for part in value] if isinstance(value, list | tuple) else []
        width, height = len(self.rows[0]), len(self.rows)
        match pair:
            case [int(x), int(y)] if 0 <= x < width and 0 <= y < height:
                return [x, y]
        raise _fault(
            f"{where}.at",
            f"is {quote(value)}: give [x, y] from [0, 0] to {[width - 1, height - 1]}",
        )

    def _owner(self, value: object, where: str) -> str:
        seat = self.seats.get(fold_case(str(value)))
        if seat is None:
            raise _fault(
                f"{where}.owner",
                f"is {quote(value)}, and the seats are {', '.join(self.seats.values())}: "
                "name each seat with -p",
            )
        return seat

    def _piece(self, value: object, where: str) -> str:
        piece = PIECE_NAMES.get(fold_case(str(value)))
        if piece is None:
            raise _fault(where, f"is {quote(value)}: `empire rules deluxe` lists the pieces")
        return piece.name

    def _holder(self, value: object, where: str) -> str:
        if not re.fullmatch(r"[a-z]\d{1,9}", fold_case(str(value))):
            raise _fault(f"{where}.aboard", f'is {quote(value)}: give an id such as "T1"')
        return fold_case(str(value)).upper()

    def _name(self, value: object, where: str) -> str:
        name = " ".join(value.split()) if isinstance(value, str) else ""
        folded = fold_case(name)
        if not (0 < len(name) <= MAX_NAME and name.isprintable()) or SQUARE.fullmatch(folded):
            raise _fault(
                f"{where}.name", f"is {quote(value)}: give up to {MAX_NAME} printable characters"
            )
        if self.names.setdefault(folded, where) != where:
            raise _fault(where, f"is named {name}, as {self.names[folded]} is: rename one")
        return name
