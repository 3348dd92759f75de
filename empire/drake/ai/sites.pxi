"""Where the master builds. Hauling takes dice, so it builds where the goods are."""


cdef enum:
    PERIL = 300  # the cost of a square in an army's reach
    HOPELESS = 1 << 28


cdef int choose_site(Survey survey) except -1:
    """The square to which the project's goods are soonest brought."""
    cdef int[MOST_SQUARES] hauling
    cdef int square, good, best = survey.site
    for square in range(survey.board.size):
        hauling[square] = HOPELESS
        if survey.board.landmass[square] == survey.home and is_fit_site(survey, square):
            hauling[square] = PERIL * (survey.peril[square] > 0)
    for good in range(GOOD_KINDS):
        if takes(survey.project, good):
            add_hauls(survey, good, hauling)
    for square in range(survey.board.size):
        if hauling[square] < hauling[best]:
            best = square
    return best


cdef bint is_fit_site(Survey survey, int square) noexcept:
    cdef Board board = survey.board
    if survey.troops[square] or survey.peril[square] and not survey.covered:
        return False
    if is_ship(survey.project) and board.waters[square] != board.waters[survey.port]:
        return False
    if square == survey.side.capital and (survey.project == AIRPLANE or survey.project == BOMB):
        return False  # an airplane draws bombs
    return may_enter(survey.position, survey.side.seat, POPULATION, square)


cdef add_hauls(Survey survey, int good, int* hauling):
    """The cost of bringing a good to each square: from a pile, or failing that from a mine."""
    cdef int key, square, steps
    cdef int rate = survey.weights.carry_cost if survey.stock[good] else survey.weights.later_cost
    survey.route.begin(POPULATION)
    if survey.stock[good]:
        for key in survey.side.goods:
            if key % GOOD_KINDS == good:
                survey.route.aim(key // GOOD_KINDS)
    else:
        for square in survey.board.sites:
            if survey.board.resource[square] == good:
                survey.route.aim(square)
    survey.route.spread()
    for square in range(survey.board.size):
        steps = survey.route.cost[square]
        if steps:
            hauling[square] += steps * rate + survey.weights.trip_cost
