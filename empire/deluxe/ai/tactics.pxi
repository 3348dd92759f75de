# One unit's next step: whether to fight, and how to follow its paths.

cdef enum:
    THREAT_RANGE = 3
    CITY_WORTH = 100
    CERTAIN = 1000  # chances are in thousandths

cdef dict chances = {}


cdef int win_chance(Bout bout) except -1:
    # Ratings, with a handicap, are far below 2**20, and hits and shots are below 2**5.
    cdef object key = (
        <long long>bout.attack << 40 | <long long>bout.defence << 20 | bout.attacker_hits << 15
        | bout.attacker_shot << 10 | bout.defender_hits << 5 | bout.defender_shot
    )
    found = chances.get(key)
    if found is None:
        wins, cases = chance(bout)
        found = chances[key] = CERTAIN * wins // cases
    return found


cdef int worth(Weights* weights, Piece piece) noexcept:
    if piece is AIRBASE:
        return 12
    return piece.first + (weights.likely_cargo if piece is TRANSPORT else 0)


cdef bint near_our_city(Side side, int square) except -1:
    cdef int across, down, near
    for down in range(-THREAT_RANGE, THREAT_RANGE + 1):
        for across in range(-THREAT_RANGE, THREAT_RANGE + 1):
            near = square + down * side.board.stride + across
            if side.chart.at(near) == CITY and side.town_at(near).owner == side.seat:
                return True
    return False


cdef int prize(Campaign campaign, Unit unit, int square, Contact enemy) except -1:
    cdef Side side = campaign.side
    cdef int value, direction
    if enemy is not None:
        value = worth(campaign.weights, enemy.piece)
        if enemy.piece.troop and near_our_city(side, square):
            value += (
                campaign.weights.threat_worth if unit.piece.troop else campaign.weights.alarm_worth
            )
        return value + (
            campaign.weights.first_blow if enemy.piece.domain == LAND and unit.piece.troop else 0
        )
    if unit.piece.troop:
        return CITY_WORTH
    for direction in range(8):
        if square + side.board.offset[direction] in campaign.known.fleets:
            return campaign.weights.docked_worth
    return campaign.weights.work_worth


cdef int expected_harm(Weights* weights, Bout bout, Piece piece, int whole) except? -1:
    """What the defender can expect to lose, by its wounds as well as by its death."""
    cdef int each = weights.wound_worth if piece.domain == SEA else piece.repeat // piece.hits
    cdef int hits = bout.defender_hits, harm = 0, wounds = (piece.hits - hits) * each
    bout.defender_hits = bout.attacker_shot
    while bout.defender_hits < hits:
        harm += win_chance(bout) * bout.attacker_shot * each
        wounds += bout.attacker_shot * each
        bout.defender_hits += bout.attacker_shot
    bout.defender_hits = hits
    return harm + win_chance(bout) * max(1, whole - wounds)


cdef int gain(Campaign campaign, Unit unit, int square) except? -1:
    """What an attack on a known city or contact is expected to win, less what it risks."""
    cdef Contact enemy = campaign.side.contact_at(square)
    cdef int won, value = prize(campaign, unit, square, enemy) * (1 + campaign.known.stalled)
    if campaign.doctrine.reckless:
        return value
    cdef Bout bout = foresee(campaign.side, unit, square)
    if enemy is None or not campaign.doctrine.wary:
        won = win_chance(bout)
        return won * value - (CERTAIN - won) * worth(campaign.weights, unit.piece)
    cdef Bout reply = Bout(
        bout.defence, bout.attack,
        bout.defender_hits, bout.defender_shot, bout.attacker_hits, bout.attacker_shot,
    )
    return (
        expected_harm(campaign.weights, bout, enemy.piece, value)
        - expected_harm(campaign.weights, reply, unit.piece, worth(campaign.weights, unit.piece))
    )


cdef Course best_attack(Campaign campaign, Unit unit) except -1:
    cdef Side side = campaign.side
    cdef Grid towns = side.town_grid, contacts = side.contact_grid
    cdef int direction, square, expected, best = 0, chosen = -1
    if unit.piece is TRANSPORT or unit.moves == 0:
        return NO_COURSE
    for direction in range(8):
        square = unit.square + side.board.offset[direction]
        if towns.has(square) or contacts.has(square):
            if is_fight(judge_now(side, unit, square)):
                expected = gain(campaign, unit, square)
                if expected > best:
                    best, chosen = expected, direction
    return NO_COURSE if chosen < 0 else one_step(chosen)


cdef Course next_move(Campaign campaign, Unit unit, Paths paths, int slack) except -1:
    """An attack worth making, else a step along the paths, else no course."""
    if unit.square == NOWHERE or unit.moves == 0:
        return NO_COURSE
    if unit.piece.bombards and campaign.weights.bastion_range:
        return man_the_guns(campaign, unit, paths)
    cdef Course course = best_attack(campaign, unit)
    if course or paths.goal(unit.square) == unit.square:
        return course
    if campaign.doctrine.masterly and unit.piece.troop and unit.holder is None:
        course = best_step(campaign, unit, paths)
    return course or downhill(unit, paths, slack)


cdef Course best_step(Campaign campaign, Unit unit, Paths paths) except -1:
    """Of the steps that bring troops nearer, the one that charts most, if any charts at all."""
    cdef Side side = campaign.side
    cdef int direction, near, score, best = 0, chosen = -1
    cdef int least = paths.via(paths.best_neighbour(unit.square))
    for direction in range(8 if least < FAR else 0):
        near = unit.square + side.board.offset[direction]
        if paths.via(near) == least and judge_now(side, unit, near) == ENTER:
            score = unexplored_around(side, near, unit.piece.sight)
            if score > best:
                best, chosen = score, direction
    return NO_COURSE if chosen < 0 else one_step(chosen)


cdef list nearest_first(list units, Paths paths):
    """The units that still exist, in the order in which none waits behind another."""
    cdef Unit unit
    cdef int index, rank, count = 0
    cdef int* ranks = <int*>PyMem_Malloc(len(units) * sizeof(int))
    if ranks == NULL:
        raise MemoryError
    try:
        for index, unit in enumerate(units):
            if unit.square != NOWHERE:
                ranks[count] = min(paths.distance(unit.square), 1023) << 20 | index
                count += 1
        sort_numbers(ranks, count)
        return [units[rank & 0xFFFFF] for rank in ranks[:count]]
    finally:
        PyMem_Free(ranks)


cdef void sort_numbers(int* numbers, int count) noexcept:
    """Shell's sort. To sort a list, each number would have to be made an object."""
    cdef int last, place, number, gap = count
    while gap > 1:
        gap = gap // 4 | 1
        for last in range(gap, count):
            place, number = last, numbers[last]
            while place >= gap and numbers[place - gap] > number:
                numbers[place] = numbers[place - gap]
                place -= gap
            numbers[place] = number
