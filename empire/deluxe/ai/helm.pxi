# One transport's way along the sea paths, round what threatens it, and its landing.


def sail(Campaign campaign not None, Unit ship not None, int wanted):
    """Follow the sea paths, and put ashore up to `wanted` places of troops along the land paths."""
    cdef Unit passenger
    cdef Course course
    cdef int kept = ship.places_taken() - wanted
    while ship.square != NOWHERE:
        for passenger in list(ship.cargo) if campaign.side.chart.borders(ship.square, DRY) else ():
            if not campaign.commands(passenger):
                continue
            if course := best_attack(campaign, passenger):
                yield move_of(passenger, course)
            elif ship.places_taken() > kept and at_the_beach(campaign, ship):
                campaign.explain(passenger, campaign.land.heading(passenger.square))
                while course := next_move(
                    campaign, passenger, campaign.land, campaign.weights.beach_width
                ):
                    yield move_of(passenger, course)
        if wanted and not ship.cargo and campaign.doctrine.masterly:
            return
        if not (course := steer(campaign, ship)):
            return
        yield move_of(ship, course)


cdef bint at_the_beach(Campaign campaign, Unit ship) noexcept:
    cdef int walk = campaign.land.distance(campaign.land.best_neighbour(ship.square))
    return (
        walk < FAR
        and MARCH * walk <= campaign.sea.distance(ship.square) + campaign.weights.eagerness
    )


cdef Course steer(Campaign campaign, Unit ship) except -1:
    cdef Paths sea = campaign.sea
    cdef int direction
    if ship.square == NOWHERE or ship.moves == 0:
        return NO_COURSE
    if campaign.weights.port_peril and campaign.known.danger(ship.square):
        return evade(campaign, ship)
    if sea.goal(ship.square) == ship.square:
        return NO_COURSE
    for direction in range(8):
        if campaign.known.danger(ship.square + ship.moves * sea.board.offset[direction]):
            return evade(campaign, ship)
    if campaign.known.danger(ship.square):
        return evade(campaign, ship)
    return downhill(ship, sea, 0, ship.moves)


cdef Course evade(Campaign campaign, Unit ship) except -1:
    """The first step toward the best square on which to end the turn, or none to stay."""
    cdef Side side = campaign.side
    cdef int direction, onward, near, far, score, chosen = -1
    cdef int best = prospect(campaign, ship.square)
    for direction in range(8):
        near = ship.square + side.board.offset[direction]
        if judge(side, ship, near, 1, None) != ENTER:
            continue
        score = prospect(campaign, near)
        for onward in range(8 if ship.moves > 1 else 0):
            far = near + side.board.offset[onward]
            if prospect(campaign, far) < score and judge(side, ship, far, 1, None) == ENTER:
                score = prospect(campaign, far)
        if score < best:
            best, chosen = score, direction
    return NO_COURSE if chosen < 0 else one_step(chosen)


cdef int prospect(Campaign campaign, int square) noexcept:
    return 4 * campaign.sea.distance(square) + campaign.known.danger(square)
