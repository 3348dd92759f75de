"""Starting positions: a scenario as a person wrote it, or a new world, in the form that is logged.

This checks shapes and ranges. Whether each piece can stand where it is put is a rule, and
rules/placement.pxi checks that.
"""

import re
from collections import Counter
from collections.abc import Sequence

from .._core import Dice
from ..errors import BadInput
from ..reading.fields import (
    VIEW_FIELDS,
    fault,
    read_entries,
    read_map,
    read_number,
    read_object,
    read_seat,
    read_square,
)
from ..reading.order_words import SQUARE
from ..reading.text import find_name, fold_case, is_printable, is_storable, quote
from ..ruleset import Json, Player
from . import grids, missions
from .known import BY_NAME, MAX_HEIGHT, MAX_WIDTH, TERRAIN
from .known.names import city_name
from .options import read_size
from .orders.wording import PIECE_NAMES

MIN_SIDE = 3
MAX_NAME = 30
MAX_EFFICIENCY = 1000
MAX_UNITS = 20_000

_FIELDS = ("map", "cities", "units", "seats", *missions.FIELDS)
# A referee's view is a scenario too, so the fields that only a view has are passed over.
_SEEN = ("contacts", "sight", "terms", "numbered", *VIEW_FIELDS)
_SEEN_OF_UNITS = ("id", "moves", "standing", "skipped", "cargo")
_SEEN_OF_CITIES = ("seen", "turns_left", "work", "repeat", "port", "rally", "delegated")
_CITY_FIELDS = ("at", "owner", "name", "efficiency", "building", *_SEEN_OF_CITIES)
_UNIT_FIELDS = ("type", "owner", "at", "hits", "fuel", "aboard", *_SEEN_OF_UNITS)


def new_world(seats: tuple[str, ...], options: Json, even: bool, dice: Dice) -> Json:
    from .world import generate

    width, height = read_size(options["size"])
    wetness, roughness = options.get("wetness"), options.get("roughness")
    world = generate(width, height, len(seats), wetness, roughness, dice, even)
    owners = dict(zip(world.starts, seats, strict=True))
    cities = [{"at": list(square), "owner": owners.get(square)} for square in world.cities]
    return _read_position(seats, {"map": world.rows, "cities": cities})


def read_fields(scenario: object) -> Json:
    fields = read_object(scenario, "top level", (*_FIELDS, *_SEEN), required=("map",))
    return fields | {"map": read_rows(fields["map"], grids.SYMBOLS)}


def read_rows(rows: object, symbols: str) -> list[str]:
    """A map may lie either way up."""
    is_tall = isinstance(rows, list | tuple) and len(rows) > MAX_HEIGHT
    most = (MAX_HEIGHT, MAX_WIDTH) if is_tall else (MAX_WIDTH, MAX_HEIGHT)
    return read_map(rows, symbols, MIN_SIDE, most)


def choose_seats(fields: Json, players: Sequence[Player]) -> Sequence[Player]:
    if own := missions.own_seats(fields):
        return missions.take_seats(own, players)
    return players or missions.seats_for_marks(_marked_seats(fields))


def _marked_seats(fields: Json) -> int:
    drawn = "".join(fields["map"])
    return max((int(mark) for mark in grids.SEATS if mark in drawn), default=0)


def read_scenario(
    seats: tuple[str, ...], fields: Json, starts: str | None, seeded: bool, dice: Dice
) -> Json:
    """The position to log. `starts` is that option, if it was given."""
    position = _read_position(seats, fields) | missions.read_texts(fields)
    if held := missions.find_held(missions.read_goal(fields), position):
        position["hold"] = held
    is_bare = position["units"] and not position["cities"]
    if not (is_bare or _footholds(position)):
        _deal(seats, position, starts == "even" if starts else not seeded, dice)
    elif starts:
        raise BadInput("bad-option", "This scenario says where each seat starts. Leave out starts.")
    # In the plain form a seat with nothing is only out, as it was when a view was saved.
    elif _marked_seats(fields) or missions.own_seats(fields) or fields.keys() & missions.FIELDS:
        footholds = _footholds(position)
        for number, seat in enumerate(seats, 1):
            if seat not in footholds:
                raise _nothing_for(seat, f"mark a city with {number}, or leave the seat out")
    return position


