cdef enum:
    FAR = 30000      # the distance of a square that no route reaches
    MOST_COST = 511  # of a goal; any more counts as this


@cython.final
cdef class Paths:
    """The distance from every square to the nearest of some goals, on one seat's chart.

    Use: `clear`, any number of `bar`, `aim` and `seek`, then `spread`. Many units can follow it.
    With no `seek`, `spread` may be called again to go on to a higher limit.
    """
    cdef Side side
    cdef Chart chart
    cdef Board board
    cdef int slow              # the grounds that cost two
    cdef short* distances      # by square; FAR or more if it has not been reached
    cdef short* goals          # by square: the goal that its distance leads to
    cdef unsigned char* ahead  # by square: 1 if it can be entered and has not been

    # Each entry is a square below and its goal above. There is room for a slow one to pass twice.
    cdef int* queue
    cdef int* head             # the entries from here to `tail` are spread from next
    cdef int* tail
    cdef int level             # their distance
    cdef unsigned char* fans   # for each of them, the directions that are new from it

    # The goals, as a linked list for each cost. There is room for one for each square.
    cdef int aims, dearest
    cdef short[MOST_COST + 1] first_aim
    cdef short* next_aim
    cdef short* aim_squares

    cdef int seekers         # likewise, the squares from which it will be followed
    cdef short* sought

    cdef clear(self, int grounds, int slow=*)
    cdef void bar(self, int square) noexcept
    cdef void aim(self, int square, int cost=*) noexcept
    cdef void seek(self, int square) noexcept
    cdef void spread(self, int limit=*) noexcept
    cdef int* advance(self, int* head, int* tail) noexcept
    cdef int* wade(self, int* head, int* tail, int level) noexcept
    cdef int best_neighbour(self, int square) noexcept
    cdef int reach(self, int square) noexcept
    cdef int heading(self, int square) noexcept

    @cython.nonecheck(False)
    cdef inline int distance(self, int square) noexcept:
        return min(self.distances[square], FAR) if 0 <= square < self.board.size else FAR

    @cython.nonecheck(False)
    cdef inline int goal(self, int square) noexcept:
        return self.goals[square] if self.distance(square) < FAR else NOWHERE

    @cython.nonecheck(False)
    cdef inline int via(self, int square) noexcept:
        """The cost of stepping onto a square and going on from there."""
        return min(FAR, self.distance(square) + 1 + among(self.chart.at(square), self.slow))


cdef Course downhill(Unit unit, Paths paths, int slack=*, int stretch=*) except -1
