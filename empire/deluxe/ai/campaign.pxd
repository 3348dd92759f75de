@cython.final
cdef class Goal:
    """Something that wants units. Several squares may share one, as a stretch of frontier does."""
    cdef int cost        # added to its distance, so that better goals draw from further away
    cdef int crowding    # added to its cost for each unit sent, since the first may be enough
    cdef int need        # units still wanted; armor counts as two
    cdef bint boundless  # can use any number, once other goals have had theirs
    cdef int square      # for a stretch of frontier, its best

    cdef bint wants(self, bint last) noexcept


@cython.final
cdef class Campaign:
    """One turn's plans, as far as they have been made."""
    cdef Side side
    cdef Doctrine doctrine
    cdef Weights* weights  # the doctrine's
    cdef Intelligence known
    cdef Survey survey     # of the chart as it was before the scouts moved, then after
    cdef Paths land, sea   # for any planner to use, and then leave
    cdef bint delegated    # whether it commands only what a person has delegated
    cdef list forces       # by piece: the units under command
    cdef list towns        # the cities under command
    cdef Grid goals        # of troops
    cdef list spare        # troops ashore with nothing to do on their landmass
    cdef list berths       # (shore, cost) for each ship that is on its way to fetch them
    cdef public list errands  # None but in a hint

    cdef explain(self, Unit unit, int goal, str purpose=*)
    cdef bint commands(self, Unit unit) noexcept
    cdef list pieces(self, Piece piece)
    cdef Squares beats(self, int grounds)
    cdef inline int dullness(self, int square, int radius, int most) noexcept
    cdef add_frontier(self, Grid goals, Squares edge, int block, int cost, int radius, int most)
    cdef aim_at_cities(self, Paths paths, int cost, bint ports_only)
