cdef enum:
    HOLD, MOVE, SUPPORT, CONVOY, BOARD, LAND, RETREAT, DISBAND, BUILD, WAIVE, CAPITAL
    LETTER_B  # build or board, whichever the phase calls for


@cython.final
cdef class Order:
    cdef readonly Board board
    cdef readonly int power
    cdef int verb
    cdef int kind, at           # the unit ordered; `at` is NOWHERE only in WAIVE, or if unreadable
    cdef int other_kind, other  # the unit supported or convoyed, or NOWHERE
    cdef int to                 # NOWHERE unless something moves
    cdef bint via, aboard       # a move by convoy; a move that ends aboard a fleet
    cdef str typed              # the text of an order that could not be read

    # Filled in as it is judged.
    cdef readonly str result    # None until then
    cdef readonly str reason
    cdef readonly str fault     # the error code, if it cannot be legal
    cdef bint mistaken          # it called an army a fleet, or a fleet an army
    cdef bint convoyed, implied
    cdef readonly bint destroyed

    cdef Order copy(self)
    cdef bint refuse(self, str fault, str reason) noexcept
    cdef void settle(self, str result, str reason) noexcept
    cpdef str text(self)
    cpdef dict data(self)
    cpdef dict verdict(self)
    cpdef dict outcome(self)


cdef inline bint forbid(Order order, str reason) noexcept:
    return order.refuse("illegal-order", reason)


cdef Order new_order(Board board, int power, int verb, int kind, int at)
cpdef Order from_step(Board board, int power, str verb, dict data)
