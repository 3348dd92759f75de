from ..known.side cimport Side, Town, Unit
from .war cimport War

cdef post_unit(War war, Unit unit, str kind, dict data)
cdef post_city(War war, Town town, str kind, dict data)
cdef wake(War war, Unit unit, str cause)
cdef take_first_orders(Side side, Town town, Unit unit)
