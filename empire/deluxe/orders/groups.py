"""The units that one order addresses: reading the words for them, and finding them."""

import re

from ...errors import OrderRefused
from ...reading.order_words import UNIT, read_unit
from ...ruleset import Json
from ..known import PIECES, Side, Unit, needs_orders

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
_GROUP = re.compile(
    rf"(?:all )?(?P<idle>idle )?(?:(?P<type>{'|'.join(_TYPES)}) )?(?:in {_CORNER} ?- ?{_CORNER} )?"
)


def read_group(text: str) -> tuple[Json | None, list[str]]:
    """The group that an order's arguments begin with, if they do, and the words after it."""
    if listed := _LIST.match(text):
        ids = [read_unit(word) for word in listed[0].split(",")]
        return {"ids": list(dict.fromkeys(ids))}, text[listed.end() :].split()
    match = _GROUP.match(f"{text} ")
    if match is None or not match[0] or match[0].startswith("in "):
        return None, text.split()
    corners = [int(number) for number in match.groups()[2:] if number]
    group = {"idle": bool(match["idle"]), "type": match["type"], "area": corners}
    return group, text[match.end() :].split()


def members(side: Side, group: Json) -> list[Unit]:
    if "ids" in group:
        return [side.unit(id) for id in group["ids"]]
    units = [
        unit
        for unit in side.units.values()
        if unit.piece.name in _TYPES[group["type"] or "units"]
        and (needs_orders(side, unit) or not group["idle"])
        and _within(side.board.xy(unit.square), group["area"])
    ]
    if not units:
        raise OrderRefused(
            "unknown-unit", "You have no unit of that description. `empire units` lists them."
        )
    return units


def _within(at: list[int], area: list[int]) -> bool:
    return not area or all(
        min(area[axis::2]) <= at[axis] <= max(area[axis::2]) for axis in range(2)
    )
