"""One unit's steps under its standing order, and when it waits, or gives up and wakes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ....ruleset import Step
from ...known import NEUTRAL_OWNER, NO_SQUARE, Side, Unit, loadable
from .._orders import FUEL_RESERVE, Leg, Navigator, open_next_turn
from .conquest import Conquest
from .crossings import Crossings
from .flights import Flights, Spot
from .stages import Stages
from .steps import ferry_of, neighbours, step

# The orders that a unit carries out by itself. A sentry only waits, and the computer has the rest.
ACTIVE = {"goto", "explore", "conquer", "patrol", "escort", "home", "ferry"}
ACTIVE |= {"wait full", "wait repaired"}


class Delay(NamedTuple):
    """Why a unit takes no step for now. The causes are those of the news `delayed`."""

    cause: str
    friend: Unit | None = None


class Journeys:
    def __init__(self, side: Side, ending: bool = False, holding: bool = False) -> None:
        self.side = side
        self.ending = ending  # whether the player will have no chance to use leftover moves
        self.holding = holding  # whether an alarm keeps the turn open
        self.alarmed = False
        self.delays: dict[Unit, Delay] = {}
        self.stepped: set[Unit] = set()
        self.seen: dict[Unit, frozenset[int]] = {}  # the squares of enemies that do not wake it
        self.navigator = Navigator(side)
        self.crossings = Crossings(self.navigator)
        self.conquest = Conquest(self.navigator, self.crossings.ferries)
        self.flights = Flights(self.navigator)
        self.stages = Stages(self.flights)
        self._taken: set[tuple[int, str]] = set()  # each step, with the moves left before it

    def tracked(self, steps: Iterable[Step]) -> Iterator[Step]:
        """Every step must pass through here, once, so that the navigator knows who is where."""
        for each in steps:
            self.navigator.before_step(self.side.unit(each.data["unit"]))
            yield each
            self.navigator.after_step()

    def travel(self, unit: Unit) -> Iterator[Step]:
        """A unit's steps for now."""
        self.delays.pop(unit, None)
        while unit.square != NO_SQUARE and unit.order in ACTIVE:
            if self._meets_enemy(unit) and (self.holding or not self._must_land(unit)):
                alarm = self.holding and unit.moves > 0
                self.alarmed |= alarm
                yield step("wake", unit, cause="alarm" if alarm else "enemy")
                break
            next_step = self._next(unit)
            if not isinstance(next_step, Step):
                if next_step is not None:
                    self.delays[unit] = next_step
                return
            self.stepped.add(unit)
            yield self._stop(unit, "blocked") if self._repeats(unit, next_step) else next_step
        if unit.piece.fuel:
            self.flights.keep_a_stop(unit)

    def rescue(self, aircraft: Unit) -> Iterator[Step]:
        """Fly an aircraft home, past any enemy, if it could not afford to stay where it is."""
        if not self._must_land(aircraft):
            return
        if aircraft.order in (None, "goto"):
            yield step("home", aircraft)
        yield from self.flights.fly_home(aircraft)
        has_landed = aircraft.square != NO_SQUARE and not self.side.aloft(aircraft)
        if has_landed and aircraft.order == "home":
            yield step("wake", aircraft, cause="arrived")

    def _repeats(self, unit: Unit, next_step: Step) -> bool:
        """A step that costs no move could go round for ever, as when a patrol is boxed in."""
        seen = len(self._taken)
        self._taken.add((unit.moves, repr(next_step)))
        return len(self._taken) == seen

    def _meets_enemy(self, unit: Unit) -> bool:
        if ferry_of(unit):
            return False  # the ship keeps watch
        seen = self.seen.get(unit, ())
        return any(enemy.square not in seen for enemy in self.side.enemies_in_sight(unit))

    def _next(self, unit: Unit) -> Step | Delay | None:
        match unit.order:
            case "goto":
                return self._goto(unit, unit.goal)
            case "explore":
                return self._explore(unit)
            case "conquer":
                return self._conquer(unit)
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

    def _goto(self, unit: Unit, goal: int) -> Step | Delay | None:
        side = self.side
        if ship := ferry_of(unit):
            ashore = self.crossings.step_ashore(unit, ship) if unit.moves else None
            return ashore or Delay("shore", ship)
        if unit.square == goal:
            return self._stop(unit, "arrived")
        if not unit.moves:
            return None
        if unit.piece.fuel:
            return self._fly(unit, goal)
        if ferry := self.crossings.ferries.ferry_for(unit, goal):
            leg = self.crossings.leg_to_board(unit, ferry)
            return self._follow(unit, leg, patient=True) or Delay("ferry", ferry)
        town = side.towns.get(goal)
        takes = unit.piece.troop and town and town.owner == NEUTRAL_OWNER
        if takes and side.board.distance(unit.square, goal) == 1:
            return step("move", unit, steps=[neighbours(side, unit)[goal]])
        return self._follow(unit, self.navigator.leg_to(unit, goal))

    def _fly(self, aircraft: Unit, goal: int) -> Step | Delay | None:
        """By way of bases if need be. With no such way, it goes as far as it can come back from."""
        stage = self.stages.next_stage(aircraft, goal)
        if stage and stage.base:
            way = self.flights.toward(aircraft, stage.base)
            return step("move", aircraft, steps=way) if way else Delay("friend")
        return self._follow(aircraft, self.navigator.leg_to(aircraft, goal))

    def _explore(self, unit: Unit) -> Step | Delay | None:
        if not unit.moves:
            return None
        leg = self.navigator.leg_to_explore(unit)
        if leg is not None:
            return self._follow(unit, leg)
        outpost = self.stages.outpost(unit) if unit.piece.fuel else None
        return self._fly(unit, outpost) if outpost else self._refuel(unit, "explored")

    def _conquer(self, troop: Unit, may_retarget: bool = True) -> Step | Delay | None:
        if not troop.moves:
            return None
        goal = self.conquest.goal(troop)
        if goal is None and (leg := self.navigator.leg_to_explore(troop)):
            return self._follow(troop, leg)
        goal = goal or self.conquest.last_resort(troop)
        afloat = troop.holder and not (ferry_of(troop) or self.side.in_city(troop))
        if afloat and (goal is None or not self.navigator.can_reach(troop, goal)):
            return Delay("shore", troop.holder)
        if goal is None:
            return self._stop(troop, "explored")
        next_step = self._goto(troop, goal)
        gives_up = isinstance(next_step, Step) and next_step.kind == "wake"
        if gives_up and may_retarget and not self.navigator.can_reach(troop, goal):
            self.conquest.drop(troop)  # as when a ferry has put it down where no way leads on
            return self._conquer(troop, may_retarget=False)
        return next_step

    def _patrol(self, unit: Unit) -> Step | Delay | None:
        if not unit.moves:
            return None
        xy, leg = self.side.board.xy, self.navigator.leg_to(unit, unit.goal)
        at_end = leg is not None and leg.directions is None and leg.wanted == leg.goal
        if at_end and not open_next_turn(self.side, unit, unit.goal):
            return step("patrol", unit, to=xy(unit.origin), **{"from": xy(unit.goal)})
        if leg and not self._in_range(unit, leg.goal, leg.length):
            return self._refuel(unit, "fuel")
        return self._follow(unit, leg)

    def _escort(self, unit: Unit) -> Step | Delay | None:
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
        if leg and not self._in_range(unit, leg.goal, max(leg.length, unit.moves)):
            return self._refuel(unit, "fuel")
        return self._follow(unit, leg, patient=True)

    def _ferry(self, ship: Unit) -> Step | Delay | None:
        self.conquest.review()  # which says who its passengers are
        course = self.crossings.course(ship)
        if isinstance(course, Step):
            return course
        if course is not None and not ship.moves:
            return None
        return self._follow(ship, course, patient=True) or Delay("troops")

    def _fill(self, ship: Unit) -> Step | None:
        side = self.side
        if ship.places_taken() >= side.capacity(ship):
            return self._stop(ship, "full")
        idle = self.navigator.census.idle_at(ship.square) if side.in_city(ship) else []
        if boarding := loadable(side, ship, idle):
            return step("load", ship, cargo=[unit.id for unit in boarding])
        return None

    def _home(self, unit: Unit) -> Step | Delay | None:
        side, mending = self.side, unit.order == "wait repaired"
        if side.in_city(unit) or (unit.piece.fuel and not side.aloft(unit)):
            return None if mending else self._stop(unit, "arrived")
        if not unit.moves:
            return None
        if unit.piece.fuel and self.flights.home_of(unit):
            return self._refuel(unit, "fuel")
        leg = self.navigator.leg_home(unit, mending)
        if unit.piece.fuel and leg and leg.directions:  # it is lost, unless a carrier comes
            return step("move", unit, steps=leg.directions)
        return self._follow(unit, leg)

    # Moving

    def _follow(self, unit: Unit, leg: Leg | None, patient: bool = False) -> Step | Delay | None:
        """Take a leg, wait for what may clear, or wake. If `patient`, any friend may."""
        if leg is None:
            return self._stop(unit, "blocked")
        if leg.directions:
            return self._move(unit, leg.directions)
        if leg.length == 0 or open_next_turn(self.side, unit, leg.wanted):
            return None
        friend = self.side.piece_at(leg.wanted)
        if friend is not None and self.side.aloft(unit) and not self.flights.allows_waiting(unit):
            return self._give_up(unit)  # now, before others take the squares on its way home
        if friend is not None and (patient or self._may_clear(unit, friend, leg.goal)):
            return Delay("friend", friend)
        return self._stop(unit, "near" if leg.wanted == leg.goal else "blocked")

    def _may_clear(self, unit: Unit, friend: Unit, goal: int) -> bool:
        """Not if the friend is there to stay, or is one of a crowd that has come to the goal."""
        if friend.under_way() or (unit.piece.fuel and friend.square != goal):
            return True
        at_goal = self.side.piece_at(goal)
        if at_goal and not at_goal.under_way() and self.flights.base_at(unit, goal) is None:
            return False
        return friend.piece.move > 0 and friend.order != "sentry"

    def _move(self, unit: Unit, directions: list[str]) -> Step | Delay | None:
        """Unless that would cost an aircraft its last base."""
        if unit.piece.fuel and not self.flights.allows(unit, directions):
            return self._give_up(unit)
        if not unit.piece.fuel:
            ahead = self.side.board.beside(unit.square, directions[0])
            if aircraft := self.flights.keeper_of(ahead) or self.flights.stranded_by(unit, ahead):
                return Delay("aircraft", aircraft)
        return step("move", unit, steps=directions)

    def _stop(self, unit: Unit, cause: str) -> Step:
        back = self._turn_back(unit) if self._must_land(unit) else None
        return back or step("wake", unit, cause=cause)

    # Fuel

    def _in_range(self, unit: Unit, square: int, fuel: int) -> bool:
        """Whether a unit could spend some fuel on getting to a square, and still land."""
        if not unit.piece.fuel:
            return True
        there = Spot(square, 0, unit.fuel - fuel - FUEL_RESERVE)
        return self.flights.refuge(unit, there, wary=False) is not None

    def _must_land(self, unit: Unit) -> bool:
        """An aircraft left aloft burns its unspent moves, which may be the fuel to get home."""
        if not (self.ending and unit.moves and self.flights.is_aloft(unit)) or unit.skipped:
            return False
        return not self.flights.allows_waiting(unit) and self.flights.home_of(unit) is not None

    def _give_up(self, aircraft: Unit) -> Step | Delay:
        """A `goto` ends for want of fuel. Any other order goes on once the tank is full."""
        if aircraft.order == "goto":
            return self._turn_back(aircraft) or step("wake", aircraft, cause="fuel")
        return self._refuel(aircraft, "fuel")

    def _turn_back(self, aircraft: Unit) -> Step | None:
        if aircraft.order == "home" or not self.side.aloft(aircraft):
            return None
        return step("home", aircraft) if self.flights.home_of(aircraft) else None

    def _refuel(self, unit: Unit, cause: str) -> Step | Delay:
        """Fly to a base, keeping the order. On the ground, there is nothing more to be done."""
        if not self.side.aloft(unit):
            return step("wake", unit, cause=cause)
        base = self.flights.home_of(unit)
        if base is None:
            return step("wake", unit, cause="fuel")
        way = self.flights.toward(unit, base)
        return step("move", unit, steps=way) if way else Delay("friend")
