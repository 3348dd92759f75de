# The whole position, which only the rules and the referee may read.


cdef class City:
    def __init__(self, int square, str name not None, int efficiency):
        self.square, self.name, self.efficiency = square, name, efficiency
        self.owner = NEUTRAL

    cdef City copy(self):
        cdef City twin = City.__new__(City)
        twin.square, twin.name, twin.efficiency = self.square, self.name, self.efficiency
        twin.owner = self.owner
        return twin


cdef class War(State):
    def __dealloc__(self):
        PyMem_Free(self.glimpsed)

    cdef lay_out(self, Board board):
        """The only way to set the board, since `glimpsed` must be of its size."""
        cdef void* glimpsed = PyMem_Calloc(board.size, 1)
        if glimpsed == NULL:
            raise MemoryError
        PyMem_Free(self.glimpsed)
        self.board, self.glimpsed, self.fights = board, <unsigned char*>glimpsed, {}

    cdef fill(self, War twin):
        """Make another war the same as this. They share only what never changes."""
        cdef Side side
        cdef City city
        twin.lay_out(self.board)
        memcpy(twin.glimpsed, self.glimpsed, self.board.size)
        twin.fights.update(self.fights)
        twin.terms, twin.chart, twin.mover = self.terms, self.chart, self.mover
        twin.goal = self.goal
        twin.cities = {square: city.copy() for square, city in self.cities.items()}
        twin.sides = tuple([side.copy() for side in self.sides])

    cpdef bint awaits(self, int seat) except -1:
        return seat == self.mover

    cpdef bint in_play(self, int seat) except -1:
        return not (<Side?>self.sides[seat]).out


cdef inline int seat_on(War war, int square) noexcept:
    """The seat whose piece stands on a square, if it is not a city; else NEUTRAL."""
    cdef int seat
    for seat in range(PyTuple_GET_SIZE(war.sides)):
        if (<Side>PyTuple_GET_ITEM(war.sides, seat)).unit_grid.has(square):
            return seat
    return NEUTRAL


cdef Unit occupant(War war, int square):
    cdef int seat = seat_on(war, square)
    return None if seat == NEUTRAL else (<Side?>war.sides[seat]).unit_at(square)


cdef inline void remember(War war, int square, int profiles) noexcept:
    """Note that the mover has seen some profiles on a square in this turn."""
    if 0 <= square < war.board.size:
        war.glimpsed[square] |= profiles


cdef begin_afresh(War war):
    memset(war.glimpsed, 0, war.board.size)
    war.fights.clear()
