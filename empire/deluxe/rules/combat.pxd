from ..known.side cimport Unit
from .war cimport War

cdef bint attack(War war, Unit attacker, int square) except -1
