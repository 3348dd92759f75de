# One seat, and all that it knows. Nothing here leads to another seat's orders.
@cython.final
cdef class Power:
    cdef readonly int number
    cdef readonly Position position  # shared by all
    cdef readonly list offers        # shared by all: the powers whose offer of a draw is public
    cdef readonly dict proposals     # shared by all: of those offers, the ones that name powers
    cdef readonly list resigned      # shared by all
    cdef readonly list orders        # legal and complete, oldest first
    cdef readonly bint offers_draw   # sealed, like an order, until the phase ends
    cdef readonly tuple among        # likewise: whom its offer names; none for all survivors
    cdef readonly bint resigns       # likewise
    cdef readonly bint called        # it has a choice in this phase
    cdef readonly bint ready

    cdef Power copy(self, Position position, list offers, dict proposals, list resigned)
    cpdef bint survives(self, int power) except -1
    cpdef dict take(self, str kind, dict data, bint reporting)
    cpdef Order complete(self, Order given)
    cdef vote(self, dict data)
    cdef list give(self, Order order)
    cdef list displaced(self, Order order)
    cdef list cancel(self, dict data)
    cdef list keep(self, list orders)
