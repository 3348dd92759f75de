@cython.final
cdef class Appraisal:
    cdef Position position
    cdef int power
    cdef Promises promises        # or None
    cdef int center_count
    cdef int centers[MAX_SITES]
    cdef int worth[MAX_SITES]     # of owning each centre
    cdef int field[3][MAX_SITES]  # of standing at each site, by kind of unit
    cdef bint stranded[MAX_SITES]  # an army there needs a fleet to reach a centre

    cdef int lure(self, int center) noexcept
    cdef void spread(self) noexcept
    cdef void call_fleets(self) noexcept
    cdef int score(self, Battle battle) noexcept
    cdef int score_centers(self, int* holder, int units) noexcept
