"""Order text: reading it, and writing a step out again."""

import re
from functools import partial

from ...reading import order_words as order_text
from ...reading.order_words import parse_order, read_unit
from ...reading.text import quote, suggest
from ...ruleset import Json, OrderForm, Step
from ..known import BY_NAME, DIRECTIONS, PIECES
from .groups import Names, read_group

FORMS = (
    OrderForm("move", "UNITS DIRECTION...", "Step, attack or board: n ne e se s sw w nw.", "I1 ne"),
    OrderForm("attack", "UNITS PLACE", "Close on a target this turn, and strike it.", "A1 12,30"),
    OrderForm("build", "CITIES PIECE", "Choose what a city, a list or all build.", "12,30 armor"),
    OrderForm("load", "SHIPS [UNIT,...]", "Take aboard the units in this port.", "T1"),
    OrderForm(
        "unload", "UNITS [UNIT,...]", "Empty a ship in port; or make troops an airbase.", "T1"
    ),
    OrderForm("airbase", "UNITS", "Turn infantry or armor into an airbase, for good.", "I1"),
    OrderForm("skip", "UNITS", "Leave a unit where it is for this turn.", "idle"),
    OrderForm("disband", "UNITS", "Scrap a unit, and all aboard it.", "I1"),
    OrderForm("goto", "UNITS PLACE", "Set off for a place, and go on each turn.", "I1,I2 12,30"),
    OrderForm("explore", "UNITS", "Chart whatever can be reached.", "F1"),
    OrderForm("conquer", "UNITS", "Find the neutral cities, and take them.", "all troops"),
    OrderForm("sentry", "UNITS", "Stand guard until an enemy comes in sight.", "all infantry"),
    OrderForm("patrol", "UNITS [PLACE] PLACE", "Go to and fro, from here or a place.", "D1 12,30"),
    OrderForm("escort", "UNITS UNIT", "Keep beside another unit.", "D1 T1"),
    OrderForm("home", "UNITS", "Go to the nearest city or base.", "F1"),
    OrderForm("wait", "UNITS full|repaired", "Wait for cargo, or go for repair.", "T1 full"),
    OrderForm("ferry", "SHIPS PLACE PLACE", "Shuttle troops over the sea.", "T1 12,30 40,8"),
    OrderForm(
        "rally", "CITIES PLACE|conquer|explore|off", "Give new units an order.", "all conquer"
    ),
    OrderForm("delegate", "UNITS|CITY|all", "Hand it to the computer.", "all"),
    OrderForm("reclaim", "UNITS|CITY|all", "Take it back from the computer.", "all"),
    OrderForm("wake", "UNITS", "Lift a unit's standing order.", "I1"),
    OrderForm("auto", "", "Carry out standing orders now, and not at the end.", ""),
    OrderForm("end", "[force]", "End your turn. With force, no standing order stops it.", ""),
    OrderForm("resign", "", "Give up. Your cities turn neutral.", ""),
)

PIECE_NAMES = BY_NAME | {piece.letter.lower(): piece for piece in PIECES}
PIECE_NAMES |= {"armour": BY_NAME["armor"], "sub": BY_NAME["submarine"]}
MAX_WORDS = 100


def parse(text: str, names: Names = tuple) -> Step:
    """An order whose places are still as typed, since a city's name means nothing without a map."""
    return parse_order(text, FORMS, partial(_arguments, names))


def _arguments(names: Names, form: OrderForm, words: list[str]) -> Json:
    # A square becomes one word, however it was spaced.
    text = re.sub(r"(?<=\d) ?, ?(?=-?\d)", ",", " ".join(words))
    for_units = form.arguments.startswith(("UNITS", "SHIPS"))
    alone = form.arguments in ("UNITS", "UNITS|CITY|all")
    group, words = read_group(text, names, alone) if for_units else (None, text.split())
    if len(words) > MAX_WORDS:
        raise ValueError("there is too much after the order")
    if form.verb in ("delegate", "reclaim") and text:
        if group is None or words or (text.startswith("in ") and text in names()):
            return {"group": None, "cities": text}
        return {"group": group, "cities": "cities" if text == "all" else None}
    if for_units and group is None and words:
        raise ValueError(
            f"{quote(words[0])} is not a unit's id, such as I1, nor a group, such as `all infantry`"
        )
    data = _details(form, words) if group or not for_units else None
    if data is None:
        too_few = len(text.split()) < len(re.findall(r"(?:^| )[A-Za-z]", form.arguments))
        raise ValueError("something is missing" if too_few else "there is too much after the order")
    return data | {"group": group} if for_units else data


def _details(form: OrderForm, words: list[str]) -> Json | None:
    """What follows the units, or None if it has the wrong number of words."""
    match form.verb, words:
        case "move", [_, *_]:
            return {"steps": [read_direction(word) for word in words]}
        case ("goto" | "patrol" | "attack", [_, *_]) | ("ferry" | "rally", [_, _, *_]):
            return {"places": words}
        case "escort", [ward]:
            return {"ward": read_unit(ward)}
        case "wait", [until] | ["until", until]:
            if until not in ("full", "repaired"):
                raise ValueError(f"a unit waits until full or repaired, not {quote(until)}")
            return {"until": until}
        case "load" | "unload", [_, *_]:
            return {"cargo": [read_unit(word) for word in " ".join(words).split(",")]}
        case "build", [*place, piece] if place:
            if piece not in PIECE_NAMES:
                hint = suggest(piece, BY_NAME).replace("?", "").strip().lower()
                known = (
                    f"{hint}?" if hint else ", ".join(each.name for each in PIECES if each.first)
                )
                raise ValueError(f"{quote(piece)} is no piece ({known})")
            return {"place": " ".join(place), "type": PIECE_NAMES[piece].name}
        case "end", [] | ["force"]:
            return {"force": bool(words)}
        case _, [] if form.arguments in ("", "UNITS") or form.verb in ("load", "unload"):
            return {}
    return None


def read_direction(word: str) -> str:
    return order_text.read_direction(word, DIRECTIONS)


# The fields of each kind of step, in the order in which they are typed.
_FIELDS = {
    "move": ("unit", "steps"),
    "build": ("city", "type"),
    "load": ("unit", "cargo"),
    "unload": ("unit", "cargo"),
    "goto": ("unit", "to"),
    "patrol": ("unit", "from", "to"),
    "escort": ("unit", "ward"),
    "wait": ("unit", "until"),
    "ferry": ("unit", "from", "to"),
    "rally": ("city", "to"),
    "reclaim": ("city",),
    "auto": (),
    "end": (),
    "resign": (),
}


def phrase(step: Step) -> str:
    kind, data = step
    if kind == "rally" and "order" in data:
        data = data | {"to": data["order"]}
    fields = _FIELDS.get(kind, ("unit" if "unit" in data else "city",))
    return " ".join([kind, *(_word(field, data[field]) for field in fields if field in data)])


def _word(field: str, value: object) -> str:
    if isinstance(value, str) or value is None:
        return value or "off"
    return (" " if field == "steps" else ",").join(map(str, value))  # type: ignore[call-overload]
