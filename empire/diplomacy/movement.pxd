from .position cimport Position


cdef play_movement(Position position, list orders)
cdef play_retreats(Position position, list orders)
