"""Standing orders. They run outside the fold, on a seat's knowledge, and log plain steps."""

from collections.abc import Generator, Iterable, Iterator

from ....errors import OrderRefused
from ....ruleset import Step
from ...known import NO_SQUARE, Side, Unit, check
from .._orders import enemies_in_range, has_footing
from .delegation import has_delegated, play_delegated
from .journeys import Journeys
from .queues import break_jams, explain_delays, is_traveller, march
from .steps import ferry_of, step


def require_route(journeys: Journeys, order: Step) -> None:
    """Refuse a standing order that the seat's own map shows to be hopeless."""
    side, navigator = journeys.side, journeys.navigator
    check(side, *order)
    kind, data = order
    unit = side.unit(data["unit"])
    places = [side.board.locate(data[end]) for end in ("from", "to") if end in data]
    if kind == "ferry":
        problem = _ferry_problem(journeys, unit, *places)
    elif kind == "explore":
        found = side.aloft(unit) or navigator.can_explore(unit, unit.square)
        found = found or bool(unit.piece.fuel and journeys.stages.outpost(unit))
        problem = None if found else "can reach nothing unexplored. Take it somewhere else first"
    elif kind == "home" or data.get("until") == "repaired":
        found = navigator.can_get_home(unit, cities_only=kind == "wait")
        problem = None if found else "has no route to a city of yours. Use `goto` or `move`"
    elif barred := [place for place in places if _is_barred(side, unit, place)]:
        label, ground = side.board.label(barred[0]), side.chart.terrain(barred[0])
        problem = f"cannot stand on {label}, which is {ground}. Choose another square"
    else:
        places += [side.unit(data["ward"]).square] if kind == "escort" else []
        lost = (place for place in places if not _can_reach(journeys, unit, place, kind == "goto"))
        advice = "Choose a square that it can reach; a `ferry` takes troops over the sea"
        problems = (f"has no route to {side.board.label(at)} on your map. {advice}" for at in lost)
        problem = next(problems, None)
    if problem:
        raise OrderRefused("no-route", f"{unit.id} {problem}.")


def _is_barred(side: Side, unit: Unit, place: int) -> bool:
    """Troops would walk round the unknown for ever, to stand beside a square that is sea."""
    return unit.piece.troop and not has_footing(side, unit, place) and not side.piece_at(place)


def _can_reach(journeys: Journeys, unit: Unit, place: int, by_ferry: bool) -> bool:
    if place == unit.square or journeys.navigator.can_reach(unit, place):
        return True
    ferries = journeys.crossings.ferries
    ferries.review()
    return by_ferry and (ferry_of(unit) or ferries.ferry_for(unit, place)) is not None


def _ferry_problem(journeys: Journeys, ship: Unit, start: int, end: int) -> str | None:
    side, ferries = journeys.side, journeys.crossings.ferries
    for place in (start, end):
        if side.chart.terrain(place) == "sea":
            return f"ferries from land to land, and {side.board.label(place)} is sea. Name a shore"
    ferries.review()
    shore = ferries.quay(start) if side.chart.terrain(start) != "unexplored" else NO_SQUARE
    if shore == NO_SQUARE or not _can_reach(journeys, ship, shore, by_ferry=False):
        return f"has no route to a shore near {side.board.label(start)} on your map. Name another"
    return None


def set_off(journeys: Journeys, orders: dict[Unit, Step]) -> Iterator[Step]:
    """Give standing orders that have passed `require_route`, and begin on them at once."""
    side = journeys.side
    yield from orders.values()  # all first, so that none is taken for an obstacle
    # The player has seen these enemies and still wants to go, perhaps to get away from them.
    journeys.seen = {unit: enemies_in_range(side, unit) for unit in orders}
    journeys.crossings.ferries.review()
    if any(order.kind == "ferry" for order in orders.values()):
        yield from journeys.crossings.enlist()
    yield from march(journeys, list(orders))
    for unit in filter(is_traveller, orders):
        if side.enemies_in_sight(unit) and not side.aloft(unit):
            yield step("skip", unit)  # or `end` would wake it


def carry_out(side: Side, ending: bool, holding: bool) -> Generator[Step, None, bool]:
    """Act on every standing order. True if a unit was woken that should hold the turn open."""
    journeys = Journeys(side, ending, holding)
    yield from journeys.tracked(_travel_all(journeys))
    if has_delegated(side):
        yield from play_delegated(journeys.flights)
    if ending and not journeys.alarmed:
        last = Journeys(side, ending=True)
        yield from last.tracked(_rescue(last, side.units.values()))
        yield from explain_delays(journeys)
    return journeys.alarmed


def _travel_all(journeys: Journeys) -> Iterator[Step]:
    side = journeys.side
    # Before the carriers sail, and others take the squares on the way.
    yield from _rescue(journeys, (unit for unit in side.units.values() if unit.order is None))
    journeys.crossings.ferries.review()
    yield from journeys.crossings.enlist()
    yield from march(journeys, travellers(side))
    yield from break_jams(journeys)
    yield from journeys.crossings.enlist()


def _rescue(journeys: Journeys, units: Iterable[Unit]) -> Iterator[Step]:
    for aircraft in [unit for unit in units if unit.piece.fuel]:
        yield from journeys.rescue(aircraft)


def travellers(side: Side) -> list[Unit]:
    """The units that have a standing order to act on."""
    return list(filter(is_traveller, side.units.values()))
