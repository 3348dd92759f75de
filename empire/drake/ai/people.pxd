@cython.final
cdef class Workforce:
    cdef Survey survey
    cdef list people, posts  # those ashore, and what each would give up by moving
    cdef int cheapest        # the least of those

    cdef bint could_gain(self, int gain) noexcept
    cdef send(self, list goals, int gain, bint bold=*, int within=*)
    cdef list vacant(self, int resource)
    cdef take_capitals(self)
    cdef take_resources(self)
    cdef prospect(self)
    cdef supply(self)
    cdef haul(self, int good)
    cdef loot(self)
    cdef spread_out(self)
    cdef employ(self)


cdef int post(Survey survey, int square) except -1
