from ..known.side cimport Side
from .war cimport War

cdef end_turn(War war, Side side)
cdef pass_turn(War war)
cdef put_out(War war, Side side, str cause)
cdef settle(War war)
