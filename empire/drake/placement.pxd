from .position cimport Position


cdef lay_out(Position position, dict start)
