from ..pieces cimport Piece
from ..routes cimport Field
from ..side cimport Side


cdef class Goal:
    """Something that wants troops. Several squares may share one, as a stretch of frontier does."""
    cdef int cost   # added to its distance, so that better goals draw from further away
    cdef int need   # troops still wanted
    cdef bint war   # an enemy's city, which can use any number


cdef class Survey:
    """What a seat's chart offers this turn."""
    cdef readonly Side side
    cdef list shore          # land beside known sea
    cdef list land_frontier  # land beside unexplored squares
    cdef list sea_frontier
    cdef dict goals          # by square
    cdef readonly list spare  # troops ashore with nothing to do on their landmass

    cdef list pieces(self, Piece piece)
    cdef list beats(self, int grounds)
    cdef int block(self, int square, int size) noexcept
    cdef bint aim_at_goals(self, Field field, int grounds, bint any_war) except -1
    cdef bint wants(self, int square, bint any_war) except -1
    cdef aim_at_cities(self, Field field, int cost, bint ports_only)
