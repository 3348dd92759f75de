"""What an order's reply adds to the news: when a unit will arrive, and which aircraft cannot land.

These rest on routes, which the fold never finds, so they are not in the log.
"""

from collections.abc import Iterator

from ...ruleset import Json, Step
from ..known import BY_NAME, Side, Unit
from ._orders import Navigator
from .standing.flights import Flights, Spot
from .standing.journeys import Journeys
from .standing.steps import ferry_of

MOST_FORECASTS = 20  # for one order, since each may follow a route to its end
# The orders that may leave an aircraft with no base, and the news of a unit that shows it.
_RISKY = ("move", "attack", "skip", "disband", "home")
_CHANGES = ("moved", "landed", "attacked", "bombed", "skip", "lost", "home")
_HOLDERS = (BY_NAME["carrier"].letter, BY_NAME["airbase"].letter)


def remarks(side: Side, order: Step, reports: list[Json]) -> Iterator[Json]:
    if order.kind == "goto":
        sent = (side.units.get(each["unit"]) for each in reports if each["kind"] == "goto")
        if going := [unit for unit in sent if unit and unit.order == "goto"]:
            journeys = Journeys(side)
            journeys.crossings.ferries.review()
            yield from (_forecast(journeys, unit) for unit in going[:MOST_FORECASTS])
    elif order.kind in _RISKY:
        yield from _warnings(side, [each for each in reports if each["kind"] in _CHANGES])


def _forecast(journeys: Journeys, unit: Unit) -> Json:
    side, turns, cause = journeys.side, None, None
    if unit.piece.fuel:
        stage = journeys.stages.next_stage(unit, unit.goal)
        turns, cause = (stage.turns, None) if stage else (None, "fuel")
    elif ferry_of(unit) or journeys.crossings.ferries.ferry_for(unit, unit.goal):
        cause = "ferry"
    elif (turns := journeys.navigator.turns_to(unit, unit.goal)) is None:
        cause = "blocked"
    arrives = None if turns is None else side.turn + turns
    return _about(side, "due", unit, to=side.board.xy(unit.goal), arrives=arrives, cause=cause)


def _warnings(side: Side, changes: list[Json]) -> Iterator[Json]:
    """A carrier that moves or fills up may strand aircraft that the order did not name."""
    ids = dict.fromkeys(each["unit"] for each in changes)
    has_filled = any(each.get("place") in side.units for each in changes)
    if has_filled or any(id[0] in _HOLDERS for id in ids):
        ids = dict.fromkeys(side.units)
    aloft = [side.units[id] for id in ids if id in side.units and side.aloft(side.units[id])]
    if aloft:
        flights = Flights(Navigator(side))
        has_base = flights.holders or any(town.building for town in side.towns.values())
        for aircraft in aloft if has_base else ():  # with none, there is no point to pass
            if flights.refuge(aircraft, Spot.of(aircraft), wary=False) is None:
                yield _about(side, "stranded", aircraft, fuel=Spot.of(aircraft).fuel)


def _about(side: Side, kind: str, unit: Unit, **fields: object) -> Json:
    at = side.board.xy(unit.square)
    return {"turn": side.turn, "kind": kind, "unit": unit.id, "at": at, **fields}
