# Warships: hunting, bombarding, escorting, blockading, charting the sea, and going for repair.

cdef enum:
    SHIP_BLOCK = 10
    BUSY_COAST = 5  # enemy cities nearby


def cruise(Campaign campaign not None):
    cdef Side side = campaign.side
    cdef Piece piece
    cdef Unit ship
    cdef Paths paths = campaign.sea
    cdef Course course
    cdef list unfit = [], fit
    cdef Grid goals, stations = None
    for piece in PIECES:
        if piece.domain != SEA or piece is TRANSPORT:
            continue
        fit = []
        for ship in campaign.pieces(piece):
            mending = ship.hits < piece.hits and side.in_city(ship)
            (unfit if mending or ship.allowance() < piece.move else fit).append(ship)
        if campaign.weights.refit_range:
            unfit += take_the_worn(campaign, fit)
        if fit:
            if stations is None or stations.count == 0:
                stations = list_stations(campaign)
            goals = with_prey(campaign, stations, fit[0])
            yield from share_out(campaign, goals, piece, fit, [])
    if unfit:
        aim_at_ports(campaign)
        for ship in unfit:
            paths.seek(ship.square)
        paths.spread()
        for ship in nearest_first(unfit, paths):
            campaign.explain(ship, paths.goal(ship.square), "repair")
            while course := next_move(campaign, ship, paths, 0):
                yield move_of(ship, course)


cdef aim_at_ports(Campaign campaign):
    campaign.sea.clear(footing(DESTROYER))
    campaign.aim_at_cities(campaign.sea, 0, True)


cdef list take_the_worn(Campaign campaign, list fit):
    """Take from `fit` the damaged ships that are near enough to a port."""
    cdef Unit ship
    cdef int reach = 3 * campaign.weights.refit_range
    cdef list worn = [ship for ship in fit if ship.hits < ship.piece.hits]
    if worn:
        aim_at_ports(campaign)
        campaign.sea.spread(reach // 2 + 1)  # a fit ship has lost under half of its hits
        worn = [
            ship for ship in worn
            if campaign.sea.distance(ship.square) <= reach - reach * ship.hits // ship.piece.hits
        ]
        fit[:] = [ship for ship in fit if ship not in worn]
    return worn


cdef Grid list_stations(Campaign campaign):
    """Where a warship is useful when it has nothing to hunt."""
    cdef Side side = campaign.side
    cdef Grid goals = Grid(side.board)
    cdef Town town
    cdef Unit ship
    cdef Squares beats = campaign.beats(1 << WATER)
    cdef int square, cost
    for square in beats.items[:beats.count]:
        cost = campaign.weights.ship_beat_cost
        if not campaign.known.hostility(square):
            cost += campaign.weights.quiet_cost
        cost += campaign.weights.fringe_cost * max(0, BUSY_COAST - campaign.known.hostility(square))
        goals.put(square, new_goal(cost, 1, True))
    campaign.add_frontier(
        goals, campaign.survey.sea_frontier, SHIP_BLOCK, campaign.weights.ship_frontier_cost,
        campaign.weights.ship_lookout,
        campaign.weights.ship_dullness,
    )
    if not campaign.doctrine.wary:
        return goals
    for town in side.towns.values():
        if town.owner not in (side.seat, NEUTRAL) and not town.visible:
            if side.chart.on_coast(town.square):
                goals.put(town.square, new_goal(campaign.weights.blockade_cost, 1))
    for square in campaign.known.fleets:
        goals.put(square, new_goal(campaign.weights.ship_fleet_cost, 1))
    for ship in campaign.pieces(TRANSPORT):
        if ship.cargo and not side.in_city(ship) and campaign.known.hostility(ship.square):
            goals.put(ship.square, new_goal(campaign.weights.escort_cost, 1))
    return goals


cdef Grid with_prey(Campaign campaign, Grid stations, Unit ship):
    """The stations, and whatever a ship of this kind would gain by attacking."""
    cdef Contact contact
    cdef Piece piece = ship.piece
    cdef Grid goals = Grid(campaign.side.board)
    cdef int place
    for place in range(1, stations.count + 1):
        goals.put(stations.squares[place], stations.things[place])
    if piece.bombards and campaign.weights.bastion_range:
        list_bastions(campaign, goals)
    for contact in campaign.side.sightings():
        if contact.piece.domain == SEA or contact.piece.domain == LAND and piece.bombards:
            if contact.piece.profile & piece.sees and gain(campaign, ship, contact.square) > 0:
                goals.put(contact.square, new_goal(0, campaign.weights.prey_need))
    return goals
