from ..known.side cimport Side, Unit
from .war cimport War

cdef move(War war, Side side, Unit unit, list path)
cdef burn(War war, Side side, Unit unit, int fuel)
