from ..known.pieces cimport Piece
from ..known.side cimport Side, Unit
from .war cimport City, War

cdef Unit enlist(Side side, Piece piece)
cdef muster(Side side, Unit unit)
cdef embark(Unit unit, Unit holder)
cdef disembark(Unit unit)
cdef deploy(War war, Unit unit, int square)
cdef shift(War war, Unit unit, int square, Unit holder)
cdef remove(War war, Unit unit)
cdef destroy(War war, Unit unit, str cause)
cdef shed_cargo(War war, Unit holder)
cdef hand_over(War war, City city, int owner)
