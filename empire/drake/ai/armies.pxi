"""Armies: strike what is in reach, and otherwise march, round their own people if they can."""


cdef enum:
    NEAR = 6  # to its goal, for the final march


cdef command_armies(Survey survey):
    cdef Unit army
    for army in survey.own(ARMY):
        if army.ship is None and not survey.is_holding(army):
            if army.square == survey.side.capital and army is not survey.keeper:
                if survey.needs_guard() and not survey.people[army.square]:
                    continue  # it is the only guard
            strike(survey, army)
            march(survey, army)


cdef int step(Survey survey, int square, int edge) noexcept:
    """Where an army gets to across an edge, or NOWHERE."""
    cdef int ahead = survey.board.beside[square][edge], seat = survey.side.seat
    if ahead == NOWHERE or gatekeeper(survey.position, seat, square, edge):
        return NOWHERE
    return ahead if may_enter(survey.position, seat, ARMY, ahead) else NOWHERE


cdef strike(Survey survey, Unit army):
    cdef int first, second, one, two
    for first in range(4):
        one = step(survey, army.square, first)
        if one == NOWHERE:
            continue
        weigh_strike(survey, army, [one], [first])
        if len(survey.position.dice) == 2:
            for second in range(4):
                two = step(survey, one, second)
                if two == NOWHERE:
                    continue
                if survey.prey[one] or survey.prey[two] or is_prize(survey, two):
                    weigh_strike(survey, army, [one, two], [first, second])


cdef bint is_prize(Survey survey, int square) except -1:
    cdef Side rival
    for rival in survey.rivals:
        if rival.capital == square:
            return True
    return False


cdef weigh_strike(Survey survey, Unit army, list path, list edges):
    cdef int square, end = path[-1], spoils = 0, peril = survey.peril[end]
    if not may_stop(survey.position, survey.side, end):
        return
    for square in path:
        spoils += survey.prey[square] - survey.clutter[square]
        spoils += worth(army) * (square == army.square)  # it does not destroy itself
        if survey.prey[square] >= worth(army):
            peril -= 1
        elif army is survey.keeper:
            spoils -= survey.prey[square]  # only an army is worth leaving the capital for
    if is_prize(survey, end):
        spoils += CONQUEST
    elif survey.temper.wary and peril > 0:
        spoils -= worth(army) * 2 // 3
    if spoils > 0:
        # Whichever of two armies strikes first survives, so that cannot wait.
        merit = survey.weights.raid * spoils // len(path)
        merit += survey.weights.defend * (peril < survey.peril[end])
        survey.propose(army, merit, [DIRECTIONS[edge] for edge in edges])


cdef march(Survey survey, Unit army):
    cdef int goal = survey.quarry(army.square), merit = survey.weights.haste, square
    if army is survey.keeper:
        goal = survey.side.capital
        merit = survey.weights.defend if survey.invader <= NEAR + 2 else survey.weights.final_march
    elif is_outward_bound(survey, army):
        goal = embarkation(survey, army.square)
    elif goal != NOWHERE and survey.board.distance(army.square, goal) <= NEAR:
        merit = max(merit, survey.weights.final_march)
    if goal == NOWHERE or goal == army.square or merit <= survey.merit:
        return
    survey.route.begin(ARMY)
    survey.route.aim(goal)
    for square in range(survey.board.size):
        if survey.clutter[square] or survey.peril[square]:
            survey.route.toll[square] = (
                min(survey.clutter[square] // SQUARE, 8) + 3 * survey.is_unsafe(square)
            )
    survey.route.spread()
    for square in survey.route.path(army.square, 1):
        if may_stop(survey.position, survey.side, square):
            if not survey.is_unsafe(square) or is_backed(survey, army, square):
                advance(survey, army, square, merit)


cdef bint is_backed(Survey survey, Unit army, int square) except -1:
    """Whether another army could avenge one that fell on a square."""
    cdef Unit other
    for other in survey.own(ARMY):
        if other is not army and other.ship is None:
            if survey.board.distance(other.square, square) <= 2:
                return True
    return False


cdef advance(Survey survey, Unit army, int square, int merit):
    """One in the way first steps onto the army's own square, and so the two change places."""
    cdef Unit unit
    cdef int edge = survey.route.heading[army.square]
    cdef list steps = [DIRECTIONS[edge]]
    if survey.troops[square] or survey.people[square] > 1:
        return
    if survey.clutter[square] - 2 * SQUARE * survey.people[square] >= 4 * SQUARE:
        if army is not survey.keeper or survey.temper.masterly and not survey.peril[square]:
            return
    if not survey.people[square]:
        return survey.propose(army, merit, steps)
    if len(survey.position.dice) < 2 or post(survey, square) >= CONQUEST:
        return
    if not may_stop(survey.position, survey.side, army.square):
        return
    if not may_enter(survey.position, survey.side.seat, POPULATION, army.square):
        return
    for unit in survey.own(POPULATION):
        if unit.square == square and unit.ship is None:
            survey.propose(unit, merit, [DIRECTIONS[edge ^ 2]])
            survey.moves.append({"unit": army.id, "steps": steps})
            return
