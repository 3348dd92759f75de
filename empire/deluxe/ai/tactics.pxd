from ..known.field cimport Field
from ..known.side cimport Unit
from .campaign cimport Campaign

cdef int gain(Campaign campaign, Unit unit, int square) except? -1
cdef list best_attack(Campaign campaign, Unit unit)
cdef list next_move(Campaign campaign, Unit unit, Field field, int slack)
cdef move(Unit unit, list directions)
cdef list nearest_first(list units, Field field)
