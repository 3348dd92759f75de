"""Order text: reading it, turning it into steps, and writing a step out again."""

import re
from collections.abc import Iterator

from ..errors import MalformedOrder, OrderRefused
from ..ruleset import Json, OrderForm, Step
from ..text import fold_case, quote, suggest
from . import standing
from .board import DIRECTIONS
from .legality import check, needs_orders
from .pieces import BY_NAME, PIECES
from .side import Side, Unit

FORMS = (
    OrderForm("move", "UNIT DIRECTION...", "Step, attack or board: n ne e se s sw w nw.", "I1 ne"),
    OrderForm(
        "goto", "UNIT PLACE", "Set off for a square or city, and go on each turn.", "I1 12,30"
    ),
    OrderForm("build", "CITY PIECE", "Choose what a city builds.", "12,30 armor"),
    OrderForm("load", "SHIP", "Take aboard the units in this port.", "T1"),
    OrderForm("unload", "UNIT", "Empty a ship in port; or make troops an airbase.", "T1"),
    OrderForm("airbase", "UNIT", "Turn infantry or armor into an airbase, for good.", "I1"),
    OrderForm("sentry", "UNIT", "Stand guard until an enemy comes in sight.", "I1"),
    OrderForm("skip", "UNIT", "Leave a unit where it is for this turn.", "I1"),
    OrderForm("wake", "UNIT", "Lift a unit's standing order.", "I1"),
    OrderForm("disband", "UNIT", "Scrap a unit, and all aboard it.", "I1"),
    OrderForm("auto", "", "Carry out standing orders now, and not at the end.", ""),
    OrderForm("end", "[force]", "End your turn. With force, no standing order stops it.", ""),
    OrderForm("resign", "", "Give up. Your cities turn neutral.", ""),
)
_BY_VERB = {form.verb: form for form in FORMS}

SQUARE = re.compile(r"[(\[]? ?(-?\d{1,6}) ?, ?(-?\d{1,6}) ?[)\]]?")
PIECE_NAMES = BY_NAME | {piece.letter.lower(): piece for piece in PIECES}
PIECE_NAMES |= {"armour": BY_NAME["armor"], "sub": BY_NAME["submarine"]}

_UNIT = re.compile(r"([a-z])0*(\d{1,9})")
_COMPASS = {"north": "n", "east": "e", "south": "s", "west": "w"}


def parse(text: str) -> Step:
    """An order whose places are still as typed, since a city's name means nothing without a map."""
    verb, *words = fold_case(text).split() or [""]
    form = _BY_VERB.get(verb)
    if form is None:
        raise MalformedOrder(
            "bad-syntax",
            f"{quote(verb)} is not an order.{suggest(verb, _BY_VERB)} "
            f"The orders are: {', '.join(_BY_VERB)}.",
        )
    try:
        return Step(verb, _arguments(form, words))
    except ValueError as problem:
        raise MalformedOrder(
            "bad-syntax",
            f"Cannot read {quote(text.strip())}: {problem}. Write `{verb} {form.arguments}".strip()
            + (f"`, such as `{verb} {form.example}`." if form.example else "`."),
        ) from None


def _arguments(form: OrderForm, words: list[str]) -> Json:
    match form.verb, words:
        case "move", [unit, *steps] if steps:
            return {"unit": read_unit(unit), "steps": [read_direction(step) for step in steps]}
        case "goto", [unit, *place] if place:
            return {"unit": read_unit(unit), "place": " ".join(place)}
        case "build", [*place, piece] if place:
            if piece not in PIECE_NAMES:
                hint = suggest(piece, BY_NAME).strip(" ?").lower()
                raise ValueError(f"{quote(piece)} is no piece" + (f" ({hint}?)" if hint else ""))
            return {"place": " ".join(place), "type": PIECE_NAMES[piece].name}
        case "end", [] | ["force"]:
            return {"force": bool(words)}
        case _, [] if not form.arguments:
            return {}
        case _, [unit] if form.arguments in ("UNIT", "SHIP"):
            return {"unit": read_unit(unit)}
    too_few = len(words) < len(form.arguments.split())
    raise ValueError("something is missing" if too_few else "there is too much after the order")


