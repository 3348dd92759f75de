from ..._core cimport State
from ..known._known cimport Board, Chart, Terms, Unit


cdef class City:
    cdef readonly int square, owner, efficiency
    cdef readonly str name


cdef class War(State):
    """The truth. Units and production live in their owner's Side, so each is stated once."""
    cdef readonly Terms terms
    cdef readonly Board board
    cdef readonly Chart chart
    cdef readonly dict cities  # by square, in reading order
    cdef readonly list sides   # by seat
    cdef int mover             # the seat whose turn it is

    # Both are emptied whenever the mover changes.
    cdef dict glimpsed  # by square: profiles that the mover saw there and may no longer see
    cdef dict fights    # by square: how often it has been attacked

    cdef Unit occupant(self, int square)
