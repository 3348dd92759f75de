"""Which convoys the fleets on the board could make, whatever their orders."""

cdef enum:
    # The search for a route that needs one fleet is exponential. The standard board never comes
    # near this bound; on one that does, the order gets the benefit of the doubt.
    MAX_ROUTE_STEPS = 20000


cdef struct Search:
    int needed, goal, steps
    bint manned[MAX_SITES]
    int touched[MAX_SITES]  # by how many provinces of the route so far


cdef void find_manned(Position position, bint* manned) noexcept:
    cdef int i, site
    memset(manned, 0, position.board.site_count * sizeof(bint))
    for i in range(position.count):
        site = position.units[i].site
        manned[site] = position.board.convoys[site] and position.units[i].kind != ARMY


cdef void find_shores(Position position, int start, bint* shores) noexcept:
    """Mark the provinces to which an army might sail."""
    cdef bint manned[MAX_SITES]
    find_manned(position, manned)
    sail(position.board, start, manned, shores)


cdef void sail(Board board, int start, bint* manned, bint* shores) noexcept:
    """It uses up `manned`."""
    cdef int queue[MAX_SITES]
    cdef int i, sea, other, done = 0, queued = 0
    memset(shores, 0, board.provinces * sizeof(bint))
    for sea in range(board.provinces):
        if manned[sea] and board.reaches[FLEET][sea][start]:
            manned[sea], queue[queued] = False, sea
            queued += 1
    while done < queued:
        sea = queue[done]
        done += 1
        for i in range(board.border_count[FLEET][sea]):
            other = board.province[board.borders[FLEET][sea][i]]
            shores[other] = not board.sea[other] and other != start
            if manned[other]:
                manned[other], queue[queued] = False, other
                queued += 1


cdef bint could_sail(Position position, int start, int goal, int without) noexcept:
    """With no help from the fleet in `without`, or from one in the very port that it makes for."""
    cdef bint manned[MAX_SITES]
    cdef bint shores[MAX_SITES]
    find_manned(position, manned)
    manned[goal] = False
    if without >= 0:
        manned[without] = False
    sail(position.board, start, manned, shores)
    return shores[goal]


cdef bint could_carry(Position position, int sea, int start, int goal) noexcept:
    """Whether some route could not do without the fleet in `sea` (DATC 6.G.19)."""
    cdef Search search
    if not could_sail(position, start, goal, -1):
        return False
    search.needed, search.goal, search.steps = sea, goal, 0
    find_manned(position, search.manned)
    search.manned[goal] = False
    memset(search.touched, 0, position.board.provinces * sizeof(int))
    return extend(position.board, &search, start, False)


cdef bint extend(Board board, Search* search, int last, bint used) noexcept:
    """Go on from `last`, only to seas that no earlier part of the route touches."""
    cdef int sea
    cdef bint found = False
    search.steps += 1
    if search.steps > MAX_ROUTE_STEPS:
        return True
    if search.manned[last] and board.reaches[FLEET][last][search.goal]:
        return used
    touch(board, search, last, 1)
    for sea in range(board.provinces):
        if search.manned[sea] and board.reaches[FLEET][sea][last] and search.touched[sea] == 1:
            found = found or extend(board, search, sea, used or sea == search.needed)
    touch(board, search, last, -1)
    return found


cdef void touch(Board board, Search* search, int province, int change) noexcept:
    cdef int sea
    for sea in range(board.provinces):
        if sea == province or board.reaches[FLEET][sea][province]:
            search.touched[sea] += change
