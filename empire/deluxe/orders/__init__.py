"""Turning a parsed order into primitive steps, and listing the orders that are open."""

from collections.abc import Iterator
from itertools import accumulate

from ...errors import OrderRefused
from ...reading.order_words import SQUARE
from ...reading.text import fold_case, quote, suggest
from ...ruleset import Json, Step
from ..known import NO_SQUARE, Side, Town, Unit, check
from . import standing
from ._orders import build_orders, unit_orders
from .groups import members
from .needless import is_so, would_leave
from .standing.journeys import Journeys
from .standing.steps import step as standing_step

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
            if off or places[0] != places[1] or not _keeps_new_units(side, places[0]):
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


def _keeps_new_units(side: Side, city: list[int]) -> bool:
    town = side.towns.get(side.board.locate(city))
    return bool(town and town.building and town.rally == NO_SQUARE and not town.delegated)


def _for_each(side: Side, verb: str, data: Json) -> Iterator[Step]:
    """Units that are named must all be able to obey. Of a described group, those that can do."""
    units = members(side, data["group"])
    details = _details(side, verb, data)
    orders = {unit: _unit_order(side, unit, verb, details, data["group"]) for unit in units}
    done = dict.fromkeys(unit for unit in units if is_so(side, unit, orders[unit]))
    units = [unit for unit in units if unit not in done]
    if verb == "move":  # the foremost first, so that a column does not block itself
        heading = side.board.beside(0, data["steps"][0])
        units.sort(key=lambda unit: unit.square, reverse=heading > 0)
    journeys = Journeys(side) if verb in _JOURNEYS else None

    def refusal_of(unit: Unit) -> OrderRefused | None:
        try:
            if journeys:
                standing.require_route(journeys, orders[unit])
            else:
                check(side, *orders[unit])
        except OrderRefused as refusal:
            return refusal
        return None

    able: list[Unit] = []
    leaving: set[int] = set()  # the squares that they will make free
    first_refusal = None
    for unit in units:
        refusal = refusal_of(unit)
        if refusal is None or (verb == "move" and _follows(side, unit, data["steps"], leaving)):
            able.append(unit)
            if not side.in_city(unit):
                leaving.add(unit.square)
        elif "ids" in data["group"]:
            raise refusal
        else:
            first_refusal = first_refusal or refusal
    if first_refusal and not (able or done):
        raise first_refusal
    halted = [unit for unit in done if "ids" in data["group"] and would_leave(unit, orders[unit])]

    def obey() -> Iterator[Step]:
        yield from (Step("wake", {"unit": unit.id}) for unit in halted)
        for unit in able:
            if unit is able[0] or refusal_of(unit) is None:
                yield from standing.set_off(journeys, orders[unit]) if journeys else [orders[unit]]
            elif (journeys or verb == "move") and unit.square != NO_SQUARE:
                yield standing_step("wake", unit, cause="blocked")  # by what the others did

    yield from journeys.tracked(obey()) if journeys else obey()


def _details(side: Side, verb: str, data: Json) -> Json:
    """The fields that every unit's step will have."""
    fields = {name: value for name, value in data.items() if name not in ("group", "places")}
    if "places" in data:
        counts = {"goto": (1,), "patrol": (1, 2), "ferry": (2,)}[verb]
        *start, fields["to"] = _find_places(side, data["places"], counts)
        if start:
            fields["from"] = start[0]
    return fields


def _unit_order(side: Side, unit: Unit, verb: str, details: Json, group: Json) -> Step:
    if verb == "unload" and not unit.piece.is_ship and "ids" in group:
        return Step("airbase", {"unit": unit.id})
    fields = {"unit": unit.id} | details
    if verb == "patrol":
        fields.setdefault("from", side.board.xy(unit.square))
    return Step(verb, fields)


def _follows(side: Side, unit: Unit, steps: list[str], leaving: set[int]) -> bool:
    """Whether a unit's way is taken by one that the same order moves first."""
    _, *squares = accumulate(steps, side.board.beside, initial=unit.square)
    return unit.moves > 0 and not leaving.isdisjoint(squares)


def _hand_over(side: Side, verb: str, data: Json) -> Iterator[Step]:
    towns: list[Town] = [town for town in side.towns.values() if town.building]
    units = []
    if data["group"] and (side.units or not data["cities"]):
        units = members(side, data["group"])
        units = list(dict.fromkeys(units + [cargo for unit in units for cargo in unit.cargo]))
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
    yield from orders


def legal(side: Side, unit: Unit | None) -> list[str]:
    """Every one-step order that would be accepted, but not the standing orders that travel."""
    if unit is not None:
        return unit_orders(side, unit)
    orders = [order for each in side.units.values() for order in unit_orders(side, each)]
    orders += build_orders(side)
    if standing.travellers(side) or standing.has_delegated(side):
        orders.append("auto")
    return [*orders, "end", "resign"]
