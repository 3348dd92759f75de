cdef class Workforce:
    cdef Survey survey
    cdef list people, posts  # those ashore, and what each would give up by moving
    cdef int cheapest        # the least of those

    cdef bint could_gain(self, int gain) noexcept
    cdef send(self, list goals, int gain, bint bold=*, int within=*)
    cdef recruit(self, int gain, bint bold, int within)
    cdef list vacant(self, int resource)
    cdef take_capitals(self)
    cdef take_resources(self)
    cdef prospect(self)
    cdef supply(self)
    cdef haul(self, int good, int gain)
    cdef int find_pile(self, int good) except? -1
    cdef blockade(self)
    cdef loot(self)
    cdef spread_out(self)
    cdef bint is_idle(self, int index) except -1
    cdef employ(self)
    cdef dispatch(self)


cdef int post(Survey survey, int square) except -1
