cdef int room_for_capitals(Position position, int landmass) except? -1
cdef populate(Position position, Side side)
cdef begin_turn(Position position, tuple throw)
cdef list settle(Position position)
