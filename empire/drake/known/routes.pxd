cdef enum:
    FAR = 30000  # the cost from a square that has no way to a goal


@cython.final
cdef class Route:
    """The cheapest way to any of some goals, from every square, for one seat's kind of unit."""
    cdef Position position
    cdef Board board
    cdef int seat, kind
    cdef int[MOST_SQUARES] cost                # in steps and tolls; 0 on a goal
    cdef unsigned char[MOST_SQUARES] heading   # the first step, where the cost is not 0 or FAR
    cdef unsigned char[MOST_SQUARES] toll      # extra cost of entering; the search uses it up
    cdef short[MOST_SQUARES] queue             # a ring, in which no square is twice at once
    cdef int goals

    cdef void begin(self, int kind) noexcept
    cdef void aim(self, int square) noexcept
    cdef void spread(self) noexcept
    cdef list path(self, int start, int most)
    cdef list directions(self, int start, int length)
