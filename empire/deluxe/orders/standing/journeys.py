"""One unit's steps under its standing order, and when it gives up and wakes."""

from collections.abc import Iterable, Iterator
from functools import reduce

from ....ruleset import Step
from ...known import NEUTRAL_OWNER, NO_SQUARE, Side, Unit, loadable
from .._orders import FUEL_RESERVE, Leg, Navigator, open_next_turn
from .crossings import Crossings
from .steps import neighbours, step

# The orders that a unit carries out by itself. A sentry only waits, and the computer has the rest.
ACTIVE = ("goto", "explore", "patrol", "escort", "home", "wait full", "wait repaired", "ferry")


class Journeys:
    def __init__(self, side: Side, ending: bool = False, holding: bool = False) -> None:
        self.side = side
        self.ending = ending  # whether the player will have no chance to use leftover moves
        self.holding = holding  # whether an alarm keeps the turn open
        self.alarmed = False
        self.waiting: dict[str, Unit] = {}  # by id: the friend that is in its way
        self.navigator = Navigator(side)
        self.crossings = Crossings(self.navigator)
        self._taken: set[tuple[int, str]] = set()  # each step, with the moves left before it

    def tracked(self, steps: Iterable[Step]) -> Iterator[Step]:
        """Every step must pass through here, once, so that the navigator knows who is where."""
        for each in steps:
            self.navigator.before_step(self.side.unit(each.data["unit"]))
            yield each
            self.navigator.after_step()

    def travel(self, unit: Unit, known: frozenset[int] = frozenset()) -> Iterator[Step]:
        """A unit's steps for now. It wakes for any enemy that is not on a `known` square."""
        self.waiting.pop(unit.id, None)
        while unit.square != NO_SQUARE and unit.order in ACTIVE:
            if self._meets_enemy(unit, known) and (self.holding or not self._must_land(unit)):
                alarm = self.holding and unit.moves > 0
                self.alarmed |= alarm
                yield step("wake", unit, cause="alarm" if alarm else "enemy")
            elif (next_step := self._next(unit)) is None:
                return
            else:
                yield self._stop(unit, "blocked") if self._repeats(unit, next_step) else next_step

    def _repeats(self, unit: Unit, next_step: Step) -> bool:
        """A step that costs no move could go round for ever, as when a patrol is boxed in."""
        seen = len(self._taken)
        self._taken.add((unit.moves, repr(next_step)))
        return len(self._taken) == seen

    def _meets_enemy(self, unit: Unit, known: frozenset[int]) -> bool:
        if unit.holder is not None and unit.holder.order == "ferry":
            return False  # the ship keeps watch
        return any(enemy.square not in known for enemy in self.side.enemies_in_sight(unit))

    def _next(self, unit: Unit) -> Step | None:
        match unit.order:
            case "goto":
                return self._goto(unit)
            case "explore":
                return self._explore(unit)
            case "patrol":
                return self._patrol(unit)
            case "escort":
                return self._escort(unit)
            case "ferry":
                return self._ferry(unit)
            case "wait full":
                return self._fill(unit)
            case _:
                return self._home(unit)

    # The orders

    def _goto(self, unit: Unit) -> Step | None:
        side = self.side
        if unit.holder is not None and unit.holder.order == "ferry":
            return self.crossings.step_ashore(unit, unit.holder) if unit.moves else None
        if unit.square == unit.goal:
            return self._stop(unit, "arrived")
        if not unit.moves:
            return None
        if ferry := self.crossings.ferries.ferry_for(unit, unit.goal):
            leg = self.crossings.leg_to_board(unit, ferry)
            return self._stop(unit, "blocked") if leg is None else self._follow(unit, leg)
        town, beside = side.towns.get(unit.goal), neighbours(side, unit)
        if unit.piece.troop and town and town.owner == NEUTRAL_OWNER and unit.goal in beside:
            return step("move", unit, steps=[beside[unit.goal]])
        leg = self.navigator.leg_to(unit, unit.goal)
        if leg and leg.directions and unit.piece.fuel:
            lands = self.navigator.way_home(unit, unit.goal) == 0 and leg.length <= unit.fuel
            if not lands and not self._can_return(unit, leg.directions):
                return self._turn_back(unit) or step("wake", unit, cause="fuel")
        return self._press_on(unit, leg)

    def _explore(self, unit: Unit) -> Step | None:
        if not unit.moves:
            return None
        leg = self.navigator.leg_to_explore(unit)
        if unit.piece.fuel and not (leg and self._can_return(unit, leg.directions or [])):
            return self._refuel(unit, "explored")
        return self._stop(unit, "explored") if leg is None else self._press_on(unit, leg)

    def _patrol(self, unit: Unit) -> Step | None:
        if not unit.moves:
            return None
        xy, leg = self.side.board.xy, self.navigator.leg_to(unit, unit.goal)
        at_end = leg is not None and leg.directions is None and leg.wanted == leg.goal
        if at_end and not open_next_turn(self.side, unit, unit.goal):
            return step("patrol", unit, to=xy(unit.origin), **{"from": xy(unit.goal)})
        if leg and not self._in_range(unit, leg.goal, leg.length):
            return self._refuel(unit, "fuel")
        return self._press_on(unit, leg)

    def _escort(self, unit: Unit) -> Step | None:
        side = self.side
        ward = side.units.get(unit.ward or "")
        if ward is None:
            return self._stop(unit, "alone")
        if not unit.moves:
            return None
        if side.board.distance(unit.square, ward.square) <= 1:
            # An aircraft burns the moves that it does not use.
            circles = not side.aloft(unit) or self._in_range(unit, unit.square, unit.moves)
            return None if circles else self._refuel(unit, "fuel")
        leg = self.navigator.leg_to(unit, ward.square)
        if leg is None:
            return self._stop(unit, "blocked")
        if not self._in_range(unit, leg.goal, max(leg.length, unit.moves)):
            return self._refuel(unit, "fuel")
        return self._follow(unit, leg)

    def _ferry(self, ship: Unit) -> Step | None:
        course = self.crossings.course(ship)
        if course is None:
            return self._stop(ship, "blocked")
        if isinstance(course, Step):
            return course
        return self._follow(ship, course) if ship.moves else None

    def _fill(self, ship: Unit) -> Step | None:
        side = self.side
        if ship.places_taken() >= side.capacity(ship):
            return self._stop(ship, "full")
        idle = self.navigator.census.idle_at(ship.square) if side.in_city(ship) else []
        if boarding := loadable(side, ship, idle):
            return step("load", ship, cargo=[unit.id for unit in boarding])
        return None

    def _home(self, unit: Unit) -> Step | None:
        mending = unit.order == "wait repaired"
        if self.navigator.is_home(unit, cities_only=mending):
            return None if mending else self._stop(unit, "arrived")
        return self._press_on(unit, self.navigator.leg_home(unit, mending)) if unit.moves else None

    # Moving

    def _follow(self, unit: Unit, leg: Leg) -> Step | None:
        """Take a leg, or wait for it to clear."""
        return step("move", unit, steps=leg.directions) if leg.directions else None

    def _press_on(self, unit: Unit, leg: Leg | None) -> Step | None:
        """Take a leg, wait for what time will clear, or wake."""
        if leg is None:
            return self._stop(unit, "blocked")
        if leg.directions or open_next_turn(self.side, unit, leg.wanted):
            return self._follow(unit, leg)
        blocker = self.side.piece_at(leg.wanted)
        if blocker is not None and blocker.under_way() and not self.side.aloft(unit):
            self.waiting[unit.id] = blocker
            return None
        return self._stop(unit, "near" if leg.wanted == leg.goal else "blocked")

    def _stop(self, unit: Unit, cause: str) -> Step:
        back = self._turn_back(unit) if self._must_land(unit) else None
        return back or step("wake", unit, cause=cause)

    # Fuel

    def _can_return(self, aircraft: Unit, directions: list[str]) -> bool:
        square = reduce(self.side.board.beside, directions, aircraft.square)
        needed = self.navigator.way_home(aircraft, square)
        return needed is not None and len(directions) + needed <= aircraft.fuel

    def _in_range(self, unit: Unit, square: int, fuel: int) -> bool:
        """Whether a unit could spend some fuel on getting to a square, and still land."""
        if not unit.piece.fuel:
            return True
        needed = self.navigator.way_home(unit, square)
        return needed is not None and fuel + needed + FUEL_RESERVE <= unit.fuel

    def _must_land(self, unit: Unit) -> bool:
        """An aircraft left aloft burns its unspent moves, which may be the fuel to get home."""
        if not (self.ending and unit.moves and self.side.aloft(unit)):
            return False
        needed = self.navigator.way_home(unit, unit.square)
        return needed is not None and needed > unit.fuel - unit.moves

    def _turn_back(self, aircraft: Unit) -> Step | None:
        if aircraft.order == "home" or not self.side.aloft(aircraft):
            return None
        can = self.navigator.way_home(aircraft, aircraft.square) is not None
        return step("home", aircraft) if can else None

    def _refuel(self, aircraft: Unit, cause: str) -> Step | None:
        """Fly to a base, keeping the order. With a full tank, there is nothing more to be done."""
        if not self.side.aloft(aircraft):
            return step("wake", aircraft, cause=cause)
        leg = self.navigator.leg_home(aircraft)
        return (leg and self._follow(aircraft, leg)) or step("wake", aircraft, cause="fuel")
