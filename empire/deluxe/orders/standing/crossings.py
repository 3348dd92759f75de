"""Ferries and their passengers. Each works out its part afresh from where the other is."""

from collections.abc import Iterator

from ....ruleset import Step
from ...known import NEUTRAL_OWNER, NO_SQUARE, Unit, loadable, survey_of
from .._orders import Ferries, Leg, Navigator, has_footing, may_board
from .steps import neighbours, step

PATIENCE = 4  # a ferry with troops aboard waits for others that are this near


class Crossings:
    def __init__(self, navigator: Navigator) -> None:
        self.side, self.navigator = navigator.side, navigator
        self.ferries = Ferries(navigator)

    def enlist(self) -> Iterator[Step]:
        """Send idle troops near a ferry's start, or aboard it, to its far end."""
        for troop, goal in self.ferries.recruits():
            yield step("goto", troop, to=self.side.board.xy(goal))

    def leg_to_board(self, troop: Unit, ship: Unit) -> Leg | None:
        ready = self._at_quay(ship) and may_board(self.side, troop, ship)
        square = ship.square if ready else self.ferries.quay(ship.origin)
        return self.navigator.leg_to(troop, square, charted=True)

    def step_ashore(self, troop: Unit, ship: Unit) -> Step | None:
        """A passenger's step at the far end: along its route if it can, else to any free shore."""
        side, goal = self.side, self.ferries.goal_of(troop)
        over = self._leg_over(ship)
        if over is None or not self._has_landed(over):
            return None
        if side.in_city(ship):
            return step("unload", ship, cargo=[troop.id])
        leg = self.navigator.leg_to(troop, goal)
        beside = neighbours(side, troop)
        if self._may_assault(troop):
            return step("move", troop, steps=[beside[goal]])
        free = [square for square in self._landings(troop, over) if side.piece_at(square) is None]
        if leg is not None and leg.wanted in free:
            free = [leg.wanted]
        return step("move", troop, steps=[beside[free[0]]]) if free else None

    def course(self, ship: Unit) -> Step | Leg | None:
        """A ferry's next step, or the leg that it is to follow. None if it has no way on."""
        side = self.side
        if self._at_quay(ship):
            riders = self.ferries.riders(ship, PATIENCE)
            if side.in_city(ship) and (boarding := loadable(side, ship, riders)):
                return step("load", ship, cargo=[troop.id for troop in boarding])
            if riders or not ship.cargo:
                return Leg(0, None, ship.square, ship.square)
        if not ship.cargo:
            return self.navigator.leg_to(ship, self.ferries.quay(ship.origin))
        over = self._leg_over(ship)
        if over is None or not self._has_landed(over):
            return over
        stuck = not side.in_city(ship) and not any(
            troop.order in ("goto", "conquer")
            and (self._landings(troop, over) or self._may_assault(troop))
            for troop in ship.cargo
        )
        return None if stuck else Leg(0, None, ship.square, ship.square)

    def _at_quay(self, ship: Unit) -> bool:
        side, quay = self.side, self.ferries.quay(ship.origin)
        port = side.towns.get(quay)
        berth = 0 if port is not None and port.owner == side.seat else 1
        return quay != NO_SQUARE and side.board.distance(ship.square, quay) <= berth

    def _leg_over(self, ship: Unit) -> Leg | None:
        return self.navigator.leg_to_beach(ship, ship.goal)

    def _has_landed(self, leg: Leg) -> bool:
        if leg.length == 0:
            return True
        town = self.side.towns.get(leg.goal)
        berths = town is not None and town.owner == self.side.seat
        return leg.wanted == leg.goal and not berths and self.side.chart.terrain(leg.goal) != "sea"

    def _may_assault(self, troop: Unit) -> bool:
        target = self.side.towns.get(self.ferries.goal_of(troop))
        if target is None or target.owner != NEUTRAL_OWNER:
            return False
        return self.side.board.distance(troop.square, target.square) == 1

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
