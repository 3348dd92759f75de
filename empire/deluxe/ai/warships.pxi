# Warships: hunting, bombarding, escorting, blockading, charting the sea, and going for repair.

cdef enum:
    PREY_NEED = 2

    # How much further than prey in sight each kind of station seems, in steps.
    SHIP_FLEET_COST = 2
    SHIP_FRONTIER_COST = 8
    ESCORT_COST = 12
    BLOCKADE_COST = 13
    SHIP_BEAT_COST = 35
    SHIP_DULLNESS = 22
    SHIP_BLOCK = 10
    SHIP_LOOKOUT = 9


def cruise(Campaign campaign not None):
    cdef Side side = campaign.side
    cdef Piece piece
    cdef Unit ship
    cdef Paths paths = campaign.sea
    cdef Course course
    cdef list unfit = [], fit
    cdef dict stations = None
    for piece in PIECES:
        if piece.domain != SEA or piece is TRANSPORT:
            continue
        fit = []
        for ship in campaign.pieces(piece):
            mending = ship.hits < piece.hits and side.in_city(ship)
            (unfit if mending or ship.allowance() < piece.move else fit).append(ship)
        if fit:
            stations = stations or list_stations(campaign)
            yield from share_out(campaign, stations | list_prey(campaign, fit[0]), piece, fit, [])
    if unfit:
        paths.clear(footing(DESTROYER))
        campaign.aim_at_cities(paths, 0, True)
        for ship in unfit:
            paths.seek(ship.square)
        paths.spread()
        for ship in nearest_first(unfit, paths):
            while course := next_move(campaign, ship, paths, 0):
                yield move_of(ship, course)


cdef dict list_stations(Campaign campaign):
    """Where a warship is useful when it has nothing to hunt."""
    cdef Side side = campaign.side
    cdef dict goals = {
        square: Goal(SHIP_BEAT_COST, 1, True) for square in campaign.beats(1 << WATER)
    }
    cdef Town town
    cdef Unit ship
    campaign.add_frontier(
        goals, campaign.survey.sea_frontier, SHIP_BLOCK, SHIP_FRONTIER_COST, SHIP_LOOKOUT,
        SHIP_DULLNESS,
    )
    if not campaign.doctrine.wary:
        return goals
    for town in side.towns.values():
        if town.owner not in (side.seat, NEUTRAL) and not town.visible:
            if side.chart.on_coast(town.square):
                goals[town.square] = Goal(BLOCKADE_COST, 1)
    for square in campaign.known.fleets:
        goals[square] = Goal(SHIP_FLEET_COST, 1)
    for ship in campaign.pieces(TRANSPORT):
        if ship.cargo and not side.in_city(ship) and campaign.known.hostility(ship.square):
            goals[ship.square] = Goal(ESCORT_COST, 1)
    return goals


cdef dict list_prey(Campaign campaign, Unit ship):
    cdef Contact contact
    cdef Piece piece = ship.piece
    cdef dict goals = {}
    for contact in campaign.side.sightings():
        if contact.piece.domain == SEA or contact.piece.domain == LAND and piece.bombards:
            if contact.piece.profile & piece.sees and gain(campaign, ship, contact.square) > 0:
                goals[contact.square] = Goal(0, PREY_NEED)
    return goals
