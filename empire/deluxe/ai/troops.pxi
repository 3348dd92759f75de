# Infantry and armor ashore: marching on their goals, and gathering the rest for the ships.

cdef enum:
    FRONTIER_COST = 4
    FRONTIER_BLOCK = 5
    KEEN_FRONTIER_BLOCK = 2
    GARRISON_CITIES = 3  # with fewer, no level leaves troops in them


def march(Campaign campaign not None):
    """Send troops to the goals, and list those left over as spare."""
    list_goals(campaign, campaign.goals)
    armor, infantry = ashore(campaign, ARMOR), ashore(campaign, INFANTRY)
    recruits = recruiting(campaign, INFANTRY)
    if campaign.weights.mend_range:
        yield from mend(campaign, armor)
    if armor and campaign.weights.first_call:
        yield from share_out(
            campaign, campaign.goals, INFANTRY, infantry, recruits, campaign.weights.first_call
        )
    yield from share_out(campaign, campaign.goals, ARMOR, armor, recruiting(campaign, ARMOR))
    if campaign.doctrine.garrisons:
        leave_garrisons(campaign.side, infantry)
    yield from share_out(campaign, campaign.goals, INFANTRY, infantry, recruits)
    campaign.spare += armor + infantry


cdef list ashore(Campaign campaign, Piece piece):
    cdef Unit unit
    return [unit for unit in campaign.pieces(piece) if unit.holder is None]


cdef list recruiting(Campaign campaign, Piece piece):
    cdef Town town
    return [town for town in campaign.towns if campaign.doctrine.plans and town.building is piece]


def mend(Campaign campaign not None, list free):
    """Take from `free` the damaged armor that is near a city, where a turn makes it whole."""
    cdef Paths paths = campaign.land
    cdef Unit unit
    cdef Course course
    cdef list damaged = [unit for unit in free if unit.hits < ARMOR.hits]
    if not damaged:
        return
    paths.clear(footing(ARMOR) & DRY, slow_going(ARMOR))
    campaign.aim_at_cities(paths, 0, False)
    paths.spread(campaign.weights.mend_range + 1)
    for unit in nearest_first(damaged, paths):
        if paths.distance(unit.square) <= campaign.weights.mend_range:
            free.remove(unit)
            campaign.explain(unit, paths.goal(unit.square), "repair")
            while unit.moves and paths.distance(unit.square) and (course := downhill(unit, paths)):
                yield move_of(unit, course)


cdef leave_garrisons(Side side, list free):
    cdef Unit unit
    cdef dict garrisons = {unit.square: unit for unit in free if side.in_city(unit)}
    for unit in garrisons.values() if side.cities >= GARRISON_CITIES else ():
        free.remove(unit)


cdef list_goals(Campaign campaign, Grid goals):
    cdef Side side = campaign.side
    cdef Town town
    cdef Contact contact
    cdef Goal goal
    cdef int cost
    cdef bint keen = campaign.doctrine.curious
    campaign.add_frontier(
        goals,
        campaign.survey.land_frontier,
        KEEN_FRONTIER_BLOCK if keen else FRONTIER_BLOCK,
        campaign.weights.keen_frontier_cost if keen else FRONTIER_COST,
        1,
        campaign.weights.troop_dullness,
    )
    for contact in side.sightings():
        if contact.piece.domain == LAND:
            cost = campaign.weights.contact_cost
            if campaign.weights.stray_cost and not near_our_city(side, contact.square):
                cost += campaign.weights.stray_cost
            goals.put(contact.square, new_goal(cost, campaign.weights.contact_need))
    for town in side.towns.values():
        if town.owner == NEUTRAL:
            goal = new_goal(campaign.weights.neutral_cost * keen, campaign.weights.neutral_need)
            goal.crowding = campaign.weights.crowding
            goals.put(town.square, goal)
        elif town.owner != side.seat:
            cost = campaign.weights.enemy_cost + campaign.known.hostility(town.square)
            if campaign.doctrine.wary and not side.chart.on_coast(town.square):
                cost += campaign.weights.inland_cost
            goals.put(town.square, new_goal(cost, campaign.weights.enemy_need, True))
    if goals.count == 0:  # whoever is left is hiding
        for square in campaign.beats(DRY).listed():
            goals.put(square, new_goal(0, 1))
    for town in campaign.towns:
        if town.work >= campaign.weights.guarded_work and campaign.known.hostility(town.square):
            post_guard(side, goals, town, campaign.weights.guard_cost)


cdef post_guard(Side side, Grid goals, Town town, int cost):
    """A garrison does not defend, so the guard stands beside the city."""
    cdef int direction, square
    for direction in range(8):
        square = town.square + side.board.offset[direction]
        if among(side.chart.at(square), DRY) and side.chart.at(square) != CITY:
            if not goals.has(square):
                goals.put(square, new_goal(cost, 1))
            return


def board(Campaign campaign not None):
    """Spare troops beside a sound ship that has room step aboard before it sails."""
    cdef Side side = campaign.side
    cdef Unit unit, ship
    cdef int direction
    for unit in campaign.spare:
        for direction in range(8 if unit.square != NOWHERE and unit.moves else 0):
            ship = side.unit_at(unit.square + side.board.offset[direction])
            if ship is not None and takes(campaign, ship, unit):
                campaign.explain(unit, ship.square, "board")
                yield move_of(unit, one_step(direction))
                break
    keep_the_spare(campaign)


cdef bint takes(Campaign campaign, Unit ship, Unit unit) except -1:
    sound = ship.piece is TRANSPORT and ship.hits == TRANSPORT.hits
    return sound and campaign.commands(ship) and campaign.side.has_room(ship, unit)


cdef keep_the_spare(Campaign campaign):
    cdef Unit unit
    campaign.spare = [unit for unit in campaign.spare if unit.square != NOWHERE and not unit.holder]


def muster(Campaign campaign not None):
    """Walk spare troops aboard a transport on their shore, or to where one will be."""
    cdef Side side = campaign.side
    cdef Paths paths = campaign.land
    cdef Piece piece
    cdef Unit unit, ship
    cdef Town town
    cdef Course course
    for piece in (ARMOR, INFANTRY):
        waiting = [unit for unit in campaign.spare if unit.piece is piece and unit.moves]
        if not waiting:
            continue
        paths.clear(footing(piece) & DRY, slow_going(piece))
        campaign.aim_at_cities(paths, campaign.weights.port_cost, True)
        for ship in campaign.pieces(TRANSPORT):
            if takes(campaign, ship, waiting[0]):
                paths.aim(ship.square)
        for square, cost in campaign.berths:
            paths.aim(square, cost)
        for town in campaign.towns:
            if town.building is TRANSPORT and campaign.doctrine.plans:
                paths.aim(town.square, side.build_time(town) - town.work)
        for unit in waiting:
            paths.seek(unit.square)
        paths.spread()
        for unit in nearest_first(waiting, paths):
            campaign.explain(unit, paths.goal(unit.square), "muster")
            while unit.holder is None and (course := next_move(campaign, unit, paths, 0)):
                yield move_of(unit, course)
    keep_the_spare(campaign)
