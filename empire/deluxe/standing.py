"""Standing orders. They run outside the fold, on a seat's knowledge, and log plain steps."""

from collections.abc import Generator, Iterator
from functools import reduce

from ..errors import OrderRefused
from ..ruleset import STANDING, Step
from .legality import check
from .routes import nearest_base, next_leg, open_next_turn
from .side import Side, Unit

NOWHERE = -1


def set_off(side: Side, unit: Unit, goal: int) -> Iterator[Step]:
    order = Step("goto", {"unit": unit.id, "to": side.board.xy(goal)})
    check(side, *order)
    if next_leg(side, unit, goal)[0] is None:
        raise OrderRefused(
            "no-route",
            f"{unit.id} has no route to {side.board.label(goal)} on your map. "
            "Choose a square that it can reach; troops cross the sea aboard a transport.",
        )
    yield order
    # The player has seen these enemies and still wants to go, perhaps to get away from them.
    known = {contact.square for contact in side.contacts.values() if contact.visible}
    yield from _Journeys(side, ending=False, holding=False).travel(unit, known)


def carry_out(side: Side, ending: bool, holding: bool) -> Generator[Step, None, bool]:
    """Move every unit that has a goal. True if one was woken that should hold the turn open."""
    journeys = _Journeys(side, ending, holding)
    moved = True
    while moved:  # a unit that waits for a friend may find the way clear on the next pass
        moved = False
        for unit in travellers(side):
            for step in journeys.travel(unit, set()):
                moved = True
                yield step
    # Whoever still waits for a unit that could have moved is in a jam that time will not clear.
    for unit in travellers(side):
        if (blocker := journeys.waiting.get(unit.id)) and _can_move(blocker):
            yield _step("wake", unit, cause="blocked")
    return journeys.alarmed


def travellers(side: Side) -> list[Unit]:
    return [unit for unit in side.units.values() if unit.goal != NOWHERE and _can_move(unit)]


def _can_move(unit: Unit) -> bool:
    return unit.moves > 0 and not unit.skipped


def _step(kind: str, unit: Unit, **data: object) -> Step:
    return Step(kind, {"unit": unit.id, "by": STANDING, **data})


class _Journeys:
    def __init__(self, side: Side, ending: bool, holding: bool) -> None:
        self.side = side
        self.ending = ending  # whether the player will have no chance to use leftover moves
        self.holding = holding  # whether an alarm keeps the turn open
        self.alarmed = False
        self.waiting: dict[str, Unit] = {}

    def travel(self, unit: Unit, known: set[int]) -> Iterator[Step]:
        """One unit's steps for this turn. It stops for any enemy not on a `known` square."""
        self.waiting.pop(unit.id, None)
        while unit.square != NOWHERE and unit.goal != NOWHERE:
            met = any(enemy.square not in known for enemy in self.side.enemies_in_sight(unit))
            if met and (self.holding or self._instead_of_hovering(unit) is None):
                alarm = self.holding and unit.moves > 0
                self.alarmed |= alarm
                yield _step("wake", unit, cause="alarm" if alarm else "enemy")
            elif unit.square == unit.goal:
                yield self._stop(unit, "arrived")
            elif unit.moves and (step := self._advance(unit)):
                yield step
            else:
                return

    def _advance(self, unit: Unit) -> Step | None:
        side = self.side
        length, directions, wanted = next_leg(side, unit, unit.goal)
        if length is None:
            return self._stop(unit, "blocked")
        if directions is not None:
            square = reduce(side.board.beside, directions, unit.square)
            if unit.piece.fuel and not self._lands_within(unit, length):
                home = self._turn_back(unit, square, unit.fuel - len(directions))
                if home is not None:
                    return home
            return _step("move", unit, steps=directions)
        if open_next_turn(side, unit, wanted):
            return None
        blocker = side.piece_at(wanted)
        if blocker is not None and blocker.goal != NOWHERE and not side.aloft(unit):
            self.waiting[unit.id] = blocker
            return None
        return self._stop(unit, "near" if wanted == unit.goal else "blocked")

    def _lands_within(self, aircraft: Unit, length: int) -> bool:
        base = nearest_base(self.side, aircraft, aircraft.goal)
        return base is not None and base[0] == 0 and length <= aircraft.fuel

    def _turn_back(self, aircraft: Unit, square: int, fuel: int) -> Step | None:
        """An order to fly home, if the aircraft could not get there from `square` on `fuel`."""
        onward = nearest_base(self.side, aircraft, square)
        if onward is not None and onward[0] <= fuel:
            return None
        home = nearest_base(self.side, aircraft, aircraft.square)
        if home is None or home[0] == 0 or home[1] == aircraft.goal:
            return _step("wake", aircraft, cause="fuel")
        return _step("goto", aircraft, to=self.side.board.xy(home[1]))

    def _stop(self, unit: Unit, cause: str) -> Step:
        return self._instead_of_hovering(unit) or _step("wake", unit, cause=cause)

    def _instead_of_hovering(self, unit: Unit) -> Step | None:
        # An aircraft left aloft burns its unspent moves, which may be the fuel to get home.
        if self.ending and unit.moves and self.side.aloft(unit):
            return self._turn_back(unit, unit.square, unit.fuel - unit.moves)
        return None
