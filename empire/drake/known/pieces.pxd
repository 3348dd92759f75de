# The first UNIT_KINDS are units, which have an id and move.
cdef enum:
    POPULATION, MERCHANT, BATTLESHIP, AIRPLANE, ARMY, BOMB, FORT
    UNIT_KINDS = 5


@cython.final
cdef class Unit:
    cdef readonly str id
    cdef readonly int kind, number, owner
    cdef readonly int square             # a passenger's is its ship's
    cdef readonly Unit ship              # what it is aboard, or None
    cdef readonly int[GOOD_KINDS] hold   # a merchant's goods
    cdef readonly bint armed             # whether an airplane has its bomb

    cdef Unit copy(self)


cdef inline int footing(int kind) noexcept:
    """The grounds on which a kind of unit can be."""
    if kind == AIRPLANE:
        return LAND | SEA
    return SEA if is_ship(kind) else LAND


cdef inline bint is_ship(int kind) noexcept:
    return kind == MERCHANT or kind == BATTLESHIP


cdef inline int carrier(int kind) noexcept:
    """The kind of ship that takes a kind of unit aboard, or -1."""
    return MERCHANT if kind == POPULATION else BATTLESHIP if kind == ARMY else -1


cdef inline bint stands(Unit unit) noexcept:
    """Whether it occupies its square."""
    return unit.ship is None and (unit.kind == POPULATION or unit.kind == ARMY)


cdef bint takes(int kind, int good) noexcept
