from .position cimport Position


cdef list unit_choices(Position position, int power)
