"""The position, and the questions that every rule asks of it."""

FED_PER_WHEAT = 5


@cython.final
cdef class Side:
    def __cinit__(self, int seat, str name not None, str color not None):
        if not 0 <= seat < MOST_SEATS:
            raise ValueError("there are too many seats")
        self.seat, self.name, self.color = seat, name, color
        self.capital, self.goods = NOWHERE, {}

    cdef Side copy(self):
        cdef Side twin = Side(self.seat, self.name, self.color)
        twin.capital, twin.settled, twin.out = self.capital, self.settled, self.out
        twin.missed, twin.permits, twin.numbered = self.missed, self.permits, self.numbered
        twin.goods = self.goods.copy()
        return twin

    cdef int stock(self, int square, int good) except -1:
        return self.goods.get(square * GOOD_KINDS + good, 0)

    cdef add(self, int square, int good, int count):
        count += self.goods.pop(square * GOOD_KINDS + good, 0)
        if count:
            self.goods[square * GOOD_KINDS + good] = count

    def piles(self):
        """(square, good, count) for all its goods but those aboard ships."""
        return [
            (key // GOOD_KINDS, GOODS[key % GOOD_KINDS], count)
            for key, count in sorted(self.goods.items())
        ]


@cython.final
cdef class Position:
    def __cinit__(self, Board board not None, seats, colors, int turn_limit):
        self.board, self.turn_limit = board, turn_limit
        self.sides = [Side(seat, name, colors[seat]) for seat, name in enumerate(seats)]
        self.units, self.news = [], []
        self.throw, self.dice = (), []

    cpdef Position copy(self):
        cdef Position twin = Position(self.board, (), (), self.turn_limit)
        cdef Side side
        cdef Unit unit
        twin.sides = [side.copy() for side in self.sides]
        twin.units = [unit.copy() for unit in self.units]
        for unit in twin.units:
            if unit.ship is not None:
                unit.ship = twin.units[self.units.index(unit.ship)]
        twin.mover, twin.produced, twin.forts = self.mover, self.produced, self.forts
        twin.throw, twin.dice = self.throw, self.dice.copy()
        twin.tally()
        return twin

    # Changing it

    cdef tally(self):
        """Counting afresh takes microseconds, and leaves no running total to go wrong."""
        cdef Unit unit
        cdef Side side, other
        memset(self.standing, 0, self.board.size)
        memset(self.occupying, 0, self.board.size)
        memset(self.battleships, 0, self.board.size)
        for unit in self.units:
            if stands(unit):
                self.standing[unit.square] |= 1 << unit.owner
                self.occupying[unit.square] |= 1 << unit.owner
            elif unit.kind == BATTLESHIP:
                self.battleships[unit.square] |= 1 << unit.owner
        self.live = 0
        for side in self.sides:
            if side.capital != NOWHERE:
                self.occupying[side.capital] |= 1 << side.seat
                if self.standing[side.capital] & ~(1 << side.seat):
                    continue
            if not side.out:
                self.live |= 1 << side.seat
        for side in self.sides:
            self.barring[side.seat] = self.live & ~(1 << side.seat)
            for other in self.sides:
                if other.permits >> side.seat & 1:
                    self.barring[side.seat] &= ~(1 << other.seat)

    cdef Unit enlist(self, Side side, int kind, int square):
        side.numbered[kind] += 1
        cdef Unit unit = Unit(kind, side.numbered[kind], side.seat)
        unit.square = square
        self.units.append(unit)
        return unit

    cdef list remove(self, list doomed):
        """Take units off the board with all that they carry, and list the losses."""
        cdef Unit unit
        cdef set gone = set(doomed)
        cdef list kept = [], losses = []
        for unit in self.units:
            if unit not in gone and unit.ship not in gone:
                kept.append(unit)
                continue
            owner = self.sides[unit.owner].name
            losses.append({"owner": owner, "type": unit.type, "id": unit.id, "count": 1})
            for good, count in zip(GOODS, unit.hold):
                if count:
                    losses.append({"owner": owner, "type": good, "id": None, "count": count})
        self.units = kept
        return losses

    cdef list raze(self, int square, list doomed):
        """Remove some units, and everyone's goods on a square."""
        cdef Side side
        cdef int good
        cdef list losses = self.remove(doomed) if doomed else []
        for side in self.sides:
            for good in range(GOOD_KINDS):
                count = side.goods.pop(square * GOOD_KINDS + good, 0)
                if count:
                    losses.append(
                        {"owner": side.name, "type": GOODS[good], "id": None, "count": count}
                    )
        return losses

    cdef tell(self, Side side, str kind, int square, dict fields):
        fields["kind"], fields["owner"] = kind, side.name
        if square != NOWHERE:
            fields["at"] = self.board.xy(square)
        self.news.append(fields)

    # Asking

    cdef list names(self, int seats):
        cdef Side side
        return [side.name for side in self.sides if seats >> side.seat & 1]

    cdef bint has_population(self, Side side, int square) except -1:
        """Whether the side has someone ashore there to do work. A capital's counter will do."""
        cdef Unit unit
        for unit in self.units:
            if unit.square == square and unit.owner == side.seat:
                if unit.kind == POPULATION and unit.ship is None:
                    return True
        return square == side.capital

    cdef int fortified_corners(self, int square) noexcept:
        cdef int corner, count = 0
        for corner in range(4):
            count += self.forts[self.board.corners[square][corner]] != 0
        return count

    cpdef list units_at(self, int square):
        cdef Unit unit
        return [unit for unit in self.units if unit.square == square]

    cpdef Unit unit(self, Side side, str id):
        cdef Unit unit
        for unit in self.units:
            if unit.owner == side.seat and unit.id == id:
                return unit
        raise OrderRefused(
            "unknown-unit", f"{side.name} has no unit {id}. `empire units` lists them."
        )

    cpdef bint choosing(self) except -1:
        """Whether the mover has yet to choose a capital."""
        cdef Side side = self.sides[self.mover]
        return side.capital == NOWHERE and not side.out

    cpdef bint doubles(self) except -1:
        return len(self.throw) == 2 and self.throw[0] == self.throw[1]

    cpdef int population(self, Side side) except -1:
        """Those that the wheat must support: all who are ashore on the capital's landmass."""
        if side.capital == NOWHERE:
            return 0
        cdef Unit unit
        cdef int count = 1, home = self.board.landmass[side.capital]
        for unit in self.units:
            if unit.owner == side.seat and unit.kind == POPULATION and unit.ship is None:
                count += self.board.landmass[unit.square] == home
        return count

    cpdef int support(self, Side side) except -1:
        """How many the side's wheat on the capital's landmass can feed."""
        if side.capital == NOWHERE:
            return 0
        cdef int square, wheat = 0, home = self.board.landmass[side.capital]
        for square in self.board.sites:
            if self.board.resource[square] == WHEAT and self.board.landmass[square] == home:
                if self.occupying[square] >> side.seat & 1:
                    wheat += not (side.settled and square == side.capital)
        return wheat * FED_PER_WHEAT

    cpdef int score(self, Side side) except -1:
        cdef int square, count = 0
        if self.live >> side.seat & 1:
            for square in range(self.board.size):
                count += self.occupying[square] >> side.seat & 1
        return count

    def occupants(self, int square):
        if not 0 <= square < self.board.size:
            raise IndexError("there is no such square")
        return self.names(self.occupying[square])

    def captors(self, Side side not None):
        """Those who stand on the side's capital, and so petrify it."""
        if side.capital == NOWHERE:
            return []
        return self.names(self.standing[side.capital] & ~(1 << side.seat))

    def permitted(self, Side side not None):
        return self.names(side.permits)

    def fortifications(self):
        """(square, index into CORNERS, owner) for each fort, named from the square below it."""
        cdef int corner, size = self.board.size
        found = []
        for corner in range(size + self.board.width):
            if self.forts[corner]:
                place = (corner, 0) if corner < size else (corner - self.board.width, 3)
                found.append((*place, self.names(self.forts[corner])[0]))
        return found

    def walls(self):
        """(square, index into DIRECTIONS, owner) for each fortified east or south edge."""
        cdef int square, edge, owner
        cdef short* corners
        found = []
        for square in range(self.board.size):
            corners = self.board.corners[square]
            for edge in range(1, 3):
                owner = self.forts[corners[edge]] & self.forts[corners[edge + 1]]
                if owner and self.board.beside[square][edge] != NOWHERE:
                    found.append((square, edge, self.names(owner)[0]))
        return found
