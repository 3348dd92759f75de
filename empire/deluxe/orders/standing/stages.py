"""A long flight, from base to base."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ...known import NO_SQUARE, Piece, Unit
from .._orders import FUEL_RESERVE
from .flights import Base, Flights, Spot

OUTPOSTS_TRIED = 3


class Stage(NamedTuple):
    base: Base | None  # to fly to now; None if it is to fly straight to a goal that is no base
    turns: int  # after this one, until it is at its goal


class Stages:
    def __init__(self, flights: Flights) -> None:
        self.side, self.flights = flights.side, flights
        self._tables: dict[tuple[Piece, int], dict[Base, tuple[int, int]]] = {}
        self._chosen: dict[Unit, Base] = {}
        self._outposts: dict[tuple[Piece, int], list[int]] = {}  # by the base that is used up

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

    def outpost(self, explorer: Unit) -> int | None:
        """For one whose base has nothing unexplored in range: another to fly to, that has."""
        home = self.flights.home_of(explorer)
        if home is None:
            return None
        key = explorer.piece, home.square
        if key not in self._outposts:
            self._outposts[key] = self._outposts_near(explorer, home.square)
        stages = ((self.next_stage(explorer, at), at) for at in self._outposts[key])
        return min(((stage.turns, at) for stage, at in stages if stage), default=(0, None))[1]

    def _outposts_near(self, explorer: Unit, home: int) -> list[int]:
        if self._overlooks(explorer.piece, home):
            return []
        squares = (base.square for base in self._bases(explorer))
        nearest = sorted(squares, key=lambda square: self.side.board.distance(square, home))
        found = (square for square in nearest if self._overlooks(explorer.piece, square))
        return list(islice(found, OUTPOSTS_TRIED))

    def _overlooks(self, piece: Piece, square: int) -> bool:
        """Whether anything was unexplored within a round trip of a square, as this order began."""
        (x, y), radius = self.side.board.xy(square), (piece.fuel - FUEL_RESERVE) // 2 + 1
        rows = self._rows[max(0, y - radius) : y + radius + 1]
        return any(" " in row[max(0, x - radius) : x + radius + 1] for row in rows)

    @cached_property
    def _rows(self) -> list[str]:
        return self.side.chart.rows()

    def _bases(self, aircraft: Unit) -> Iterator[Base]:
        squares = [*self.side.towns, *(holder.square for holder in self.flights.holders)]
        return filter(None, (self.flights.base_at(aircraft, square) for square in squares))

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
        starts = {base: Spot(base.square, piece.move, piece.fuel) for base in self._bases(aircraft)}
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
