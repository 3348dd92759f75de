"""Standing orders. They run outside the fold, on a seat's knowledge, and log plain steps."""

from collections.abc import Generator, Iterator

from ....errors import OrderRefused
from ....ruleset import STANDING, Step
from ...known import NO_SQUARE, Side, Unit, check, homes
from ..routes import frontier, has_footing, quay
from .crossings import Crossings
from .journeys import ACTIVE, Journeys
from .legs import leg_by, leg_to, step


def require_route(side: Side, order: Step) -> None:
    """Refuse a standing order that the seat's own map shows to be hopeless."""
    check(side, *order)
    kind, data = order
    unit = side.unit(data["unit"])
    places = [side.board.locate(data[end]) for end in ("from", "to") if end in data]
    if kind == "ferry":
        problem = _ferry_problem(side, unit, *places)
    elif kind == "explore":
        found = side.aloft(unit) or leg_by(side, unit, frontier(side, unit), charted=True)
        problem = None if found else "can reach nothing unexplored. Take it somewhere else first"
    elif kind == "home" or data.get("until") == "repaired":
        found = leg_to(side, unit, homes(side, unit, cities_only=kind == "wait"))
        problem = None if found else "has no route to a city of yours. Use `goto` or `move`"
    elif barred := [place for place in places if _is_barred(side, unit, place)]:
        label, ground = side.board.label(barred[0]), side.chart.terrain(barred[0])
        problem = f"cannot stand on {label}, which is {ground}. Choose another square"
    else:
        places += [side.unit(data["ward"]).square] if kind == "escort" else []
        lost = (place for place in places if not _can_reach(side, unit, place, kind == "goto"))
        advice = "Choose a square that it can reach; a `ferry` takes troops over the sea"
        problems = (f"has no route to {side.board.label(at)} on your map. {advice}" for at in lost)
        problem = next(problems, None)
    if problem:
        raise OrderRefused("no-route", f"{unit.id} {problem}.")


def _is_barred(side: Side, unit: Unit, place: int) -> bool:
    """Troops would walk round the unknown for ever, to stand beside a square that is sea."""
    return unit.piece.troop and not has_footing(side, unit, place) and not side.piece_at(place)


def _can_reach(side: Side, unit: Unit, place: int, by_ferry: bool) -> bool:
    aboard = unit.holder is not None and unit.holder.order == "ferry"
    ferried = by_ferry and (aboard or Crossings(side).ferry_for(unit, place) is not None)
    return ferried or place == unit.square or leg_to(side, unit, [place]) is not None


def _ferry_problem(side: Side, ship: Unit, start: int, end: int) -> str | None:
    for place in (start, end):
        if side.chart.terrain(place) == "sea":
            return f"ferries from land to land, and {side.board.label(place)} is sea. Name a shore"
    shore = quay(side, start) if side.chart.terrain(start) != "unexplored" else NO_SQUARE
    if shore == NO_SQUARE or not _can_reach(side, ship, shore, by_ferry=False):
        return f"has no route to a shore near {side.board.label(start)} on your map. Name another"
    return None


def set_off(side: Side, order: Step) -> Iterator[Step]:
    """Give a unit a standing order that has passed `require_route`, and begin on it at once."""
    yield order
    unit = side.unit(order.data["unit"])
    # The player has seen these enemies and still wants to go, perhaps to get away from them.
    known = frozenset(contact.square for contact in side.contacts.values() if contact.visible)
    journeys = Journeys(side)
    yield from journeys.crossings.enlist() if order.kind == "ferry" else ()
    yield from journeys.travel(unit, known)
    if unit.order in ACTIVE and _can_move(unit) and side.enemies_in_sight(unit):
        yield from () if side.aloft(unit) else [step("skip", unit)]  # or `end` would wake it


def carry_out(side: Side, ending: bool, holding: bool) -> Generator[Step, None, bool]:
    """Act on every standing order. True if a unit was woken that should hold the turn open."""
    journeys = Journeys(side, ending, holding)
    yield from journeys.crossings.enlist()
    moved = True
    while moved:  # a unit that waits for a friend may find the way clear on the next pass
        moved = False
        for unit in travellers(side):
            for next_step in journeys.travel(unit):
                moved = True
                yield next_step
    # Whoever still waits for a unit that could have moved is in a jam that time will not clear.
    for unit in travellers(side):
        if (blocker := journeys.waiting.get(unit.id)) and _can_move(blocker):
            yield step("wake", unit, cause="blocked")
    yield from journeys.crossings.enlist()
    if has_delegated(side):
        from ...ai import play_delegated

        for kind, data in play_delegated(side):
            yield Step(kind, data | {"by": STANDING})
    return journeys.alarmed


def travellers(side: Side) -> list[Unit]:
    """The units that have a standing order to act on. Escorts come after their wards."""
    units = [unit for unit in side.units.values() if unit.order in ACTIVE and _can_move(unit)]
    return sorted(units, key=lambda unit: unit.order == "escort")


def has_delegated(side: Side) -> bool:
    units = (unit.order == "delegate" for unit in side.units.values())
    return any(town.delegated for town in side.towns.values()) or any(units)


def _can_move(unit: Unit) -> bool:
    return unit.moves > 0 and not unit.skipped
