"""A scenario as a person wrote it, turned into the form that is logged.

This checks shapes and ranges. Whether each piece can be where it is put is a rule, and
placement.pxi checks that.
"""

from collections import Counter
from collections.abc import Collection

from ...reading.fields import (
    VIEW_FIELDS,
    fault,
    read_entries,
    read_flag,
    read_map,
    read_number,
    read_object,
    read_seat,
    read_square,
    read_word,
)
from ...reading.text import quote
from ...ruleset import Json
from ..known import CORNERS, GOODS, MAX_HEIGHT, MAX_WIDTH, MIN_SIDE, PIECES, SYMBOLS, UNITS

MAX_ENTRIES = 2000
MAX_GOODS = 9999

_FIELDS = ("map", "capitals", "units", "goods", "forts", "throws")
_VIEW_FIELDS: tuple[str, ...] = (*VIEW_FIELDS, "seats", "scores", "sites", "walls")
_VIEW_FIELDS += ("throw", "dice", "produced", "openings", "turn_limit", "unit_order", "numbered")
_VIEW_FIELDS += ("journeys",)
_LETTERS = {piece.name: piece.letter for piece in PIECES}


def read_scenario(seats: tuple[str, ...], scenario: object) -> Json:
    fields = read_object(scenario, "top level", (*_FIELDS, *_VIEW_FIELDS), ["map"])
    reader = Reader(seats, fields["map"], MAX_GOODS)
    readers = {
        "capitals": reader.capital,
        "units": reader.unit,
        "goods": reader.pile,
        "forts": reader.fort,
        "throws": _throw,
    }
    start: Json = {
        name: [read(entry, where) for where, entry in read_entries(fields, name, MAX_ENTRIES)]
        for name, read in readers.items()
    }
    for unit in start["units"]:  # a view's ids may have gaps, and ours follow the list
        unit["aboard"] = reader.ids.get((unit["owner"], unit["aboard"]), unit["aboard"])
    # With no list of units at all, each capital gets the usual population.
    return start | {"map": reader.rows, "units": start["units"] if "units" in fields else None}


def _throw(entry: object, where: str) -> list[int]:
    if not isinstance(entry, list | tuple) or len(entry) != 2:
        raise fault(where, f"is {quote(entry)}: give two dice, such as [3, 4]")
    return [read_number(die, where, 1, 6) for die in entry]


class Reader:
    """Reads the entries of a scenario's lists, or of a view's."""

    def __init__(self, seats: tuple[str, ...], rows: object, most_goods: int) -> None:
        self.seats, self.most_goods = seats, most_goods
        self.rows = read_map(rows, "".join(SYMBOLS), MIN_SIDE, (MAX_WIDTH, MAX_HEIGHT))
        self.ids: dict[tuple[str, str], str] = {}
        self.numbered: Counter[tuple[str, str]] = Counter()

    def capital(self, entry: object, where: str) -> Json:
        fields, placed = self._placed(entry, where, [], ["settled", "captors", "missed"])
        return placed | {"settled": read_flag(fields.get("settled", False), f"{where}.settled")}

    def unit(self, entry: object, where: str) -> Json:
        fields, placed = self._placed(entry, where, ["type"], ["id", "aboard", "goods", "bomb"])
        owner, kind = placed["owner"], read_word(fields["type"], f"{where}.type", UNITS)
        self.numbered[owner, kind] += 1
        if "id" in fields:
            self.ids[owner, _id(fields["id"])] = f"{_LETTERS[kind]}{self.numbered[owner, kind]}"
        hold = read_object(fields.get("goods", {}), f"{where}.goods", GOODS)
        return placed | {
            "type": kind,
            "aboard": _id(fields["aboard"]) if "aboard" in fields else None,
            "bomb": read_flag(fields.get("bomb", False), f"{where}.bomb"),
            "goods": {
                good: read_number(count, f"{where}.goods.{good}", 0, self.most_goods)
                for good, count in hold.items()
            },
        }

    def pile(self, entry: object, where: str) -> Json:
        fields, placed = self._placed(entry, where, ["type"], ["count"])
        return placed | {
            "type": read_word(fields["type"], f"{where}.type", GOODS),
            "count": read_number(fields.get("count", 1), f"{where}.count", 1, self.most_goods),
        }

    def fort(self, entry: object, where: str) -> Json:
        fields, placed = self._placed(entry, where, ["corner"], [])
        return placed | {"corner": read_word(fields["corner"], f"{where}.corner", CORNERS)}

    def _placed(
        self, entry: object, where: str, required: Collection[str], optional: Collection[str]
    ) -> tuple[Json, Json]:
        """An entry's fields as written, and the two that every entry has, as logged."""
        required = ("owner", "at", *required)
        fields = read_object(entry, where, (*required, *optional), required)
        return fields, {
            "owner": read_seat(fields["owner"], f"{where}.owner", self.seats),
            "at": read_square(fields["at"], f"{where}.at", self.rows),
        }


def _id(value: object) -> str:
    return str(value).strip().upper()
