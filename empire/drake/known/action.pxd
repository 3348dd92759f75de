cdef class Action:
    cdef Position position
    cdef Board board
    cdef Side side  # the mover

    cdef check(self, dict data)
    cdef perform(self)
    cdef tell(self, str kind, int square, dict fields)
    cdef require_doubles(self, str deed)
