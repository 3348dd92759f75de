# The whole position, which only the rules and the referee may read.


cdef class City:
    def __cinit__(self, int square, str name not None, int efficiency):
        self.square, self.name, self.efficiency = square, name, efficiency
        self.owner = NEUTRAL


cdef class War(State):
    cdef Unit occupant(self, int square):
        """The piece that stands on a square, if it is not a city."""
        for side in self.sides:
            unit = (<Side>side).unit_grid[square]
            if unit is not None:
                return <Unit>unit
        return None

    cpdef bint awaits(self, int seat) except -1:
        return seat == self.mover

    cpdef bint in_play(self, int seat) except -1:
        return not (<Side?>self.sides[seat]).out
