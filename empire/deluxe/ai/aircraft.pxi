# Aircraft: scouting and striking, never further from a base than their fuel will bring them.

cdef enum:
    STRETCH = 3  # steps in one order, after which it looks round for something to strike
    UNSAFE_BASE = 2  # fuel kept in hand, in case a threatened city falls before it is back


def fly(Campaign campaign not None):
    cdef Side side = campaign.side
    cdef Unit unit
    cdef Course course
    cdef Paths home = campaign.land, sortie = campaign.sea
    if campaign.weights.air_pull:
        yield from sweep(campaign)
        return
    for piece in (FIGHTER, BOMBER):
        wing = campaign.pieces(piece)
        if not wing:
            continue
        find_bases(campaign, home, wing[0])
        plan_sorties(campaign, home, sortie, wing)
        for unit in wing:
            campaign.explain(unit, sortie.goal(unit.square))
            while unit.square != NOWHERE and unit.moves:
                keep_ahead(home, unit)
                course = strike(campaign, unit, home) or scout(campaign, unit, home, sortie)
                if not course and side.aloft(unit):
                    campaign.explain(unit, home.goal(unit.square), "refuel")
                    course = downhill(unit, home, 1, STRETCH)
                if not course:
                    break
                yield move_of(unit, course)


cdef find_bases(Campaign campaign, Paths home, Unit aircraft):
    home.clear(footing(FIGHTER))
    for square in homes(campaign.side, aircraft):
        home.aim(square, UNSAFE_BASE if campaign.known.danger(square) else 0)
    home.spread(sortie_radius(aircraft.piece) + 1)


cdef int sortie_radius(Piece piece) except? -1:
    return (piece.fuel - RESERVE) // 2


cdef keep_ahead(Paths home, Unit aircraft):
    """Spread the way home only as far as the aircraft's next move will look."""
    cdef int needed = home.distance(aircraft.square) + STRETCH + 1
    home.spread(min(needed, aircraft.piece.fuel + UNSAFE_BASE))


cdef plan_sorties(Campaign campaign, Paths home, Paths sortie, list wing):
    cdef Side side = campaign.side
    cdef Contact contact
    cdef Town town
    cdef Unit aircraft = wing[0]
    cdef int square, cost, most, radius = sortie_radius(aircraft.piece)
    cdef list targets = [contact.square for contact in side.sightings()]
    if aircraft.piece is BOMBER:
        targets += [
            town.square for town in side.towns.values() if town.owner not in (side.seat, NEUTRAL)
        ]
    sortie.clear(footing(FIGHTER))
    for square in targets:
        if home.reach(square) <= radius and gain(campaign, aircraft, square) > 0:
            sortie.aim(square)
    cdef Squares squares, fleets = no_squares(side.board)
    for square in campaign.known.fleets:
        fleets.add(square)
    for squares, cost, most in (
        (campaign.survey.land_frontier, campaign.weights.air_land_cost,
         campaign.weights.air_dullness),
        (campaign.survey.sea_frontier, campaign.weights.air_sea_cost,
         campaign.weights.air_dullness),
        (campaign.beats(DRY | 1 << WATER), campaign.weights.air_beat_cost, 0),
        (fleets, campaign.weights.air_fleet_cost, 0),
    ):
        for square in squares.items[:squares.count]:
            if home.distance(square) <= radius:
                sortie.aim(
                    square, cost + campaign.dullness(square, campaign.weights.air_lookout, most)
                )
    for aircraft in wing:
        sortie.seek(aircraft.square)
    sortie.spread()


cdef Course strike(Campaign campaign, Unit unit, Paths home) except -1:
    # A win takes it one square further, and costs a step's fuel. A bombing ends its turn.
    if home.distance(unit.square) + (unit.moves + 1 if unit.piece is BOMBER else 2) <= unit.fuel:
        return best_attack(campaign, unit)
    return NO_COURSE


cdef Course scout(Campaign campaign, Unit unit, Paths home, Paths sortie) except -1:
    """Safe steps that show the most, or that lead nearest to something worth seeing."""
    cdef Side side = campaign.side
    cdef int step, direction, near, score, best = 0, chosen, square = unit.square
    cdef Passage passage
    cdef Course course = NO_COURSE
    for step in range(min(STRETCH, unit.moves)):
        chosen = -1
        for direction in range(8):
            near = square + side.board.offset[direction]
            if home.distance(near) + RESERVE >= unit.fuel - step:
                continue
            score = -sortie.distance(near)
            if side.chart.at(near + unit.piece.sight * side.board.offset[direction]) == UNEXPLORED:
                score += unexplored_around(side, near, unit.piece.sight)
            if step >= unit.moves - 2 or side.chart.at(near) == CITY:  # it may end its turn there
                score -= campaign.weights.wariness * campaign.known.danger(near)
            if chosen < 0 or score > best:
                passage = judge(side, unit, near, 1, None)
                if passage == ENTER or passage == TOUCH_DOWN:
                    best, chosen = score, direction
        if chosen < 0:
            break
        course = joined(course, one_step(chosen))
        square += side.board.offset[chosen]
        if side.unit_at(square) is not None or side.chart.at(square) in (CITY, UNEXPLORED):
            break
        if sortie.distance(square) <= 1 or unexplored_around(side, square, unit.piece.sight):
            break
    return course


cdef int unexplored_around(Side side, int square, int radius) noexcept:
    cdef Chart chart = side.chart
    cdef int across, down, count = 0, stride = side.board.stride
    for down in range(-radius, radius + 1):
        for across in range(-radius, radius + 1):
            count += chart.at(square + down * stride + across) == UNEXPLORED
    return count
