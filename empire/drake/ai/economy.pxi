"""What to build next, and what to produce for it."""


cdef list wishes(Survey survey):
    """Kinds of piece, the most urgent first. It is the same until something is built or lost."""
    cdef int kind
    cdef list owned = [len(units) for units in survey.units]
    cdef list urgent = [], spare = []
    cdef Unit airplane
    owned.append(sum([airplane.armed for airplane in survey.own(AIRPLANE)]))
    owned.append(survey.position.fortified_corners(survey.side.capital))
    for kind, number in survey.temper.programme:
        if owned[kind] < number and is_possible(survey, kind, number):
            (urgent if is_timely(survey, kind) else spare).append(kind)
    return (urgent + spare)[:survey.weights.horizon]


cdef bint is_timely(Survey survey, int kind) noexcept:
    if kind == MERCHANT:
        return is_crowded(survey)
    if kind == BATTLESHIP:
        return survey.target is not None and (
            survey.board.landmass[survey.target.capital] != survey.home
        )
    return kind != FORT or survey.invader <= survey.weights.siege


cdef bint is_crowded(Survey survey) noexcept:
    """Whether settlers abroad would make room for more births at home."""
    if survey.population < survey.weights.first_voyage:
        return False
    return survey.population + survey.weights.crowding > survey.support


cdef bint is_possible(Survey survey, int kind, int number) except -1:
    cdef int good
    if kind == BOMB and len(survey.own(AIRPLANE)) < number:
        return False
    for good in range(GOOD_KINDS):
        if takes(kind, good) and not (survey.deposits[good] or survey.stock[good]):
            return False
    return survey.port != NOWHERE or not is_ship(kind)


cdef plan(Survey survey):
    """Share the stock among the wishes in order. The first that it covers is the project."""
    cdef int[GOOD_KINDS] left = survey.stock
    cdef int rank, kind, good
    cdef bint covered
    cdef list kinds = wishes(survey)
    survey.project = -1
    for rank, kind in enumerate(kinds):
        covered = True
        for good in range(GOOD_KINDS):
            if takes(kind, good):
                left[good] -= 1
                if left[good] < 0:
                    covered, survey.lack[good] = False, -left[good]
                    survey.want[good] = max(survey.want[good], survey.weights.horizon - rank)
        if covered and survey.project == -1:
            survey.project, survey.covered = kind, True
    if kinds and survey.project == -1:
        survey.project = kinds[0]
    survey.site = survey.port if is_ship(survey.project) else survey.side.capital
    if survey.temper.masterly and survey.side.settled and survey.project not in (-1, FORT):
        survey.site = choose_site(survey)


cdef bint is_supplied(Survey survey) except -1:
    cdef int good
    if survey.project == -1:
        return False
    for good in range(GOOD_KINDS):
        if takes(survey.project, good) and not survey.side.stock(survey.site, good):
            return False
    return True


cdef int best_product(Survey survey) noexcept:
    """Of the goods that it could produce now, the one that it lacks most; or -1."""
    cdef int good, need, best = -1, most = 0
    for good in range(GOOD_KINDS):
        need = 1000 * survey.want[good] + max(1, 500 + survey.mines[good] - survey.stock[good])
        if survey.mines[good] and need > most:
            best, most = good, need
    return best


cdef tuple produce(Survey survey, bint last_chance):
    """Until the last chance it waits, in case it reaches a mine that it needs more."""
    cdef int other, good = best_product(survey)
    if good == -1 or survey.position.produced or not survey.position.doubles():
        return None
    for other in range(GOOD_KINDS):
        if survey.want[other] > survey.want[good] and not last_chance:
            return None
    return "produce", {"good": GOODS[good]}


cdef tuple build(Survey survey):
    if not is_supplied(survey):
        return None
    if survey.project == ARMY and survey.temper.masterly and not survey.position.dice:
        return None  # it can as well be built when it can move
    at = survey.board.xy(survey.site)
    if survey.project != FORT:
        data = {"at": at, "type": KINDS[survey.project]}
        return ("build", data) if allows(survey.position, "build", data) else None
    for corner in corners_by_danger(survey):
        if allows(survey.position, "fortify", {"at": at, "corner": corner}):
            return "fortify", {"at": at, "corner": corner}
    return None


cdef list corners_by_danger(Survey survey):
    """The corner that faces the nearest rival, and then its two neighbours."""
    cdef int facing = 0
    if survey.target is not None:
        x, y = survey.board.xy(survey.side.capital)
        their_x, their_y = survey.board.xy(survey.target.capital)
        east = (their_x - x) % survey.board.width < survey.board.width // 2
        facing = CORNERS.index(("s" if their_y > y else "n") + ("e" if east else "w"))
    return [CORNERS[(facing + turn) % 4] for turn in (0, 1, 3, 2)]
