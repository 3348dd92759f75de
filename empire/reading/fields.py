"""Reading the fields of a scenario as a person wrote them. Each fault names its place."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ..errors import BadInput
from ..ruleset import Json
from .order_words import SQUARE
from .text import find_name, fold_case, quote, suggest

# A referee's view is a scenario too, so the fields that every view has are passed over.
VIEW_FIELDS = ("rules", "seat", "turn", "awaiting", "outcome", "players", "idle")


class BadField(BadInput):
    """A fault in a scenario. Whoever reads a view with the same readers words it again."""

    def __init__(self, where: str, problem: str) -> None:
        super().__init__("bad-scenario", f"The scenario's {where} {problem}.")
        self.args = (where, problem)
        self.where, self.problem = where, problem


def fault(where: str, problem: str) -> BadField:
    return BadField(where, problem)


def read_object(
    value: object, where: str, known: Collection[str], required: Collection[str] = ()
) -> Json:
    """An object's fields, by their proper names and without those that are null."""
    if not isinstance(value, Mapping):
        wanted = " and ".join(map(repr, required)) or f"any of {', '.join(known)}"
        raise fault(where, f"must be an object with {wanted}")
    fields: Json = {}
    for key, item in value.items():
        name = key if key in known else fold_case(str(key))
        if name not in known:
            hint = suggest(name, known).removesuffix("?").replace("Did", "did")
            raise fault(where, f"has an unknown field {quote(key)}:{hint or ' remove it'}")
        if item is not None:
            fields[name] = item
    for name in required:
        if name not in fields:
            raise fault(where, f"lacks {name!r}: add it")
    return fields


def read_entries(fields: Json, name: str, most: int) -> list[tuple[str, object]]:
    """Each entry of a list, after the words that point to it."""
    entries = fields.get(name, [])
    if not isinstance(entries, list | tuple) or len(entries) > most:
        raise fault(name, f"must be a list, of at most {most}")
    return [(f"{name}[{index}]", entry) for index, entry in enumerate(entries)]


def read_map(rows: object, symbols: str, least: int, most: tuple[int, int]) -> list[str]:
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise fault("map", f'must be a list of rows, each a string such as "{symbols[:4]}"')
    width = len(rows[0]) if rows else 0
    if not (least <= width <= most[0] and least <= len(rows) <= most[1]):
        sizes = f"{least}x{least} to {most[0]}x{most[1]}"
        raise fault("map", f"is {width}x{len(rows)}: make it {sizes}")
    for y, row in enumerate(rows):
        if len(row) != width:
            raise fault(f"map[{y}]", f"has {len(row)} squares: give it {width}, as map[0] has")
        if strange := row.strip(symbols)[:1]:
            where = f"{row.index(strange)},{y}"
            raise fault("map", f"has {strange!r} at {where}: use one of {' '.join(symbols)}")
    return list(rows)


def read_number(value: object, where: str, least: int, most: int) -> int:
    number = _whole(value)
    if number is None or not least <= number <= most:
        raise fault(where, f"is {quote(value)}: give {least} to {most}")
    return number


def read_flag(value: object, where: str) -> bool:
    flag = {"true": True, "1": True, "false": False, "0": False}.get(fold_case(str(value)))
    if flag is None:
        raise fault(where, f"is {quote(value)}: give true or false")
    return flag


def read_word(value: object, where: str, words: Collection[str]) -> str:
    word = fold_case(str(value))
    if word not in words:
        raise fault(where, f"is {quote(value)}: give one of {', '.join(words)}")
    return word


def read_square(value: object, where: str, rows: Sequence[str]) -> list[int]:
    if isinstance(value, str) and (match := SQUARE.fullmatch(fold_case(value))):
        value = match.groups()
    pair = [_whole(part) for part in value] if isinstance(value, list | tuple) else []
    width, height = len(rows[0]), len(rows)
    match pair:
        case [int(x), int(y)] if 0 <= x < width and 0 <= y < height:
            return [x, y]
    raise fault(where, f"is {quote(value)}: give [x, y] from [0, 0] to {[width - 1, height - 1]}")


def read_seat(value: object, where: str, seats: Sequence[str]) -> str:
    if seat := find_name(value, seats):
        return seat
    raise fault(
        where, f"is {quote(value)}, and the seats are {', '.join(seats)}: name each seat with -p"
    )


def _whole(value: Any) -> int | None:
    """Spreadsheets and templates write 3 as 3.0 or "3"."""
    if type(value) is int:
        return value
    match = re.fullmatch(r"\s*(\d{1,9})(\.0*)?\s*", str(value))
    return int(match[1]) if match else None
