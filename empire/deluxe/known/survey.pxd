@cython.final
cdef class Survey:
    """What one seat's chart showed at one moment."""
    cdef Board board
    cdef int landmasses         # how many; they are numbered from 1
    cdef short* labels          # by square: its landmass
    cdef Squares shore          # land beside known sea
    cdef Squares land_frontier  # land beside unexplored squares, a landmass at a time
    cdef Squares sea_frontier
    cdef int* unknown           # a summed-area table of unexplored squares, each with its weight

    cpdef int landmass(self, int square) noexcept
    cdef int dullness(self, int square, int radius, int most) noexcept
    cdef int block(self, int square, int size) noexcept


cpdef Survey survey_of(Side side)
