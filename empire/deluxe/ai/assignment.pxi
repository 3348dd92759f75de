# Sharing out goals among units: the nearest pairs first, until each goal has enough.

cdef enum:
    MANNED = 1         # a landmass that has free units
    WANTING = 2        # and also a goal for them


def share_out(
    Campaign campaign not None, Grid goals, Piece piece, list free, list building, int reach=FAR
):
    """Move units of one kind toward goals, and leave in `free` those that no goal wants.

    One search serves each round. A city in `building` stands for the unit that it will finish.
    With a `reach`, no unit is sent further than that, and no goal gets more than it needs.
    """
    cdef Paths paths = campaign.land
    cdef Unit unit
    cdef Goal goal
    cdef Course course
    cdef int round, square, rounds = campaign.doctrine.rounds
    cdef bint last = False, progress = True
    cdef list recruits, candidates
    for round in range(rounds):
        if last or not free:
            return
        last, progress = round == rounds - 1 or not progress, False
        if last and reach < FAR:
            return
        if not aim_at_goals(campaign, paths, goals, piece, free, last):
            continue
        paths.spread()
        recruits = soonest_last(campaign, paths, building)
        candidates = nearest_first(free, paths)
        free.clear()
        dearer = set()  # the goals whose cost has risen since the search
        for unit in candidates:
            square = paths.heading(unit.square)
            while square != NOWHERE and recruits:
                if <int>recruits[-1][0] >= paths.distance(unit.square):
                    break
                town = recruits.pop()[2]
                goal = goals.at(paths.goal((<Town?>town).square))
                if goal.wants(False):
                    goal.need -= piece.places
                    building.remove(town)
                    progress = True
            goal = goals.at(square)
            if (
                goal is None or not goal.wants(last) or dearer and goal in dearer
                or is_taken(campaign.side, piece, square)
                or paths.distance(unit.square) - goal.cost > reach
            ):
                free.append(unit)
                continue
            if goal.crowding and round < rounds - 2 and not last:
                goal.cost += goal.crowding
                dearer.add(goal)
            goal.need -= piece.places
            progress = True
            campaign.explain(unit, square)
            # Troops may step aside, since they come in crowds.
            while course := next_move(campaign, unit, paths, piece.troop):
                yield move_of(unit, course)


cdef inline int region(Campaign campaign, Piece piece, int square) except -1:
    """A square's landmass, for troops. To anything else, the whole map is one."""
    return campaign.survey.landmass(square) if piece.troop else 0


cdef inline bint is_ours(Side side, int square) except -1:
    return side.chart.at(square) == CITY and side.town_at(square).owner == side.seat


cdef inline bint is_taken(Side side, Piece piece, int square) except -1:
    """Whether a goal of troops is a city that was taken earlier in this turn."""
    return piece.troop and is_ours(side, square)


cdef bint aim_at_goals(
    Campaign campaign, Paths paths, Grid goals, Piece piece, list free, bint last
) except -1:
    """Only landmasses that have both goals and free units are searched. False if none has."""
    cdef Unit unit
    cdef Goal goal
    cdef int place, square, landmass
    cdef int grounds = footing(piece) & DRY if piece.troop else footing(piece)
    cdef bytearray states = bytearray(campaign.survey.landmasses + 1)
    cdef bint cleared = False
    for unit in free:
        states[region(campaign, piece, unit.square)] = MANNED
    for place in range(1, goals.count + 1):
        square, goal = goals.squares[place], <Goal>goals.things[place]
        landmass = region(campaign, piece, square)
        if not (states[landmass] and goal.wants(last)) or is_taken(campaign.side, piece, square):
            continue
        if among(campaign.side.chart.at(square), grounds) or not piece.troop:
            if not cleared:
                paths.clear(grounds, slow_going(piece))
                cleared = True
            paths.aim(square, goal.cost)
            states[landmass] = WANTING
    for unit in free if cleared else ():
        if states[region(campaign, piece, unit.square)] == WANTING:
            paths.seek(unit.square)
    return cleared


cdef list soonest_last(Campaign campaign, Paths paths, list building):
    """Each city that has a goal, after how far off its next unit is from there."""
    cdef Town town
    cdef int delay
    cdef list recruits = []
    for town in building:
        if paths.distance(town.square) < FAR:
            delay = campaign.side.build_time(town) - town.work + campaign.weights.recruit_delay
            recruits.append((paths.distance(town.square) + delay, town.square, town))
    recruits.sort(reverse=True)
    return recruits
