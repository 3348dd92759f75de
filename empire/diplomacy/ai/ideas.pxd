@cython.final
cdef class Ideas:
    cdef Position position
    cdef Dice dice
    cdef int count
    cdef int own[MAX_UNITS]  # the units of one power
    cdef Task* plan          # by unit; set by the caller before each change

    cdef int vary(self) except -1
    cdef int wander(self, int unit) except -2
    cdef bint send(self, int unit, int province) noexcept
    cdef int attack(self, int unit) except -1
    cdef int rally(self, int unit) except -1
    cdef int assist(self, int unit) except -1
    cdef bint support(self, int helper, int unit) noexcept
    cdef int convoy(self, int army) except -1
    cdef int embark(self, int army) except -1
    cdef void assign(self, int unit, int verb, int to) noexcept
    cdef int province_of(self, int unit) noexcept
    cdef bint reaches(self, int unit, int province) noexcept
