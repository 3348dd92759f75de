"""The units that one order addresses: reading the words for them, and finding them."""

import re
from collections.abc import Callable, Collection

from ...reading.order_words import SQUARE, UNIT, read_unit
from ...ruleset import Json
from ..known import PIECES, Side, Unit, needs_orders
from .places import find_place

_TYPES = {word: [piece.name] for piece in PIECES for word in (piece.name, f"{piece.name}s")} | {
    "armour": ["armor"],
    "sub": ["submarine"],
    "subs": ["submarine"],
    "troops": [piece.name for piece in PIECES if piece.troop],
    "aircraft": [piece.name for piece in PIECES if piece.fuel],
    "ships": [piece.name for piece in PIECES if piece.is_ship],
    "units": [piece.name for piece in PIECES],
}
_CORNER = r"\(?(\d{1,6}),(\d{1,6})\)?"
_LIST = re.compile(rf"{UNIT.pattern}(?:, ?{UNIT.pattern})*(?: |$)")
_GROUP = re.compile(rf"(?:all )?(?P<idle>idle )?(?:(?P<type>{'|'.join(_TYPES)}) )?")
_BOX = re.compile(rf"{_CORNER} ?- ?{_CORNER} ")

# Gives the names of the known cities, which only a group in a city needs.
Names = Callable[[], Collection[str]]


def read_group(text: str, names: Names, alone: bool) -> tuple[Json | None, list[str]]:
    """The group that an order's arguments begin with, if they do, and the words after it.

    If it stands `alone`, no words should follow.
    """
    if listed := _LIST.match(text):
        ids = [read_unit(word) for word in listed[0].split(",")]
        return {"ids": list(dict.fromkeys(ids))}, text[listed.end() :].split()
    match = _GROUP.match(f"{text} ")
    assert match is not None  # all of it is optional
    group: Json = {"idle": bool(match["idle"]), "type": match["type"], "area": [], "place": None}
    rest = text[match.end() :]
    if not rest.startswith("in "):
        return group if match[0] else None, rest.split()
    rest = rest.removeprefix("in ")
    if box := _BOX.match(f"{rest} "):
        return group | {"area": list(map(int, box.groups()))}, rest[box.end() :].split()
    square = SQUARE.match(rest)
    known = [square[0].rstrip()] if square else names()
    guess = rest if alone else rest.split()[0]  # for an unknown name, which is refused later
    place = max(
        (name for name in known if f"{rest} ".startswith(f"{name} ")), key=len, default=guess
    )
    return group | {"place": place}, rest[len(place) :].split()


def members(side: Side, group: Json) -> list[Unit]:
    """A description may fit none."""
    if "ids" in group:
        return [side.unit(id) for id in group["ids"]]
    area = side.board.xy(find_place(side, group["place"])) if group["place"] else group["area"]
    return [
        unit
        for unit in side.units.values()
        if unit.piece.name in _TYPES[group["type"] or "units"]
        and (needs_orders(side, unit) or not group["idle"])
        and _within(side.board.xy(unit.square), area)
    ]


def _within(at: list[int], area: list[int]) -> bool:
    return not area or all(
        min(area[axis::2]) <= at[axis] <= max(area[axis::2]) for axis in range(2)
    )
