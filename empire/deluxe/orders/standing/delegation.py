"""The computer's steps for what a person has delegated."""

from collections.abc import Iterator
from functools import reduce

from ....ruleset import STANDING, Step
from ...known import Side, Unit
from .flights import Flights
from .queues import can_move
from .steps import step


def has_delegated(side: Side) -> bool:
    units = (unit.order == "delegate" for unit in side.units.values())
    return any(town.delegated for town in side.towns.values()) or any(units)


def play_delegated(flights: Flights) -> Iterator[Step]:
    """The computer books no places aboard, so where there are any, its flights are checked."""
    from ...ai import play_delegated

    side = flights.side
    for ship in flights.holders:
        if ship.order == "delegate" and can_move(ship) and flights.expected_at(ship):
            yield step("skip", ship)
    for kind, data in play_delegated(side):
        unit = side.unit(data["unit"]) if kind == "move" and flights.holders else None
        if unit and unit.piece.fuel and _is_rash(flights, unit, data["steps"]):
            moves = unit.moves
            yield from flights.fly_home(unit)
            if unit.moves < moves:  # or the computer would ask for the same move for ever
                continue
        yield Step(kind, data | {"by": STANDING})


def _is_rash(flights: Flights, aircraft: Unit, directions: list[str]) -> bool:
    """What an attack is worth is for the computer to judge."""
    side = flights.side
    end = reduce(side.board.beside, directions, aircraft.square)
    attacks = end in side.contacts or (end in side.towns and side.towns[end].owner != side.seat)
    return not attacks and not flights.allows(aircraft, directions)
