# Where a seat's pieces are, so that no piece has to look through all the others.

cdef enum:
    DOMAINS = 3
    ELBOW_ROOM = 5  # how far apart explorers try to keep


@cython.final
cdef class Census:
    """Each part is counted when it is first asked for, and kept up by `lift` and `set_down`."""
    cdef Side side
    cdef dict squares    # by square: the set of units there, in cities and aboard too
    cdef dict ages       # by unit: its place among the seat's units
    cdef int* explorers  # by domain and square: how many

    def __cinit__(self, Side side not None):
        self.side = side

    def __dealloc__(self):
        PyMem_Free(self.explorers)

    cdef lift(self, Unit unit):
        self.count_explorer(unit, -1)
        if self.squares is not None:
            self.squares[unit.square].discard(unit)

    cdef set_down(self, Unit unit):
        self.count_explorer(unit, 1)
        self.enter(unit)

    cdef enter(self, Unit unit):
        if self.squares is not None and unit.square != NOWHERE:
            self.squares.setdefault(unit.square, set()).add(unit)
            self.ages.setdefault(unit, len(self.ages))

    cdef void count_explorer(self, Unit unit, int change) noexcept:
        cdef int size = self.side.board.size
        if self.explorers != NULL and explores(unit) and 0 <= unit.square < size:
            self.explorers[unit.piece.domain * size + unit.square] += change

    cdef int crowding(self, Unit unit, int square) except -1:
        """What the other explorers of a unit's domain add to the cost of a square."""
        cdef Board board = self.side.board
        cdef int across, down, near, total = 0
        if self.explorers == NULL:
            self.explorers = <int*>PyMem_Calloc(DOMAINS * board.size, sizeof(int))
            if self.explorers == NULL:
                raise MemoryError
            for other in self.side.units.values():
                self.count_explorer(other, 1)
        cdef int* explorers = self.explorers + unit.piece.domain * board.size
        for down in range(1 - ELBOW_ROOM, ELBOW_ROOM):
            for across in range(1 - ELBOW_ROOM, ELBOW_ROOM):  # two margins are as wide as this
                near = square + down * board.stride + across
                if 0 <= near < board.size:
                    total += explorers[near] * (ELBOW_ROOM - max(abs(across), abs(down)))
        if explores(unit):
            total -= max(0, ELBOW_ROOM - board.distance(unit.square, square))
        return max(total, 0)

    cdef list gather(self, int square, int radius):
        """The units within some steps of a square, in no order."""
        cdef Board board = self.side.board
        cdef int across, down, near
        cdef list units = []
        if self.squares is None:
            self.squares, self.ages = {}, {}
            for unit in self.side.units.values():
                self.enter(unit)
        for down in range(-radius, radius + 1):
            for across in range(-radius, radius + 1):
                near = square + down * board.stride + across
                if board.distance(near, square) <= radius and near in self.squares:
                    units.extend(self.squares[near])
        return units

    cdef list oldest_first(self, units):
        return sorted(units, key=self.ages.get)

    def near(self, int square, int radius):
        return self.oldest_first(self.gather(square, radius))

    def idle_at(self, int square):
        """The units on a square that are aboard nothing, and have nothing to do but wait."""
        cdef Unit unit
        return self.oldest_first([
            unit for unit in self.gather(square, 0)
            if unit.standing in (AWAKE, SENTRY) and not unit.skipped and unit.holder is None
        ])


cdef inline bint explores(Unit unit) noexcept:
    return unit.standing == EXPLORE or unit.standing == CONQUER


def under_orders(Side side not None):
    """The units that have a standing order, and the cities that are delegated."""
    cdef Unit unit
    cdef Town town
    return (
        [unit for unit in side.units.values() if unit.standing != AWAKE],
        [town for town in side.towns.values() if town.delegated],
    )


def enemies_in_range(Side side not None, Unit unit not None):
    """The squares of the visible enemies that a unit could come to see with the moves it has."""
    cdef Contact contact
    cdef int across, down, radius = unit.moves + unit.piece.sight
    cdef list squares = []
    for down in range(-radius, radius + 1 if side.contacts else -radius):
        for across in range(-radius, radius + 1):
            contact = side.contact_at(unit.square + down * side.board.stride + across)
            if contact is not None and contact.visible:
                squares.append(contact.square)
    return frozenset(squares)
