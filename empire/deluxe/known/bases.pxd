cdef enum:
    RESERVE = 2  # fuel kept for going round whatever turns up on the way home
    MARCH = 2    # a step ashore takes as long as two at sea

cpdef list homes(Side side, Unit unit, bint cities_only=*)
cdef embark(Unit unit, Unit holder)
cdef disembark(Unit unit)
