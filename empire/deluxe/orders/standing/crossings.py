"""Ferries and their passengers. Each works out its part afresh from where the other is."""

from collections.abc import Iterator

from ....ruleset import Step
from ...known import NEUTRAL_OWNER, NO_SQUARE, Side, Unit, loadable, survey_of
from ..routes import beaches, has_footing, quay
from .legs import Leg, leg_by, leg_to, neighbours, step

MUSTER_RANGE = 2  # idle troops this near to a ferry's start become its passengers
PATIENCE = 4  # a ferry with troops aboard waits for others that are this near


class Crossings:
    def __init__(self, side: Side) -> None:
        self.side = side
        self.ferries = [unit for unit in side.units.values() if unit.order == "ferry"]
        self.quays = {ship.id: quay(side, ship.origin) for ship in self.ferries}

    def ferry_for(self, troop: Unit, goal: int) -> Unit | None:
        """The ferry that would bring a troop ashore to a goal sooner than it could walk there."""
        if not (self.ferries and troop.piece.troop and troop.holder is None):
            return None
        distance, landmass = self.side.board.distance, survey_of(self.side).landmass

        def helps(ship: Unit) -> bool:
            if ship.order != "ferry" or self.quays[ship.id] == NO_SQUARE:
                return False
            if landmass(ship.origin) != landmass(troop.square):
                return False
            arrives = landmass(ship.goal) == landmass(goal) not in (0, landmass(troop.square))
            return arrives or distance(ship.goal, goal) < distance(ship.origin, goal)

        def trip(ship: Unit) -> tuple[int, bool, int]:
            stops = (troop.square, ship.origin, ship.goal, goal)
            length = sum(map(distance, stops, stops[1:]))
            # Of several on one line, the nearest that has room.
            return length, not self._may_board(troop, ship), distance(ship.square, troop.square)

        best = min(filter(helps, self.ferries), key=trip, default=None)
        if best is not None and landmass(goal) == landmass(troop.square):
            walk = leg_to(self.side, troop, [goal], charted=True)
            if walk is not None and walk.length <= trip(best)[0]:
                return None
        return best

    def enlist(self) -> Iterator[Step]:
        """Send idle troops near a ferry's start, or aboard it, to its far end."""
        side = self.side
        for troop in list(side.units.values()) if self.ferries else ():
            if not troop.piece.troop or troop.order or side.enemies_in_sight(troop):
                continue
            for ship in (ship for ship in self.ferries if ship.order == "ferry"):
                near = side.board.distance(troop.square, ship.origin) <= MUSTER_RANGE
                waits = near and not troop.skipped and self.ferry_for(troop, ship.goal) is ship
                if (waits or troop.holder is ship) and troop.square != ship.goal:
                    yield step("goto", troop, to=side.board.xy(ship.goal))
                    break

    def leg_to_board(self, troop: Unit, ship: Unit) -> Leg | None:
        if self._at_quay(ship) and self._may_board(troop, ship):
            return leg_to(self.side, troop, [ship.square], charted=True)
        return leg_to(self.side, troop, [self.quays[ship.id]], charted=True)

    def step_ashore(self, troop: Unit, ship: Unit) -> Step | None:
        """A passenger's step at the far end: along its route if it can, else to any free shore."""
        side = self.side
        over = self._leg_over(ship)
        if over is None or not self._has_landed(over):
            return None
        if side.in_city(ship):
            return step("unload", ship, cargo=[troop.id])
        leg = leg_to(side, troop, [troop.goal])
        beside = neighbours(side, troop)
        target = side.towns.get(troop.goal)
        if troop.goal in beside and target is not None and target.owner == NEUTRAL_OWNER:
            return step("move", troop, steps=[beside[troop.goal]])
        free = [square for square in self._landings(troop, over) if side.piece_at(square) is None]
        if leg is not None and leg.wanted in free:
            free = [leg.wanted]
        return step("move", troop, steps=[beside[free[0]]]) if free else None

    def course(self, ship: Unit) -> Step | Leg | None:
        """A ferry's next step, or the leg that it is to follow. None if it has no way on."""
        side = self.side
        if self._at_quay(ship):
            riders = self._riders(ship)
            if side.in_city(ship) and (boarding := loadable(side, ship, riders)):
                return step("load", ship, cargo=[troop.id for troop in boarding])
            coming = any(side.board.distance(t.square, ship.square) <= PATIENCE for t in riders)
            if coming or not ship.cargo:
                return Leg(0, None, ship.square, ship.square)
        if not ship.cargo:
            return leg_to(side, ship, [self.quays[ship.id]])
        over = self._leg_over(ship)
        if over is None or not self._has_landed(over):
            return over
        stuck = not side.in_city(ship) and not any(
            troop.order == "goto" and (self._landings(troop, over) or self._may_assault(troop))
            for troop in ship.cargo
        )
        return None if stuck else Leg(0, None, ship.square, ship.square)

    def _riders(self, ship: Unit) -> list[Unit]:
        """The troops that are bound for a ferry, and would fit aboard."""
        return [
            troop
            for troop in self.side.units.values()
            if troop.order == "goto"
            and self._may_board(troop, ship)
            and self.ferry_for(troop, troop.goal) is ship
        ]

    def _may_board(self, troop: Unit, ship: Unit) -> bool:
        return troop.holder is None and self.side.has_room(ship, troop)

    def _at_quay(self, ship: Unit) -> bool:
        side, quay = self.side, self.quays[ship.id]
        port = side.towns.get(quay)
        berth = 0 if port is not None and port.owner == side.seat else 1
        return quay != NO_SQUARE and side.board.distance(ship.square, quay) <= berth

    def _leg_over(self, ship: Unit) -> Leg | None:
        return leg_by(self.side, ship, beaches(self.side, ship, ship.goal))

    def _has_landed(self, leg: Leg) -> bool:
        if leg.length == 0:
            return True
        town = self.side.towns.get(leg.goal)
        berths = town is not None and town.owner == self.side.seat
        return leg.wanted == leg.goal and not berths and self.side.chart.terrain(leg.goal) != "sea"

    def _may_assault(self, troop: Unit) -> bool:
        target = self.side.towns.get(troop.goal)
        return target is not None and target.owner == NEUTRAL_OWNER

    def _landings(self, troop: Unit, leg: Leg) -> list[int]:
        """The squares beside a ferry that a passenger could stand on, on the far shore."""
        side = self.side
        landmass = survey_of(side).landmass
        return [
            square
            for square in neighbours(side, troop)
            if landmass(square) == landmass(leg.goal) != 0
            and has_footing(side, troop, square)
            and square not in side.contacts
            and (square not in side.towns or side.towns[square].owner == side.seat)
        ]
