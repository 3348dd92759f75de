@cython.final
cdef class Temper:
    """How one level plays."""
    cdef Weights weights
    cdef tuple programme          # in order: a kind of piece, and the number to have
    cdef readonly int whim        # how far from the best its choice of capital may be
    cdef readonly int dawdling    # the percent of its dice that it lets lapse
    cdef bint wary                # it keeps out of the reach of armies
    cdef bint prospects           # it runs for more mines on doubles, before it produces
    cdef bint masterly            # it has every idea that came after the expert
