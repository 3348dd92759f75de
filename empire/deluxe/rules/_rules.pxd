cimport cython

from ..._core cimport State
from ..known._known cimport Board, Chart, Terms


@cython.final
@cython.no_gc
cdef class City:
    cdef readonly int square, owner, efficiency
    cdef readonly str name

    cdef City copy(self)


cdef class War(State):
    """The truth. Units and production live in their owner's Side, so each is stated once."""
    cdef readonly Terms terms
    cdef readonly Board board
    cdef readonly Chart chart
    cdef readonly dict cities  # by square, in reading order
    cdef tuple goal            # the squares of the cities that win, if one seat holds them all
    cdef readonly tuple sides  # by seat
    cdef int mover             # the seat whose turn it is

    # Both are emptied whenever the mover changes.
    cdef unsigned char* glimpsed  # by square: profiles that the mover saw there, and may not now
    cdef dict fights              # by square: how often it has been attacked

    cdef lay_out(self, Board board)
    cdef fill(self, War twin)
