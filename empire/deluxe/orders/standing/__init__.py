"""Standing orders. They run outside the fold, on a seat's knowledge, and log plain steps."""

from collections.abc import Generator, Iterator
from itertools import count

from ....errors import OrderRefused
from ....ruleset import STANDING, Step
from ...known import NO_SQUARE, Side, Unit, check
from .._orders import enemies_in_range, has_footing
from .journeys import ACTIVE, Journeys
from .steps import step

# After this many passes over all travellers, a queue is followed from its head. More passes would
# each move it by only one unit.
PLAIN_PASSES = 4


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
        found = side.aloft(unit) or navigator.can_explore(unit)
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
    aboard = unit.holder is not None and unit.holder.order == "ferry"
    return by_ferry and (aboard or ferries.ferry_for(unit, place) is not None)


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


def set_off(journeys: Journeys, order: Step) -> Iterator[Step]:
    """Give a unit a standing order that has passed `require_route`, and begin on it at once."""
    yield order
    side = journeys.side
    unit = side.unit(order.data["unit"])
    # The player has seen these enemies and still wants to go, perhaps to get away from them.
    known = enemies_in_range(side, unit)
    journeys.crossings.ferries.review()
    yield from journeys.crossings.enlist() if order.kind == "ferry" else ()
    yield from journeys.travel(unit, known)
    if _is_traveller(unit) and side.enemies_in_sight(unit):
        yield from () if side.aloft(unit) else [step("skip", unit)]  # or `end` would wake it


def carry_out(side: Side, ending: bool, holding: bool) -> Generator[Step, None, bool]:
    """Act on every standing order. True if a unit was woken that should hold the turn open."""
    journeys = Journeys(side, ending, holding)
    yield from journeys.tracked(_travel_all(journeys))
    if has_delegated(side):
        from ...ai import play_delegated

        for kind, data in play_delegated(side):
            yield Step(kind, data | {"by": STANDING})
    return journeys.alarmed


def _travel_all(journeys: Journeys) -> Iterator[Step]:
    side = journeys.side
    journeys.crossings.ferries.review()
    yield from journeys.crossings.enlist()
    for passes in count(1):  # a unit that waits for a friend may find the way clear on the next
        stirred: list[int] = []
        for unit in travellers(side):
            yield from _travel(journeys, unit, stirred)
        if not stirred:
            break
        if passes >= PLAIN_PASSES:
            yield from _close_up(journeys, stirred)
    # Whoever still waits for a unit that could have moved is in a jam that time will not clear.
    for unit in travellers(side):
        if (blocker := journeys.waiting.get(unit.id)) and _can_move(blocker):
            yield step("wake", unit, cause="blocked")
    yield from journeys.crossings.enlist()


def _travel(journeys: Journeys, unit: Unit, stirred: list[int]) -> Iterator[Step]:
    """A unit's steps. If it takes any, the square that it was on is added to `stirred`."""
    square = unit.square
    for index, next_step in enumerate(journeys.travel(unit)):
        if index == 0:
            stirred.append(square)
        yield next_step


def _close_up(journeys: Journeys, stirred: list[int]) -> Iterator[Step]:
    """Try again only the travellers beside a square where something has happened."""
    near = journeys.navigator.census.near
    while stirred:
        beside = dict.fromkeys(unit for at in dict.fromkeys(stirred) for unit in near(at, 1))
        stirred.clear()
        for unit in filter(_is_traveller, beside):
            yield from _travel(journeys, unit, stirred)


def travellers(side: Side) -> list[Unit]:
    """The units that have a standing order to act on. Escorts come after their wards."""
    units = filter(_is_traveller, side.units.values())
    return sorted(units, key=lambda unit: unit.order == "escort")


def has_delegated(side: Side) -> bool:
    units = (unit.order == "delegate" for unit in side.units.values())
    return any(town.delegated for town in side.towns.values()) or any(units)


def _is_traveller(unit: Unit) -> bool:
    return unit.order in ACTIVE and _can_move(unit)


def _can_move(unit: Unit) -> bool:
    return unit.moves > 0 and not unit.skipped
