from .side cimport Side, Unit

cdef list loadable(Side side, Unit ship)
cpdef bint needs_orders(Side side, Unit unit) except -1
cpdef check(Side side, str kind, dict data)
