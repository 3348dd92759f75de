"""How good a capital each wheat square would make. It is advice, and no rule."""


cdef enum:
    OUT_OF_REACH = 15  # a resource counts as no farther than this, even if it is overseas
    FIELDS = 3         # wheat squares that a young empire needs
    ELBOW_ROOM = 16    # a nearer capital is a rival for the same squares


def rate_capitals(Position position not None):
    """(cost, square) for each square that the mover may choose, the best first."""
    cdef Route route = Route(position, position.sides[position.mover])
    cdef int square
    return sorted([
        (cost(position, route, square), square) for square in position.board.sites
        if position.board.resource[square] == WHEAT
        and allows(position, "capital", {"at": position.board.xy(square)})
    ])


cdef int cost(Position position, Route route, int capital) except -1:
    """Mostly the walk to what the capital would need."""
    cdef Side side
    cdef int square, total
    cdef list walks = [[OUT_OF_REACH] * FIELDS for _ in range(BARREN)]
    route.begin(POPULATION)
    route.aim(capital)
    route.spread()
    for square in position.board.sites:
        if square != capital and not position.occupying[square]:
            walks[position.board.resource[square]].append(route.cost[square])
    total = sum(sorted(walks[WHEAT])[:FIELDS]) + min(walks[GOLD]) // 2
    total += min(walks[STEEL]) + min(walks[OIL]) + min(walks[CHEMICALS])
    for side in position.sides:
        if side.capital != NOWHERE:
            total += 3 * max(0, ELBOW_ROOM - route.cost[side.capital])
    return total
