"""Turning a parsed order into primitive steps."""

from collections.abc import Iterator
from itertools import accumulate
from math import hypot

from ...errors import OrderRefused
from ...ruleset import Json, Step
from ..known import NO_SQUARE, Side, Town, Unit, check
from . import cities, standing
from .attacks import attack
from .groups import members
from .needless import is_so, would_leave
from .places import find_list, find_place, partings
from .standing.journeys import Journeys
from .standing.steps import step as standing_step

__all__ = ["find_place", "steps"]

_JOURNEYS = ("goto", "explore", "conquer", "patrol", "escort", "home", "wait", "ferry")


def _find_places(side: Side, words: list[str], counts: tuple[int, ...]) -> list[list[int]]:
    """One place or two."""
    readings: list[tuple[str, ...]] = [(" ".join(words),)] if 1 in counts else []
    readings += partings(words) if 2 in counts else ()
    refusals = []
    for reading in readings:
        places: list[list[int]] = []
        try:
            for part in reading:
                places.append(side.board.xy(find_place(side, part)))
        except OrderRefused as refusal:
            refusals.append((len(places), refusal))
        else:
            return places
    raise max(refusals, key=lambda found: found[0])[1]


def steps(side: Side, order: Step) -> Iterator[Step]:
    verb, data = order
    match verb:
        case "build":
            yield from cities.build(side, data)
        case "rally":
            yield from cities.rally(side, data["places"])
        case "attack":
            yield from attack(side, data["group"], data["places"])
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
    units, named = members(side, data["group"]), "ids" in data["group"]
    if verb == "conquer" and not named:
        units = [unit for unit in units if unit.piece.troop]
    details = _details(side, verb, data)
    orders = {unit: _unit_order(side, unit, verb, details, data["group"]) for unit in units}
    done = dict.fromkeys(unit for unit in units if is_so(side, unit, orders[unit]))
    units = [unit for unit in units if unit not in done]
    if verb == "move":
        _foremost_first(side, units, data["steps"])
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
        elif named:
            raise refusal
        else:
            first_refusal = first_refusal or refusal
    if first_refusal and not (able or done):
        raise first_refusal
    halted = [unit for unit in done if named and would_leave(unit, orders[unit])]
    yield from (Step("wake", {"unit": unit.id}) for unit in halted)
    if journeys:
        yield from journeys.tracked(standing.set_off(journeys, {u: orders[u] for u in able}))
        return
    for unit in able:
        if unit is able[0] or refusal_of(unit) is None:
            yield orders[unit]
        elif verb == "move" and unit.square != NO_SQUARE:
            yield standing_step("wake", unit, cause="blocked")  # by what the others did


def _foremost_first(side: Side, units: list[Unit], directions: list[str]) -> None:
    """So that a column does not block itself. Where the course bends, along its mean heading."""
    board = side.board
    units.sort(key=lambda unit: unit.square, reverse=board.beside(0, directions[0]) > 0)
    if len(set(directions)) > 1:
        ways = [(("e" in way) - ("w" in way), ("s" in way) - ("n" in way)) for way in directions]
        east, south = (sum(way[axis] / hypot(*way) for way in ways) for axis in range(2))
        units.sort(key=lambda u: -east * board.xy(u.square)[0] - south * board.xy(u.square)[1])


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
    if data["group"]:
        units = members(side, data["group"])
        units = list(dict.fromkeys(units + [cargo for unit in units for cargo in unit.cargo]))
    if data["cities"] in (None, "cities", "all cities"):
        squares = [town.square for town in towns if data["cities"]]
    else:
        squares = find_list(side, data["cities"])
    orders = [Step(verb, {"city": side.board.xy(square)}) for square in squares]
    for order in orders:
        check(side, *order)
    wanted = verb == "delegate"
    orders = [
        order
        for order, square in zip(orders, squares, strict=True)
        if side.towns[square].delegated != wanted
    ]
    kind = "delegate" if wanted else "wake"
    orders += [Step(kind, {"unit": u.id}) for u in units if (u.order == "delegate") != wanted]
    yield from orders
