from .pieces cimport Unit
from .position cimport Position, Side


cdef require_entry(Position position, Unit unit, int square)
cdef require_stop(Position position, Side side, int square)
cdef arrive(Position position, Unit unit, int square)
cpdef list dice_on_offer(Position position, Unit unit, chosen)
cpdef int farthest(Unit unit, list dice) except -1
