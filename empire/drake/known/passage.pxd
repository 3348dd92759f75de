# Who may go where. It is inline, as a search for a route asks it of every square.


cdef inline int gatekeeper(Position position, int seat, int square, int edge) noexcept:
    """The bit of the seat whose forts close an edge of a square to `seat`, or 0."""
    return (
        position.forts[position.board.corners[square][edge]]
        & position.forts[position.board.corners[square][(edge + 1) & 3]]
        & position.barring[seat]
    )


cdef inline int blockers(Position position, int seat, int kind, int square) noexcept:
    """The seats whose pieces keep a kind of unit out of a square."""
    cdef int others = position.live & ~(1 << seat)
    if kind == POPULATION:
        return position.standing[square] & others
    return position.battleships[square] & others if is_ship(kind) else 0


cdef inline bint may_enter(Position position, int seat, int kind, int square) noexcept:
    if not position.board.ground[square] & footing(kind):
        return False
    return not blockers(position, seat, kind, square)


cdef inline bint may_stop(Position position, Side side, int square) noexcept:
    return side.settled or position.board.resource[square] >= GOOD_KINDS


cdef inline int reach(int kind, int die) noexcept:
    return 1 if kind == ARMY else die