def _footholds(position: Json) -> set[str]:
    """The seats that have a city or troops, and so are in play."""
    troops = (unit for unit in position["units"] if BY_NAME[unit["type"]].troop)
    return {each["owner"] for each in (*position["cities"], *troops)} - {None}


def _nothing_for(seat: str, advice: str) -> BadInput:
    return BadInput("bad-scenario", f"In this scenario {seat} would start with nothing: {advice}.")


def _deal(seats: tuple[str, ...], position: Json, even: bool, dice: Dice) -> None:
    from .world.dealing import deal

    cities = {(city["at"][0], city["at"][1]): city for city in position["cities"]}
    barred = {(x, y) for x, y in position.get("hold", ())}
    if (free := len(cities) - len(barred)) < len(seats):
        outside = ", outside the goal" * bool(barred)
        raise _nothing_for(seats[free], f"{len(seats)} seats need a city (*) each{outside}")
    rows = [list(row) for row in position["map"]]
    for x, y in cities:  # one that is in the sea is refused when it is placed
        rows[y][x] = "."
    starts = deal(["".join(row) for row in rows], list(cities), barred, len(seats), even, dice)
    for seat, start in zip(seats, starts, strict=True):
        cities[start]["owner"] = seat


def _read_position(seats: tuple[str, ...], fields: Json) -> Json:
    rows, marks = grids.split_marks(fields["map"])
    reader = _Reader(seats, [seat.name for seat in missions.own_seats(fields)], rows, marks)
    cities = [
        reader.city(entry, where) for where, entry in read_entries(fields, "cities", MAX_UNITS)
    ]
    cities += [reader.city({"at": at}, "city at {},{}".format(*at)) for at in list(marks)]
    if len(cities) > MAX_UNITS:
        raise fault("map", f"has {len(cities):,} cities: give at most {MAX_UNITS:,}")
    units = [reader.unit(entry, where) for where, entry in read_entries(fields, "units", MAX_UNITS)]
    for unit in units:  # a view's ids may have gaps, and ours follow the list
        unit["aboard"] = reader.ids.get((unit["owner"], unit["aboard"]), unit["aboard"])
    return {"map": rows, "cities": cities, "units": units}


def check_position(position: Json) -> None:
    """Raise one of MALFORMED, or BadInput, unless a position is as `read_scenario` gives it.

    Nothing here asks the Unicode tables, which differ between Pythons. Placing it checks the rest:
    the squares, the owners, the goal and who is aboard what.
    """
    read_rows(position["map"], "".join(TERRAIN))
    cities, units = position["cities"], position["units"]
    if not (
        len(position.keys() - missions.LOGGED) == 3
        and missions.is_logged(position)
        and max(len(cities), len(units)) <= MAX_UNITS
        and all(map(_is_logged_city, cities))
        and all(map(_is_logged_unit, units))
        and len({city["name"] for city in cities}) == len(cities)
    ):
        raise ValueError("the position is not as a game logs it")


def is_city_name(name: object) -> bool:
    """Whether a stored game may have it. A new one must be printable too."""
    return type(name) is str and 0 < len(name) <= MAX_NAME and is_storable(name)


def _is_logged_city(city: Json) -> bool:
    return (
        len(city) == 5
        and is_city_name(city["name"])
        and _is_count(city["efficiency"], MAX_EFFICIENCY)
        and BY_NAME[city["building"]].first > 0
    )


def _is_logged_unit(unit: Json) -> bool:
    piece, fuel = BY_NAME[unit["type"]], unit["fuel"]
    fuelled = _is_count(fuel, piece.fuel) if piece.fuel else fuel is None
    return len(unit) == 6 and fuelled and _is_count(unit["hits"], piece.hits)


def _is_count(value: object, most: int) -> bool:
    return type(value) is int and 1 <= value <= most


def _number(fields: Json, where: str, name: str, most: int, default: int) -> int:
    return read_number(fields.get(name, default), f"{where}.{name}", 1, most)


