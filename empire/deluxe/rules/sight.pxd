from ..known.side cimport Side, Unit
from .war cimport War

cdef look(War war, Side side, int square, int radius, int profiles, int other=*)
cdef look_away(War war, Side side, int square, int radius, int profiles, int other=*)
cdef observe(War war, Side side, int square, bint quietly=*)
cdef observe_all(War war, int square)
cdef glimpse(War war, Side side, Unit enemy)
cdef probe(War war, Side side, int square, int profiles)
cdef fade(Side side)
