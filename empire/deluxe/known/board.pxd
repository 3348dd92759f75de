cdef enum Ground:
    UNEXPLORED, WATER, CLEAR, ROUGH, RIVER, FOREST, MOUNTAIN, CITY, EDGE

# Sets of grounds, one bit each.
cdef enum:
    SLOW = 1 << ROUGH | 1 << RIVER | 1 << FOREST      # takes both of armor's moves
    COVER = 1 << RIVER | 1 << FOREST | 1 << MOUNTAIN  # doubles a land unit's defence
    DRY = 1 << CLEAR | SLOW | 1 << MOUNTAIN | 1 << CITY

cdef enum:
    MARGIN = 2  # rings of EDGE around the map: the longest sight, so no loop needs to clip

# By a set of directions, one bit each: their offsets in order, and how many they are.
ctypedef struct Fans:
    int[256][8] offsets
    unsigned char[256] sizes


@cython.final
cdef class Board:
    """Geometry only. A square is an index into the map with its margin, in reading order."""
    cdef readonly int width, height
    cdef int stride, size
    cdef int[8] offset  # to each neighbour, in the order of DIRECTIONS
    cdef unsigned char* columns  # by square, counting the margin: quicker than dividing
    cdef unsigned char* rows
    cdef Fans fans

    cpdef int square(self, int x, int y) except -1
    cpdef int locate(self, xy) except -1
    cpdef list xy(self, int square)
    cpdef int beside(self, int square, str direction) except? -1
    cpdef str label(self, int square)
    cpdef int distance(self, int one, int other) noexcept
    cdef int spread(self, int one, int other) noexcept

    cdef inline bint holds(self, int square) noexcept:
        return (
            0 <= square < self.size
            and MARGIN <= self.columns[square] < self.width + MARGIN
            and MARGIN <= self.rows[square] < self.height + MARGIN
        )

    cdef inline int column(self, int square) noexcept:
        return self.columns[square] if 0 <= square < self.size else square % self.stride

    cdef inline int row(self, int square) noexcept:
        return self.rows[square] if 0 <= square < self.size else square // self.stride


@cython.final
cdef class Chart:
    """The ground of every square, as it is or as one seat has seen it."""
    cdef Board board
    cdef unsigned char* ground  # board.size of them; the margin is always EDGE
    cdef unsigned char* kinds   # the same as sets of one ground, but empty for EDGE
    cdef object survey          # a cache for `survey_of`, dropped when anything is drawn

    cdef draw(self, int square, Ground ground)
    cdef trace(self, Chart original, int start, int length)
    cdef bint borders(self, int square, int grounds) noexcept
    cpdef bint on_coast(self, int square) noexcept

    @cython.nonecheck(False)
    cdef inline Ground at(self, int square) noexcept:
        return <Ground>self.ground[square] if 0 <= square < self.board.size else EDGE


cdef inline bint among(int ground, int grounds) noexcept:
    return grounds >> ground & 1


cdef inline int footing(Piece piece) noexcept:
    """The grounds that a piece can stand on. Unexplored ground is presumed to be one of them."""
    if piece.domain == AIR:
        return 1 << UNEXPLORED | 1 << WATER | DRY
    if piece.domain == SEA:
        return 1 << UNEXPLORED | 1 << WATER | 1 << CITY
    return 1 << UNEXPLORED | (DRY & ~(1 << MOUNTAIN) if piece is ARMOR else DRY)


cdef inline int slow_going(Piece piece) noexcept:
    """The grounds that cost a piece two moves."""
    return SLOW if piece is ARMOR else 0
