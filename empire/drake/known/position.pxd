cdef enum:
    MOST_SEATS = 6  # so a set of seats, one bit each, fits a byte


@cython.final
cdef class Side:
    cdef readonly str name, color
    cdef readonly int seat
    cdef readonly int capital      # where its fixed counter is; NOWHERE before, and once it is out
    cdef readonly bint settled     # it has occupied a second wheat square, at some time
    cdef readonly bint out         # it has resigned
    cdef readonly int missed       # turns lost in a row to petrifaction
    cdef int permits               # the seats that may cross its forts
    cdef readonly int[UNIT_KINDS] numbered  # ids given so far
    cdef dict goods                # square * GOOD_KINDS + good: how many lie there, never 0

    cdef Side copy(self)
    cdef int stock(self, int square, int good) except -1
    cdef add(self, int square, int good, int count)


@cython.final
cdef class Position:
    """All that lies on the table. It holds no secret, so a seat may be handed the whole of it."""
    cdef readonly Board board
    cdef readonly list sides, units
    cdef readonly int turn_limit
    cdef readonly int mover
    cdef readonly tuple throw      # this turn's two dice; empty until they are thrown
    cdef readonly list dice        # those still unspent, smaller first
    cdef readonly bint produced    # the mover has used its doubles
    cdef unsigned char[MOST_CORNERS] forts  # the bit of the seat that holds each corner, or 0
    cdef list news                 # the reports of the step that is being taken

    # Sets of seats that `tally` derives from the above, after every step.
    cdef int live                                 # neither petrified nor out
    cdef int[MOST_SEATS] barring                  # those whose forts stop each seat
    cdef unsigned char[MOST_SQUARES] standing     # with population or an army, on each square
    cdef unsigned char[MOST_SQUARES] occupying    # the same, with the capitals' counters
    cdef unsigned char[MOST_SQUARES] battleships

    cpdef Position copy(self)
    cdef tally(self)
    cdef Unit enlist(self, Side side, int kind, int square)
    cdef list remove(self, list doomed)
    cdef list raze(self, int square, list doomed)
    cdef tell(self, Side side, str kind, int square, dict fields)
    cdef list names(self, int seats)
    cdef bint has_population(self, Side side, int square) except -1
    cdef int fortified_corners(self, int square) noexcept
    cpdef list units_at(self, int square)
    cpdef Unit unit(self, Side side, str id)
    cpdef bint choosing(self) except -1
    cpdef bint doubles(self) except -1
    cpdef int population(self, Side side) except -1
    cpdef int support(self, Side side) except -1
    cpdef int score(self, Side side) except -1
