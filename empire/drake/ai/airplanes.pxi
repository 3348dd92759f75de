"""Airplanes: hover near a target until doubles come, and go home for another bomb."""


cdef enum:
    BOMBING_RUN = 20  # times the spoils: doubles are too rare to let pass
    FLEE = 80


cdef int spoils(Survey survey, Unit airplane, int square) except? -1:
    cdef Side rival
    cdef int total = survey.prey[square] + survey.dread[square] - survey.clutter[square]
    if square == airplane.square:
        total += worth(airplane)
    for rival in survey.rivals:
        if rival.capital == square:
            total += 2 * SQUARE * survey.position.fortified_corners(square)
            total += 2 * SQUARE * (survey.prey[square] > 0)
            if survey.peril[square] and is_besieged(survey, square):
                total += survey.weights.teamwork
    # An army at the gates is the first concern.
    if survey.peril[square] and survey.board.distance(square, survey.side.capital) <= 6:
        total *= 2
    return total


cdef bint is_besieged(Survey survey, int capital) except -1:
    """Whether an army of its own could walk in soon after a bomb."""
    cdef Unit army
    return any([survey.board.distance(army.square, capital) <= 6 for army in survey.own(ARMY)])


cdef tuple drop_bomb(Survey survey):
    cdef Unit airplane
    if survey.position.doubles():
        for airplane in survey.own(AIRPLANE):
            if not airplane.armed:
                continue
            if spoils(survey, airplane, airplane.square) >= survey.weights.thrift:
                return "bomb", {"unit": airplane.id}
    return None


cdef int choose_target(Survey survey, Unit airplane, int within) except? -1:
    cdef Unit unit
    cdef int value, distance, best = 0, target = NOWHERE
    for unit in survey.position.units:
        if survey.prey[unit.square]:
            value = spoils(survey, airplane, unit.square)
            distance = survey.board.distance(airplane.square, unit.square)
            if value >= survey.weights.thrift and distance <= within:
                value = 100 * value // (max(0, distance - 2 * survey.lead[unit.owner]) + 10)
                if value > best:
                    best, target = value, unit.square
    return target


cdef fly(Survey survey):
    cdef Unit airplane
    cdef int target, square
    for airplane in survey.own(AIRPLANE):
        if airplane.armed and survey.position.doubles():
            target = choose_target(survey, airplane, survey.reach())
            if target != NOWHERE:
                gain = BOMBING_RUN * spoils(survey, airplane, target)
                head_for(survey, airplane, [target], gain, True)
        if survey.is_unsafe(airplane.square):
            safe = [square for square in range(survey.board.size) if not survey.peril[square]]
            head_for(survey, airplane, safe, FLEE, False)
        elif not airplane.armed:
            head_for(survey, airplane, [armoury(survey, airplane)], survey.weights.rearm, False)
        else:
            target = choose_target(survey, airplane, survey.board.size)
            if target == NOWHERE:
                continue
            if survey.board.distance(airplane.square, target) > survey.weights.hover:
                head_for(survey, airplane, [target], survey.weights.stalk, False)


cdef head_for(Survey survey, Unit airplane, list goals, int gain, bint bold):
    cdef int square
    if airplane.square in goals or not survey.could_win(gain):
        return
    survey.route.begin(AIRPLANE)
    for square in goals:
        survey.route.aim(square)
    survey.route.spread()
    survey.offer(airplane, gain, bold)


cdef int armoury(Survey survey, Unit airplane) except -1:
    """Where an airplane goes for its next bomb."""
    cdef int square, distance, least = FAR, best = survey.side.capital
    if not survey.temper.masterly:
        return best
    if survey.project == BOMB:
        return survey.site
    for square in survey.board.sites:
        if survey.board.resource[square] == CHEMICALS and survey.people[square]:
            distance = survey.board.distance(square, airplane.square)
            if distance < least:
                least, best = distance, square
    return best
