# Big guns in a port at the front: they kill troops that come to the gate, and mend as they do.

cdef enum:
    ALARM_RANGE = 4
    MOST_ALARM = 3  # troops


cdef list_bastions(Campaign campaign, Grid goals):
    """A goal in each port that enemy troops are near, or could soon march on."""
    cdef Side side = campaign.side
    cdef Weights* weights = campaign.weights
    cdef Town port
    cdef int front, alarm, cost
    for port in campaign.towns:
        if side.chart.on_coast(port.square):
            front = land_front(campaign, port.square)
            alarm = min(troops_near(side, port.square, ALARM_RANGE), MOST_ALARM)
            if alarm or front <= weights.bastion_range:
                cost = weights.bastion_cost + min(front, weights.bastion_range)
                goals.put(port.square, new_goal(cost - alarm * weights.bastion_alarm, 1))


cdef int land_front(Campaign campaign, int square) except -1:
    """How far it is to the nearest enemy city on the same landmass."""
    cdef Town town
    cdef int nearest = FAR, landmass = campaign.survey.landmass(square)
    for town in campaign.side.towns.values():
        if town.owner != campaign.side.seat and town.owner != NEUTRAL:
            if campaign.survey.landmass(town.square) == landmass:
                nearest = min(nearest, campaign.side.board.distance(square, town.square))
    return nearest


cdef int troops_near(Side side, int square, int radius) except -1:
    cdef int across, down, near, count = 0
    for down in range(-radius, radius + 1):
        for across in range(-radius, radius + 1):
            near = square + down * side.board.stride + across
            count += side.contact_grid.has(near) and side.contact_at(near).piece.troop
    return count


cdef Course man_the_guns(Campaign campaign, Unit ship, Paths paths) except -1:
    """As `next_move`, but never to be in a port with more troops at its gate than it can kill."""
    cdef Side side = campaign.side
    cdef Course course = best_attack(campaign, ship)
    cdef int direction, near
    cdef int besiegers = troops_near(side, ship.square, 1) if side.in_city(ship) else 0
    if besiegers and (not course or besiegers > ship.moves == 1):
        for direction in range(8):
            near = ship.square + side.board.offset[direction]
            if side.chart.at(near) == WATER and judge_now(side, ship, near) == ENTER:
                return one_step(direction)
    if course or paths.goal(ship.square) == ship.square:
        return course
    if course := downhill(ship, paths, 0):
        near = ship.square + side.board.offset[first_step(course)]
        if side.chart.at(near) == CITY and troops_near(side, near, 1) >= ship.moves:
            return NO_COURSE
    return course
