cdef enum:
    MAX_SITES = 320
    MAX_POWERS = 20
    MAX_BORDERS = 30  # of one site, so that any set of them fits in an int
    NOWHERE = -1      # in place of a site or a province
    FAR = 255         # in place of a distance

cdef enum:
    ARMY, FLEET
    LADEN   # a fleet with an army aboard, written A/F
    UNSAID  # in an order that does not say which


# A *site* is where a unit can stand. Province p is site p, and separate coasts come after those.
@cython.final
cdef class Board:
    cdef readonly tuple powers    # names in capitals; a power's number is its place here
    cdef readonly tuple codes     # by site: PAR, STP/SC
    cdef readonly tuple names     # by province: Paris
    cdef readonly tuple labels    # by kind, then site: A PAR
    cdef readonly dict sites      # by code
    cdef readonly int victory     # the centres, or in 1958 the units, that win
    cdef readonly tuple dummies   # the powers that nobody plays
    cdef int provinces, site_count, power_count

    cdef int province[MAX_SITES]
    cdef bint sea[MAX_SITES]
    cdef bint convoys[MAX_SITES]  # a fleet here may convoy: it is a sea or a port
    cdef bint center[MAX_SITES]
    cdef int home[MAX_SITES]      # the power whose home centre this is, or -1
    cdef bint base[MAX_SITES]     # a navy base of that power
    cdef int capital[MAX_POWERS]  # NOWHERE on a board that is not for the 1958 rules

    # By ARMY or FLEET, then site. Every border runs both ways.
    cdef int border_count[2][MAX_SITES]
    cdef int borders[2][MAX_SITES][MAX_BORDERS]
    cdef unsigned char reaches[2][MAX_SITES][MAX_SITES]  # how many sites of a province it borders
    cdef unsigned char distance[MAX_SITES][MAX_SITES]    # in provinces, over land and sea alike

    # By ARMY or FLEET, then province and site: the moves between them, once they are asked for.
    cdef bint searched[2][MAX_SITES]
    cdef unsigned char moves[2][MAX_SITES][MAX_SITES]

    cdef int site(self, code) except -1
    cdef bint adjoins(self, int kind, int site, int other) noexcept
    cdef void count_moves(self, int way, int center, int* moves) noexcept
    cdef void search(self, int way, int center) noexcept
    cdef add_borders(self, int kind, int site, list codes)
    cdef measure(self)


cdef inline int afloat(int kind) noexcept:
    """Which of the border tables a kind of unit uses."""
    return kind != ARMY
