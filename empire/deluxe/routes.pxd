from .side cimport Side, Unit

cdef enum:
    RESERVE = 2  # fuel kept for going round whatever turns up on the way home

cpdef list homes(Side side, Unit unit, bint cities_only=*)