class _Reader:
    def __init__(
        self,
        seats: tuple[str, ...],
        own_names: list[str],
        rows: list[str],
        marks: dict[tuple[int, int], str],
    ) -> None:
        """`own_names` are the scenario's for the seats. A city that is read uses up its mark."""
        self.seats, self.own_names = seats, own_names
        self.rows, self.marks = rows, marks
        self.names: dict[str, str] = {}
        self.ids: dict[tuple[str, str], str] = {}
        self.numbered: Counter[tuple[str, str]] = Counter()

    def city(self, entry: object, where: str) -> Json:
        fields = read_object(entry, where, _CITY_FIELDS, required=("at",))
        at = read_square(fields["at"], f"{where}.at", self.rows)
        building = self._piece(fields.get("building", "infantry"), f"{where}.building")
        if building == "airbase":
            raise fault(f"{where}.building", "is an airbase, which no city builds: change it")
        marked = self._marked_owner(*at)
        owner = self._owner(fields, where) if "owner" in fields else marked
        if marked not in (None, owner):
            raise fault(f"{where}.owner", f"is {owner}, but the map has {marked} there: remove it")
        return {
            "at": at,
            "name": self._name(fields.get("name", city_name(*at)), where),
            "owner": owner,
            "efficiency": _number(fields, where, "efficiency", MAX_EFFICIENCY, 100),
            "building": building,
        }

    def unit(self, entry: object, where: str) -> Json:
        fields = read_object(entry, where, _UNIT_FIELDS, required=("type", "owner", "at"))
        piece = PIECE_NAMES[self._piece(fields["type"], f"{where}.type")]
        owner = self._owner(fields, where)
        if "fuel" in fields and not piece.fuel:
            raise fault(f"{where}.fuel", "is for aircraft only: remove it")
        self.numbered[owner, piece.name] += 1
        if "id" in fields:
            own_id = f"{piece.letter}{self.numbered[owner, piece.name]}"
            self.ids[owner, str(fields["id"]).strip().upper()] = own_id
        return {
            "type": piece.name,
            "owner": owner,
            "at": read_square(fields["at"], f"{where}.at", self.rows),
            "hits": _number(fields, where, "hits", piece.hits, piece.hits),
            "fuel": _number(fields, where, "fuel", piece.fuel, piece.fuel) if piece.fuel else None,
            "aboard": self._holder(fields["aboard"], where) if "aboard" in fields else None,
        }

    def _owner(self, fields: Json, where: str) -> str:
        if not self.own_names:
            return read_seat(fields["owner"], f"{where}.owner", self.seats)
        if name := find_name(fields["owner"], self.own_names):
            return self.seats[self.own_names.index(name)]
        names = ", ".join(self.own_names)
        raise fault(f"{where}.owner", f"is {quote(fields['owner'])}: give one of {names}")

    def _marked_owner(self, x: int, y: int) -> str | None:
        mark = self.marks.pop((x, y), grids.NEUTRAL)
        if mark == grids.NEUTRAL:
            return None
        if int(mark) > len(self.seats):
            problem = f"has a city of seat {mark} at {x},{y}, and there are {len(self.seats)} seats"
            raise fault("map", f"{problem}: give -p for each, or make the city *")
        return self.seats[int(mark) - 1]

    def _piece(self, value: object, where: str) -> str:
        piece = PIECE_NAMES.get(fold_case(str(value)))
        if piece is None:
            raise fault(where, f"is {quote(value)}: `empire rules deluxe` lists the pieces")
        return piece.name

    def _holder(self, value: object, where: str) -> str:
        if not re.fullmatch(r"[a-z]\d{1,9}", fold_case(str(value))):
            raise fault(f"{where}.aboard", f'is {quote(value)}: give an id such as "T1"')
        return fold_case(str(value)).upper()

    def _name(self, value: object, where: str) -> str:
        name = " ".join(value.split()) if isinstance(value, str) else ""
        folded = fold_case(name)
        if not (0 < len(name) <= MAX_NAME and is_printable(name)) or SQUARE.fullmatch(folded):
            raise fault(
                f"{where}.name", f"is {quote(value)}: give up to {MAX_NAME} printable characters"
            )
        if self.names.setdefault(folded, where) != where:
            raise fault(where, f"is named {name}, as {self.names[folded]} is: rename one")
        return name
