# What the powers have promised for one movement phase, as far as the planning power knows.
@cython.final
cdef class Promises:
    cdef Position position
    cdef unsigned char barred[MAX_POWERS][MAX_SITES]  # it will not move, support or convoy there
    cdef unsigned char hunts[MAX_POWERS][MAX_POWERS]  # the second's centres count for more to it
    cdef bint pledged[MAX_UNITS]                      # its order is the one in `tasks`
    cdef Task tasks[MAX_UNITS]

    cdef void enforce(self, int power, Task* plan) noexcept
