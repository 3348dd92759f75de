from .board cimport Board, Chart
from .side cimport Side, Unit

cdef enum:
    FAR = 1 << 20  # the distance of a square that no route reaches


cdef class Field:
    """The distance from every square to the nearest of some goals, on one seat's chart.

    Use: `clear`, any number of `bar` and `aim`, then `spread`. Many units can then follow it.
    """
    cdef Chart chart
    cdef Board board
    cdef int* distances
    cdef int* goals   # by square: the goal that its distance leads to
    cdef int* queue   # twice the board's size, as a slow square passes through it twice
    cdef list aims    # cost << 16 | square
    cdef int slow     # the grounds that cost two, as last spread

    cdef clear(self)
    cdef bar(self, int square)
    cdef aim(self, int square, int cost=*)
    cdef spread(self, int grounds, int slow=*)
    cdef int distance(self, int square) noexcept
    cdef int goal(self, int square) noexcept
    cdef int via(self, int square) noexcept
    cdef int best_neighbour(self, int square) noexcept


cdef bar_enemies(Field field, Side side)
cdef list downhill(Side side, Unit unit, Field field, int slack=*)
