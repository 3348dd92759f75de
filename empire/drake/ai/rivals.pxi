"""What the master sees of its rivals' industry: armies in the making, and how to delay them."""


cdef enum:
    NO_MINE = 40  # a rival that has no mine left of a good counts as this far from one


cdef study_rivals(Survey survey):
    cdef Side rival
    cdef int key, good
    cdef int[GOOD_KINDS] stock
    for rival in survey.rivals:
        stock[:] = [0, 0, 0, 0]
        for key in sorted(rival.goods):
            if takes(ARMY, key % GOOD_KINDS):
                stock[key % GOOD_KINDS] += 1
                study_pile(survey, rival, key // GOOD_KINDS)
        if survey.board.landmass[rival.capital] == survey.home:
            for good in range(GOOD_KINDS):
                if takes(ARMY, good):
                    study_mines(survey, rival, good, stock[good])


cdef study_pile(Survey survey, Side rival, int square):
    """Building takes no die, so an army's goods in one place are as good as the army."""
    cdef int good, lacking = 0, distance = survey.board.distance(square, survey.side.capital)
    for good in range(GOOD_KINDS):
        lacking += takes(ARMY, good) and not rival.stock(square, good)
    if not lacking and survey.position.standing[square] >> rival.seat & 1:
        if not survey.peril[square]:  # once, though each of the three goods comes here
            survey.menace(square)
    if survey.board.landmass[square] == survey.home:
        survey.invader = min(survey.invader, distance + lacking * survey.weights.respite)
        hinder(survey, square, survey.weights.blockade)


cdef study_mines(Survey survey, Side rival, int good, int stock):
    """To stand on a rival's nearest mine is worth how much farther it must go for the next."""
    cdef Board board = survey.board
    cdef int square, index, detour = NO_MINE
    cdef list mines = []
    for square in board.sites:
        if board.resource[square] == good and board.landmass[square] == survey.home:
            if survey.position.standing[square] >> rival.seat & 1:
                return
            mines.append((board.distance(square, rival.capital), square))
    mines.sort()
    mines.append((NO_MINE, NOWHERE))
    for index in range(len(mines) - 1):
        # No later mine is worth more, or one would leave the nearest for it.
        detour = min(detour, <int>(mines[index + 1][0] - mines[index][0]))
        hinder(survey, mines[index][1], survey.weights.denial * detour // (1 + 2 * min(stock, 4)))


cdef hinder(Survey survey, int square, int gain):
    if gain > 0:
        if not survey.hindrance[square]:
            survey.obstructions.append(square)
        survey.hindrance[square] = min(survey.hindrance[square] + gain, GUARD - 1)
