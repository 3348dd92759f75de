"""The shape of every rule: all its refusals first, and only then its effects."""


cdef class Action:
    """One step of the mover's. Making one changes nothing, and fails unless it is legal."""

    def __cinit__(self, Position position not None, dict data not None):
        self.position, self.board = position, position.board
        self.side = position.sides[position.mover]

    def __init__(self, position, data):
        self.check(data)

    cdef check(self, dict data):
        pass

    cdef perform(self):
        pass

    cdef tell(self, str kind, int square, dict fields):
        self.position.tell(self.side, kind, square, fields)

    cdef require_doubles(self, str deed):
        if not self.position.doubles():
            one, other = self.position.throw
            raise OrderRefused(
                "no-doubles",
                f"You can {deed} only on doubles, and you threw {one} and {other}. "
                "Wait for a later throw.",
            )
