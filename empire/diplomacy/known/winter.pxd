@cython.final
cdef class Winter:
    cdef Position position  # changed by each order that is taken
    cdef list due           # by power: builds still to make, or less than 0 for removals
    cdef set renamed        # the powers that have named a capital

    cdef bint take(self, Order order) except -1
    cdef bint build(self, Order order) except -1
    cdef bint disband(self, Order order) except -1
    cdef bint name_capital(self, Order order) except -1
    cdef Order farthest(self, int power)


cdef play_winter(Position position, list orders)
cdef list winter_choices(Position position, int power, list pending)
