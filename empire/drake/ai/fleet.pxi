"""Ships: merchants take settlers abroad, and battleships land armies or hunt merchants."""


cdef enum:
    HUNT = 45
    RETURN = 15


cdef list passengers(Survey survey, Unit ship):
    cdef Unit unit
    cdef list units = survey.own(POPULATION if ship.kind == MERCHANT else ARMY)
    return [unit for unit in units if unit.ship is ship]


cdef bint is_boarding(Survey survey, Unit merchant) except -1:
    if merchant.square != survey.port or not is_crowded(survey):
        return False
    return len(passengers(survey, merchant)) < survey.weights.settlers


cdef list colonies(Survey survey):
    """The seaports abroad with room behind them; failing those, the home port."""
    cdef int square
    cdef dict room = {}
    cdef list ports = [
        square for square in survey.board.seaports
        if survey.board.landmass[square] != survey.home and not survey.is_unsafe(square)
        and may_enter(survey.position, survey.side.seat, POPULATION, square)
    ]
    for square in range(survey.board.size):
        if survey.board.landmass[square] != NOWHERE and not survey.position.occupying[square]:
            room[survey.board.landmass[square]] = room.get(survey.board.landmass[square], 0) + 1
    ports = [
        square for square in ports
        if room.get(survey.board.landmass[square], 0) >= survey.weights.settlers
    ]
    return ports or ([] if survey.port == NOWHERE else [survey.port])


cdef int beachhead(Survey survey, Unit ship) except? -1:
    """The safe seaport that is nearest the target's capital, on its landmass."""
    cdef int square, distance, least = FAR, best = NOWHERE
    cdef int goal = survey.side.capital if survey.target is None else survey.target.capital
    for square in survey.board.seaports:
        if survey.board.landmass[square] != survey.board.landmass[goal]:
            continue
        if survey.board.waters[square] != survey.board.waters[ship.square]:
            continue
        if survey.is_unsafe(square) or survey.clutter[square]:
            continue
        distance = survey.board.distance(square, goal)
        if distance < least and may_enter(survey.position, survey.side.seat, BATTLESHIP, square):
            least, best = distance, square
    return best


cdef bint is_outward_bound(Survey survey, Unit army) except -1:
    """Whether an army has nothing left to do on its own landmass."""
    if army.ship is not None or army is survey.keeper or survey.is_holding(army):
        return False
    return survey.target is not None and survey.quarry(army.square) == NOWHERE


cdef int embarkation(Survey survey, int start) except? -1:
    """Where an army at `start` meets a battleship, or NOWHERE."""
    cdef int square, distance, least = FAR, best = NOWHERE
    if not survey.own(BATTLESHIP):
        return NOWHERE
    cdef Unit ship = survey.own(BATTLESHIP)[0]
    for square in survey.board.seaports:
        if survey.board.landmass[square] != survey.board.landmass[start]:
            continue
        if survey.board.waters[square] != survey.board.waters[ship.square]:
            continue
        if square == start or survey.clutter[square] <= 3 * SQUARE:
            distance = survey.board.distance(square, start)
            if distance < least:
                least, best = distance, square
    return best


cdef tuple tranship(Survey survey):
    cdef Unit ship
    for ship in survey.own(MERCHANT) + survey.own(BATTLESHIP):
        if survey.board.ground[ship.square] == SEAPORT:
            if ship.kind == MERCHANT:
                step = work_merchant(survey, ship)
            else:
                step = work_transport(survey, ship)
            if step is not None and allows(survey.position, step[0], step[1]):
                return step
    return None


cdef tuple work_merchant(Survey survey, Unit ship):
    cdef Unit unit
    cdef list aboard = passengers(survey, ship)
    if is_boarding(survey, ship):
        for unit in survey.own(POPULATION):
            if unit.square == ship.square and unit.ship is None:
                if post(survey, unit.square) < survey.weights.voyage:
                    return "load", {"unit": ship.id, "units": [unit.id]}
    elif aboard and survey.board.landmass[ship.square] != survey.home:
        if ship.square in colonies(survey):
            return "unload", {"unit": ship.id}
    return None


cdef tuple work_transport(Survey survey, Unit ship):
    cdef Unit army
    if passengers(survey, ship):
        return ("unload", {"unit": ship.id}) if ship.square == beachhead(survey, ship) else None
    for army in survey.own(ARMY):
        if army.square == ship.square and is_outward_bound(survey, army):
            return "load", {"unit": ship.id, "units": [army.id]}
    return None


cdef sail(Survey survey, Workforce workforce):
    cdef Unit ship, other
    for ship in survey.own(MERCHANT):
        if is_boarding(survey, ship):
            workforce.send([ship.square], survey.weights.emigrate)
        elif passengers(survey, ship):
            steer(survey, ship, colonies(survey), survey.weights.voyage)
        else:
            gain = survey.weights.voyage if is_crowded(survey) else RETURN
            steer(survey, ship, [survey.port], gain)
    for ship in survey.own(BATTLESHIP):
        waiting = [other for other in survey.own(ARMY) if is_outward_bound(survey, other)]
        if passengers(survey, ship):
            steer(survey, ship, [beachhead(survey, ship)], survey.weights.invasion)
        elif waiting:
            other = waiting[0]
            steer(survey, ship, [embarkation(survey, other.square)], survey.weights.invasion)
        else:
            steer(survey, ship, [
                other.square for other in survey.position.units
                if other.kind == MERCHANT and other.owner != ship.owner
            ], HUNT)


cdef steer(Survey survey, Unit ship, list goals, int gain):
    cdef int square
    if ship.square in goals or not survey.could_win(gain):
        return
    survey.route.begin(ship.kind)
    for square in goals:
        if square != NOWHERE:
            survey.route.aim(square)
    survey.route.spread()
    survey.offer(ship, gain)
