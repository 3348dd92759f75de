"""A long flight, from base to base."""

from collections.abc import Iterator
from typing import NamedTuple

from ...known import NO_SQUARE, Piece, Unit
from .flights import Base, Flights, Spot


class Stage(NamedTuple):
    base: Base | None  # to fly to now; None if it is to fly straight to a goal that is no base
    turns: int  # after this one, until it is at its goal


class Stages:
    def __init__(self, flights: Flights) -> None:
        self.side, self.flights = flights.side, flights
        self._tables: dict[tuple[Piece, int], dict[Base, tuple[int, int]]] = {}
        self._chosen: dict[Unit, Base] = {}

    def next_stage(self, aircraft: Unit, goal: int) -> Stage | None:
        """None if there is no way to get there and land."""
        spot = Spot.of(aircraft)
        if (length := self._last_leg(aircraft, spot, goal)) is not None:
            return Stage(self.flights.base_at(aircraft, goal), _turns(aircraft, length, spot.moves))
        table = self._table(aircraft, goal)
        for base in self._choices(aircraft, table):
            if (length := self._hop(aircraft, spot, base)) is not None:
                self._chosen[aircraft] = base
                return Stage(base, _turns(aircraft, length, spot.moves) + table[base][0])
        return None

    def _choices(self, aircraft: Unit, table: dict[Base, tuple[int, int]]) -> Iterator[Base]:
        """The bases to make for, best first. From one, only those that are further on."""
        distance, square = self.side.board.distance, aircraft.square
        here = self.flights.base_at(aircraft, square)
        if here is None and self._chosen.get(aircraft) in table:
            yield self._chosen[aircraft]

        def cost(base: Base) -> tuple[int, int]:
            length, (turns, rest) = distance(square, base.square), table[base]
            return turns + _turns(aircraft, length, aircraft.moves), length + rest

        near = [base for base in table if 0 < distance(square, base.square) <= aircraft.fuel]
        yield from sorted(
            (b for b in near if here not in table or table[b] < table[here]), key=cost
        )

    def _table(self, aircraft: Unit, goal: int) -> dict[Base, tuple[int, int]]:
        """By base: the turns and the squares from there to a goal. Dijkstra, from the goal back."""
        if (aircraft.piece, goal) in self._tables:
            return self._tables[aircraft.piece, goal]
        side, piece = self.side, aircraft.piece
        squares = [*side.towns, *(holder.square for holder in self.flights.holders)]
        found = (self.flights.base_at(aircraft, square) for square in squares)
        starts = {base: Spot(base.square, piece.move, piece.fuel) for base in found if base}
        queue = {
            base: (_turns(aircraft, length, 0), length)
            for base, start in starts.items()
            if (length := self._last_leg(aircraft, start, goal)) is not None
        }
        table = self._tables[piece, goal] = {}
        while queue:
            base = min(queue, key=queue.__getitem__)
            turns, rest = table[base] = queue.pop(base)
            del starts[base]
            for earlier, start in starts.items():
                if side.board.distance(start.square, base.square) > piece.fuel:
                    continue
                if (length := self._hop(aircraft, start, base)) is not None:
                    cost = turns + _turns(aircraft, length, 0), rest + length
                    queue[earlier] = min(cost, queue.get(earlier, cost))
        return table

    def _hop(self, aircraft: Unit, spot: Spot, base: Base) -> int | None:
        """The length of a flight to a base, if it can be made. It may take the whole tank."""
        flights = self.flights
        length = None if base.square == NO_SQUARE else flights.length(aircraft, spot, base.square)
        if length is None or flights.chase(aircraft, base, length, spot.moves) > spot.fuel:
            return None
        can = flights.has_place(base, aircraft) and flights.reaches(aircraft, spot, base, False)
        return length if can else None

    def _last_leg(self, aircraft: Unit, spot: Spot, goal: int) -> int | None:
        """The same to a goal, from which it must be able to land."""
        if base := self.flights.base_at(aircraft, goal):
            return self._hop(aircraft, spot, base)
        length = self.flights.length(aircraft, spot, goal)
        if length is None:
            return None
        there = Spot(goal, (spot.moves - length) % aircraft.piece.move, spot.fuel - length)
        return length if self.flights.refuge(aircraft, there) else None


def _turns(aircraft: Unit, length: int, moves: int) -> int:
    return max(0, -((moves - length) // aircraft.piece.move))
