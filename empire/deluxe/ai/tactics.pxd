from ..routes cimport Field
from ..side cimport Side, Unit

cdef int gain(Side side, Unit unit, int square) except? -1
cdef list best_attack(Side side, Unit unit)
cdef list next_move(Side side, Unit unit, Field field, int slack)
cdef move(Unit unit, list directions)
cdef list nearest_first(list units, Field field)
cdef int heading_for(Unit unit, Field field) noexcept
