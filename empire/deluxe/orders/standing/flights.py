"""Where each aircraft is to land, and whether it still could.

An aircraft takes no step unless a base is left in reach, and a carrier none that would take that
base away. Places aboard are booked, so that no two aircraft count on the same one.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cached_property, reduce
from typing import NamedTuple

from ....ruleset import Step
from ...known import NO_SQUARE, Town, Unit
from .._orders import FUEL_RESERVE, Navigator, stops
from .steps import step

Base = Town | Unit


class Spot(NamedTuple):
    """An aircraft as it is, or as it would be."""

    square: int
    moves: int
    fuel: int

    @classmethod
    def of(cls, aircraft: Unit) -> "Spot":
        now = cls(aircraft.square, aircraft.moves, aircraft.fuel)
        return now.waited() if aircraft.skipped else now

    def waited(self) -> "Spot":
        """Moves that are not used burn fuel all the same."""
        return Spot(self.square, 0, self.fuel - self.moves)


class Flights:
    def __init__(self, navigator: Navigator) -> None:
        self.side, self.navigator = navigator.side, navigator
        self._berths: dict[Unit, Unit] = {}  # by aircraft: the holder that it has booked
        self._kept: dict[int, tuple[Unit, int]] | None = None  # by square: for whom, and from where

    # Questions

    def refuge(self, aircraft: Unit, spot: Spot, wary: bool = True) -> Base | None:
        """Any base that would do. A city comes first, since it needs no booking."""
        bases = self._bases(aircraft, spot)
        return next((base for base in bases if self.reaches(aircraft, spot, base, wary)), None)

    def home_of(self, aircraft: Unit) -> Base | None:
        """The nearest base that it is sure to reach, or else the nearest that it might."""
        spot, distance = Spot.of(aircraft), self.side.board.distance
        bases = sorted(self._bases(aircraft, spot), key=lambda b: distance(b.square, spot.square))
        for wary in (True, False):
            for base in bases:
                if self.reaches(aircraft, spot, base, wary):
                    return base
        return None

    def base_at(self, aircraft: Unit, square: int) -> Base | None:
        """What an aircraft would land at, on a square."""
        side = self.side
        if town := side.towns.get(square):
            return town if town.owner == side.seat else None
        holder = side.piece_at(square)
        return holder if holder and side.has_room(holder, aircraft) else None

    def has_place(self, base: Base, aircraft: Unit) -> bool:
        return isinstance(base, Town) or self._has_place(base, aircraft, self._bookings[base])

    def reaches(self, aircraft: Unit, spot: Spot, base: Base, wary: bool) -> bool:
        """If `wary`, it allows for a carrier that sails away and for what may turn up."""
        length = self.length(aircraft, spot, base.square)
        if length is None:
            return False
        needed = length
        if wary:
            needed = self.chase(aircraft, base, length, spot.moves)
            if needed + FUEL_RESERVE > spot.fuel:  # the unexplored may hide a city in the way
                charted = self.navigator.way(aircraft, spot.square, base.square, charted=True)
                needed += min((charted or length) - length, FUEL_RESERVE)
            if needed > spot.moves + aircraft.piece.move:  # a friend may take its next stop
                needed += FUEL_RESERVE
        return self._gains(aircraft, spot, base.square, length, spot.fuel - needed)

    def length(self, aircraft: Unit, spot: Spot, goal: int) -> int | None:
        """Of the way to a square, if the fuel would last."""
        if self.side.board.distance(spot.square, goal) > spot.fuel:
            return None
        length = self.navigator.way(aircraft, spot.square, goal)
        return length if length is not None and length <= spot.fuel else None

    def chase(self, aircraft: Unit, base: Base, length: int, moves: int) -> int:
        """The fuel to catch a base that sails straight away, after each of the aircraft's turns."""
        if isinstance(base, Town) or not _is_sailing(base):
            return length
        fuel, drift = 0, base.moves
        while length > moves:
            fuel, length = fuel + moves, length - moves + drift
            moves, drift = aircraft.piece.move, base.piece.move
        return fuel + length

    def _gains(self, aircraft: Unit, spot: Spot, goal: int, length: int, spare: int) -> bool:
        """Whether it can end this turn near enough to a goal. It cannot stop over a friend."""
        if spare < 0 or length <= spot.moves or spare >= spot.moves:
            return spare >= 0
        fuel = length + spare - spot.moves
        return any(
            self.length(aircraft, Spot(stop, 0, fuel), goal) is not None
            for stop, _ in self._stops(aircraft, spot)
        )

    def _stops(self, aircraft: Unit, spot: Spot) -> Iterator[tuple[int, list[str]]]:
        """The furthest first, and none that is kept for another."""
        found = stops(self.side, aircraft, spot.square, spot.moves)
        for stop, directions in reversed(found.items()):
            holder = self.side.piece_at(stop)
            is_free = holder is None or holder is aircraft or self.has_place(holder, aircraft)
            if is_free and self.keeper_of(stop) in (None, aircraft):
                yield stop, directions

    # Steps. Whoever is told that a move is safe must make it, since that books its base.

    def allows(self, aircraft: Unit, directions: list[str]) -> bool:
        spot = self._after(aircraft, directions)
        if self.keeper_of(spot.square) not in (None, aircraft):
            return False
        base = self.base_at(aircraft, spot.square) or self.refuge(aircraft, spot)
        return self._secure(aircraft, base)

    def allows_waiting(self, aircraft: Unit) -> bool:
        return self._secure(aircraft, self.refuge(aircraft, Spot.of(aircraft).waited()))

    def _secure(self, aircraft: Unit, base: Base | None) -> bool:
        if base is None or not self.has_place(base, aircraft):
            return False
        self._book(aircraft, base)
        return True

    def toward(self, aircraft: Unit, base: Base) -> list[str] | None:
        """The next move to a base that it `reaches`, if any would bring it nearer."""
        self._book(aircraft, base)
        now, goal = Spot.of(aircraft), base.square
        length = self.length(aircraft, now, goal) or 0
        leg = self.navigator.leg_to(aircraft, goal)
        if leg and leg.directions and leg.length == length:
            spot = self._after(aircraft, leg.directions)
            on_the_way = self.base_at(aircraft, spot.square) not in (None, base)
            is_free = not on_the_way and self.keeper_of(spot.square) in (None, aircraft)
            if is_free and self.reaches(aircraft, spot, base, wary=False):
                return leg.directions
        best, distance = None, self.side.board.distance
        for stop, directions in self._stops(aircraft, now):
            if distance(stop, goal) < length:
                left = self.length(aircraft, Spot(stop, 0, length - 1), goal)
                if left is not None and len(directions) + left <= now.fuel:
                    best, length = directions, left
        return best

    def fly_home(self, aircraft: Unit) -> Iterator[Step]:
        """As far as it can get this turn."""
        while self.is_aloft(aircraft) and (base := self.home_of(aircraft)):
            if not (way := self.toward(aircraft, base)):
                return
            yield step("move", aircraft, steps=way)

    def stranded_by(self, ship: Unit, square: int) -> Unit | None:
        """An aircraft that would be lost if a ship went to a square, and stayed there."""
        for aircraft in self.expected_at(ship):
            spot = Spot.of(aircraft)
            length = self.length(aircraft, spot, square)
            if length is None or not self._gains(
                aircraft, spot, square, length, spot.fuel - length
            ):
                return aircraft
        return None

    def expected_at(self, ship: Unit) -> list[Unit]:
        """The aircraft that have booked a place on a ship."""
        return list(filter(self.is_aloft, self._bookings[ship])) if _takes_aircraft(ship) else []

    def is_aloft(self, unit: Unit) -> bool:
        return unit.square != NO_SQUARE and self.side.aloft(unit)

    def _after(self, aircraft: Unit, directions: list[str]) -> Spot:
        square = reduce(self.side.board.beside, directions, aircraft.square)
        return Spot(square, aircraft.moves - len(directions), aircraft.fuel - len(directions))

    # An aircraft that has paused in its turn may depend on one square to end it on.

    def keeper_of(self, square: int) -> Unit | None:
        if self._kept is None:
            self._kept = {}
            for unit in self.side.units.values():
                if unit.piece.fuel:
                    self.keep_a_stop(unit)
        aircraft, paused_at = self._kept.get(square, (None, NO_SQUARE))
        return aircraft if aircraft and aircraft.square == paused_at else None

    def keep_a_stop(self, aircraft: Unit) -> None:
        if self._kept is None or aircraft.order or not self.is_aloft(aircraft):
            return
        spot = Spot.of(aircraft)
        if 0 < spot.moves < aircraft.piece.move and not self.refuge(aircraft, spot.waited(), False):
            for stop, _ in self._stops(aircraft, spot):
                if self.refuge(aircraft, spot.waited()._replace(square=stop), wary=False):
                    self._kept[stop] = aircraft, aircraft.square
                    return

    # Places aboard

    @cached_property
    def holders(self) -> list[Unit]:
        """The carriers and airbases."""
        return list(filter(_takes_aircraft, self.side.units.values()))

    def _bases(self, aircraft: Unit, spot: Spot) -> Iterator[Base]:
        """Those with a place for it that might be in range: the nearest city, then its booking."""
        if city := self.navigator.nearest_city(aircraft, spot.square, spot.fuel):
            yield city
        booked = self._berths.get(aircraft)
        if booked and booked.square != NO_SQUARE and self.has_place(booked, aircraft):
            yield booked
        for holder in self._holders_near(aircraft, spot):
            if holder is not booked and self.has_place(holder, aircraft):
                yield holder

    def _holders_near(self, aircraft: Unit, spot: Spot) -> list[Unit]:
        side, distance = self.side, self.side.board.distance
        near = [
            holder
            for holder in self.holders
            if distance(holder.square, spot.square) <= spot.fuel
            and holder.square != NO_SQUARE
            and side.has_room(holder, aircraft)
            and not side.in_city(holder)
        ]
        return sorted(near, key=lambda holder: distance(holder.square, spot.square))

    def _has_place(self, holder: Unit, aircraft: Unit, booked: list[Unit]) -> bool:
        others = sum(self.is_aloft(other) for other in booked if other is not aircraft)
        taken = holder.places_taken() - (aircraft.holder is holder)
        return self.side.has_room(holder, aircraft) and taken + others < self.side.capacity(holder)

    def _book(self, aircraft: Unit, base: Base) -> None:
        if isinstance(base, Unit) or aircraft in self._berths:
            self._enter(self._bookings, aircraft, base)

    def _enter(self, bookings: dict[Unit, list[Unit]], aircraft: Unit, base: Base) -> None:
        if earlier := self._berths.pop(aircraft, None):
            bookings[earlier].remove(aircraft)
        if isinstance(base, Unit):
            self._berths[aircraft] = base
            bookings[base].append(aircraft)

    @cached_property
    def _bookings(self) -> dict[Unit, list[Unit]]:
        """By holder. At first, places for as many as can have one of those that reach no city."""
        bookings: dict[Unit, list[Unit]] = defaultdict(list)
        for aircraft in filter(self.is_aloft, self.side.units.values()):
            spot = Spot.of(aircraft)
            city = self.navigator.nearest_city(aircraft, spot.square, spot.fuel)
            if city is None or self.length(aircraft, spot, city.square) is None:
                self._fit_in(bookings, aircraft)
        return bookings

    def _fit_in(self, bookings: dict[Unit, list[Unit]], newcomer: Unit) -> None:
        """Find it a place, if need be by moving others on to theirs: an augmenting path."""
        wanted_by: dict[Unit, Unit] = {}  # by holder
        queue = deque([newcomer])
        while queue:
            aircraft = queue.popleft()
            spot = Spot.of(aircraft)
            for holder in self._holders_near(aircraft, spot):
                if holder in wanted_by or self.length(aircraft, spot, holder.square) is None:
                    continue
                wanted_by[holder] = aircraft
                if self._has_place(holder, aircraft, bookings[holder]):
                    place: Unit | None = holder
                    while place is not None:
                        left = self._berths.get(wanted_by[place])
                        self._enter(bookings, wanted_by[place], place)
                        place = left
                    return
                queue += bookings[holder]


def _takes_aircraft(unit: Unit) -> bool:
    return unit.piece.hold > 0 and unit.piece.name != "transport"


def _is_sailing(holder: Unit) -> bool:
    return holder.piece.is_ship and holder.order not in (None, "sentry", "wait full")