def read_unit(word: str) -> str:
    match = _UNIT.fullmatch(fold_case(word))
    if match is None:
        raise ValueError(f"{quote(word)} is not a unit's id, which is a letter and a number")
    return f"{match[1].upper()}{int(match[2])}"


def read_direction(word: str) -> str:
    short = fold_case(word).strip(",")
    if short not in DIRECTIONS:
        short = re.sub("|".join(_COMPASS), lambda match: _COMPASS[match[0]], short.replace("-", ""))
    if short not in DIRECTIONS:
        raise ValueError(f"{quote(word)} is none of the directions {' '.join(DIRECTIONS)}")
    return short


def find_place(side: Side, place: str) -> int:
    """The square that `x,y` or the name of a known city stands for."""
    if match := SQUARE.fullmatch(place):
        return side.board.square(int(match[1]), int(match[2]))
    names = {fold_case(town.name): town for _, town in sorted(side.towns.items())}
    if place not in names:
        hint = suggest(place.title(), [town.name for town in names.values()])
        raise OrderRefused(
            "unknown-city",
            f"You know of no city called {quote(place)}.{hint} "
            "`empire cities` lists them; a square is written x,y.",
        )
    return names[place].square


def steps(side: Side, order: Step) -> Iterator[Step]:
    verb, data = order
    match verb:
        case "goto":
            unit = side.unit(data["unit"])
            yield from standing.set_off(side, unit, find_place(side, data["place"]))
        case "build":
            city = side.board.xy(find_place(side, data["place"]))
            yield Step("build", {"city": city, "type": data["type"]})
        case "unload" if not side.unit(data["unit"]).piece.is_ship:
            yield Step("airbase", data)
        case "auto":
            yield from standing.carry_out(side, ending=False, holding=False)
        case "end":
            if not (yield from standing.carry_out(side, ending=True, holding=not data["force"])):
                yield Step("end", {})
        case _:
            yield order


def phrase(step: Step) -> str:
    kind, data = step
    words = [kind] if kind in ("build", "auto", "end", "resign") else [kind, data["unit"]]
    if kind == "move":
        words += data["steps"]
    elif kind == "goto":
        words.append("{},{}".format(*data["to"]))
    elif kind == "build":
        words += ["{},{}".format(*data["city"]), data["type"]]
    return " ".join(words)


def legal(side: Side, unit: Unit | None) -> list[str]:
    """Every one-step order that would be accepted. Longer moves and `goto` are left out."""
    units = side.units.values() if unit is None else [unit]
    candidates = [step for each in units for step in _unit_candidates(side, each)]
    if unit is None:
        candidates += [
            Step("build", {"city": side.board.xy(square), "type": piece.name})
            for square, town in sorted(side.towns.items())
            for piece in PIECES
            if town.building not in (None, piece)
        ]
        if standing.travellers(side):
            candidates.append(Step("auto", {}))
        candidates += [Step("end", {}), Step("resign", {})]
    return [phrase(step) for step in candidates if step.kind == "auto" or _allowed(side, step)]


def _unit_candidates(side: Side, unit: Unit) -> Iterator[Step]:
    for direction in DIRECTIONS:
        yield Step("move", {"unit": unit.id, "steps": [direction]})
    # Orders that would change nothing are accepted, but not worth listing.
    useful = {
        "sentry": not unit.on_sentry,
        "skip": needs_orders(side, unit),
        "wake": unit.on_sentry or unit.skipped or unit.goal != standing.NOWHERE,
    }
    for verb in ("load", "unload", "airbase", "sentry", "skip", "wake", "disband"):
        if useful.get(verb, True):
            yield Step(verb, {"unit": unit.id})


def _allowed(side: Side, step: Step) -> bool:
    try:
        check(side, *step)
    except OrderRefused:
        return False
    return True
