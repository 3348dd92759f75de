"""Many travellers at once: who goes first, who waits, and what is done about a jam."""

from collections.abc import Iterator
from itertools import count

from ....ruleset import Step
from ...known import NO_SQUARE, Unit
from .journeys import ACTIVE, Journeys
from .steps import step

# After this many passes over all travellers, a queue is followed from its head. More passes would
# each move it by only one unit.
PLAIN_PASSES = 2


def march(journeys: Journeys, units: list[Unit]) -> Iterator[Step]:
    """Aircraft go before their carriers can sail, and escorts after their wards."""
    units = sorted(units, key=lambda unit: (unit.order == "escort", not unit.piece.fuel))
    party = set(units)
    for passes in count(1):  # a unit that waits for a friend may find the way clear on the next
        stirred: list[int] = []
        for unit in units:
            yield from _travel(journeys, unit, stirred)
        if not stirred:
            return
        if passes >= PLAIN_PASSES:
            yield from _close_up(journeys, party, stirred)
        units = list(filter(is_traveller, units))


def _travel(journeys: Journeys, unit: Unit, stirred: list[int]) -> Iterator[Step]:
    """A unit's steps. If it takes any, the square that it was on is added to `stirred`."""
    square = unit.square
    for index, next_step in enumerate(journeys.travel(unit)):
        if index == 0:
            stirred.append(square)
        yield next_step


def _close_up(journeys: Journeys, party: set[Unit], stirred: list[int]) -> Iterator[Step]:
    """Try again only the travellers beside a square where something has happened."""
    near = journeys.navigator.census.near
    while stirred:
        beside = dict.fromkeys(unit for at in dict.fromkeys(stirred) for unit in near(at, 1))
        stirred.clear()
        for unit in beside:
            if unit in party and is_traveller(unit):
                yield from _travel(journeys, unit, stirred)


def break_jams(journeys: Journeys) -> Iterator[Step]:
    """Time will not clear a ring of units that each wait for the next, so one of them wakes."""
    ahead = {
        unit: delay.friend
        for unit, delay in journeys.delays.items()
        if delay.cause == "friend" and delay.friend and is_traveller(unit)
    }
    for unit in list(ahead):
        queue = set()
        while unit in ahead:
            queue.add(unit)
            unit = ahead.pop(unit)
        if unit in queue:
            yield step("wake", unit, cause="blocked")


def explain_delays(journeys: Journeys) -> Iterator[Step]:
    """As the turn ends, each traveller that has got nowhere says why."""
    for unit, (cause, friend) in journeys.delays.items():
        ship = unit.holder if unit.holder and unit.holder.piece.is_ship else None
        carried = ship is not None and (ship in journeys.stepped or not ship.moves)
        if is_traveller(unit) and unit not in journeys.stepped and not carried:
            yield step("skip", unit, cause=cause, **({"for": friend.id} if friend else {}))


def is_traveller(unit: Unit) -> bool:
    return unit.order in ACTIVE and can_move(unit)


def can_move(unit: Unit) -> bool:
    return unit.moves > 0 and not unit.skipped and unit.square != NO_SQUARE
