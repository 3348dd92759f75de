"""Turning a parsed order into primitive steps, and listing the orders that are open."""

from collections.abc import Iterator

from ...errors import OrderRefused
from ...reading.order_words import SQUARE
from ...reading.text import fold_case, quote, suggest
from ...ruleset import Json, Step
from ..known import DIRECTIONS, NO_SQUARE, PIECES, Side, Town, Unit, check, needs_orders
from . import standing
from .groups import members
from .standing.legs import step as standing_step
from .wording import phrase

_JOURNEYS = ("goto", "explore", "patrol", "escort", "home", "wait", "ferry")


def find_place(side: Side, place: str) -> int:
    """The square that `x,y` or the name of a known city stands for."""
    if match := SQUARE.fullmatch(place):
        return side.board.square(int(match[1]), int(match[2]))
    names = {fold_case(town.name): town for town in side.towns.values()}
    if place not in names:
        hint = suggest(place.title(), [town.name for town in names.values()])
        raise OrderRefused(
            "unknown-city",
            f"You know of no city called {quote(place)}.{hint} "
            "`empire cities` lists them; a square is written x,y.",
        )
    return names[place].square


def _find_places(side: Side, words: list[str], counts: tuple[int, ...]) -> list[list[int]]:
    """One place or two. A name may have spaces, so each way to part the words is tried."""
    readings = [[words]] if 1 in counts else []
    for cut in range(1, len(words)) if 2 in counts else ():
        rest = words[cut:]
        readings.append([words[:cut], rest[1:] if rest[0] == "to" and rest[1:] else rest])
    refusals = []
    for reading in readings:
        places: list[list[int]] = []
        try:
            for part in reading:
                places.append(side.board.xy(find_place(side, " ".join(part))))
        except OrderRefused as refusal:
            refusals.append((len(places), refusal))
        else:
            return places
    raise max(refusals, key=lambda found: found[0])[1]


def steps(side: Side, order: Step) -> Iterator[Step]:
    verb, data = order
    match verb:
        case "build":
            city = side.board.xy(find_place(side, data["place"]))
            yield Step("build", {"city": city, "type": data["type"]})
        case "rally":
            off = data["places"][-1] == "off"
            places = _find_places(side, data["places"][: -off or None], (2 - off,))
            yield Step("rally", {"city": places[0], "to": None if off else places[1]})
        case "delegate" | "reclaim":
            yield from _hand_over(side, verb, data)
        case "auto":
            yield from standing.carry_out(side, ending=False, holding=False)
        case "end":
            if not (yield from standing.carry_out(side, ending=True, holding=not data["force"])):
                yield Step("end", {})
        case "resign":
            yield order
        case _:
            yield from _for_each(side, verb, data)


def _for_each(side: Side, verb: str, data: Json) -> Iterator[Step]:
    """Units that are named must all be able to obey. Of a described group, those that can do."""
    units = members(side, data["group"])
    orders = {unit.id: _unit_order(side, unit, verb, data) for unit in units}
    if verb == "move":  # the foremost first, so that a column does not block itself
        heading = side.board.beside(0, data["steps"][0])
        units.sort(key=lambda unit: unit.square, reverse=heading > 0)
    able: list[Unit] = []
    refusal = None
    for unit in units:
        try:
            _require(side, orders[unit.id])
        except OrderRefused as refused:
            if not (verb == "move" and unit.moves and _follows(side, unit, data, able)):
                if "ids" in data["group"]:
                    raise
                refusal = refusal or refused
                continue
        able.append(unit)
    if refusal and not able:
        raise refusal
    for unit in able:
        order = orders[unit.id]
        if unit is able[0] or _allowed(side, order):
            yield from standing.set_off(side, order) if verb in _JOURNEYS else [order]
        elif verb in ("move", *_JOURNEYS) and unit.square != NO_SQUARE:
            yield standing_step("wake", unit, cause="blocked")  # by what the others did


def _unit_order(side: Side, unit: Unit, verb: str, data: Json) -> Step:
    fields = {"unit": unit.id} | {k: v for k, v in data.items() if k not in ("group", "places")}
    if "places" in data:
        counts = {"goto": (1,), "patrol": (1, 2), "ferry": (2,)}[verb]
        *start, fields["to"] = _find_places(side, data["places"], counts)
        if verb != "goto":
            fields["from"] = start[0] if start else side.board.xy(unit.square)
    if verb == "unload" and not unit.piece.is_ship and "ids" in data["group"]:
        return Step("airbase", {"unit": unit.id})
    return Step(verb, fields)


def _follows(side: Side, unit: Unit, data: Json, ahead: list[Unit]) -> bool:
    """Whether a unit's way is taken by one that the same order moves first."""
    square = unit.square
    for direction in data["steps"]:
        square = side.board.beside(square, direction)
        if any(other.square == square and not side.in_city(other) for other in ahead):
            return True
    return False


def _hand_over(side: Side, verb: str, data: Json) -> Iterator[Step]:
    towns: list[Town] = [town for town in side.towns.values() if town.building]
    units = []
    if data["group"] and (side.units or not data["cities"]):
        units = members(side, data["group"])
        units += [cargo for unit in units for cargo in unit.cargo if cargo not in units]
    if data["cities"] in (None, "cities", "all cities"):
        cities = [town.square for town in towns if data["cities"]]
    else:
        cities = [find_place(side, data["cities"])]
    orders = [Step(verb, {"city": side.board.xy(square)}) for square in cities]
    for order in orders:
        check(side, *order)
    wanted = verb == "delegate"
    orders = [o for o, at in zip(orders, cities, strict=True) if side.towns[at].delegated != wanted]
    kind = "delegate" if wanted else "wake"
    orders += [Step(kind, {"unit": u.id}) for u in units if (u.order == "delegate") != wanted]
    if not orders:
        state = "The computer has that already" if wanted else "The computer has none of that"
        raise OrderRefused("illegal-order", f"{state}. `empire view` shows what is delegated.")
    yield from orders


def legal(side: Side, unit: Unit | None) -> list[str]:
    """Every one-step order that would be accepted, but not the standing orders that travel."""
    units = side.units.values() if unit is None else [unit]
    candidates = [step for each in units for step in _unit_candidates(side, each)]
    if unit is None:
        candidates += [
            Step("build", {"city": side.board.xy(square), "type": piece.name})
            for square, town in side.towns.items()
            for piece in PIECES
            if town.building not in (None, piece)
        ]
        if standing.travellers(side) or standing.has_delegated(side):
            candidates.append(Step("auto", {}))
        candidates += [Step("end", {}), Step("resign", {})]
    return [phrase(step) for step in candidates if step.kind == "auto" or _allowed(side, step)]


def _unit_candidates(side: Side, unit: Unit) -> Iterator[Step]:
    for direction in DIRECTIONS:
        yield Step("move", {"unit": unit.id, "steps": [direction]})
    # Orders that would change nothing are accepted, but not worth listing.
    useful = {
        "sentry": unit.order != "sentry",
        "skip": needs_orders(side, unit),
        "wake": unit.order is not None or unit.skipped,
    }
    for verb in ("load", "unload", "airbase", "sentry", "skip", "wake", "disband"):
        if useful.get(verb, True):
            yield Step(verb, {"unit": unit.id})


def _require(side: Side, order: Step) -> None:
    if order.kind in _JOURNEYS:
        standing.require_route(side, order)
    else:
        check(side, *order)


def _allowed(side: Side, order: Step) -> bool:
    try:
        _require(side, order)
    except OrderRefused:
        return False
    return True
