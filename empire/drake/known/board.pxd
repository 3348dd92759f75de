cdef enum:
    NOWHERE = -1
    MOST_SQUARES = 6000
    MOST_CORNERS = 6100  # one row more than the squares

# A seaport is both, so `ground & LAND` asks whether one can walk there.
cdef enum:
    LAND = 1
    SEA = 2
    SEAPORT = 3

# The first GOOD_KINDS resources are mined, and are also the goods that come of it.
cdef enum:
    STEEL, OIL, CHEMICALS, GOLD, WHEAT, BARREN
    GOOD_KINDS = 4


@cython.final
cdef class Board:
    """All that never changes. A square is an index in reading order, below `size`."""
    cdef readonly int width, height, size
    cdef readonly tuple rows
    cdef readonly list sites, seaports     # the squares with a resource, and those that are ports
    cdef unsigned char[MOST_SQUARES] ground, resource
    cdef short[MOST_SQUARES] landmass      # named by its first square; NOWHERE at sea
    cdef short[MOST_SQUARES] waters        # likewise for what a ship can reach; NOWHERE inland
    cdef short[MOST_SQUARES][4] beside     # in the order of DIRECTIONS; NOWHERE past a pole
    cdef short[MOST_SQUARES][4] corners    # in the order of CORNERS: edge d runs from d to d + 1

    cdef void flood(self, short* regions, int ground) noexcept
    cpdef int locate(self, xy) except -1
    cpdef list xy(self, int square)
    cpdef str label(self, int square)
    cdef int distance(self, int one, int other) noexcept
