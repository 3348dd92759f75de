"""The calendar: playing one phase, passing centres, and winning."""


cpdef list adjudicate(Position position, list orders):
    """Play the phase, and go on to the next in the calendar, even if it has nothing to decide.

    Gives each order with its result, and those that the rules imply for units that had none.
    """
    cdef Order order
    if position is None or position.phase > LAST_PHASE:
        raise ValueError("there is no phase to play")
    for order in orders:
        if order is None or order.board is not position.board:
            raise ValueError("an order is for another board")
    cdef list judged = [order if order.typed is not None else order.copy() for order in orders]
    if season(position) == WINTER:
        play_winter(position, judged)
    elif is_retreat(position):
        play_retreats(position, judged)
    else:
        play_movement(position, judged)
    if season(position) in (AUTUMN, AUTUMN_RETREATS):
        take_centers(position)
    position.phase += 1
    return judged


def outcomes(Board board not None, list judged not None, bint brief=False):
    """The results as JSON, power by power."""
    cdef list results = []
    cdef Order order
    cdef int power
    for power in range(board.power_count):
        for order in judged:
            if order.power == power:
                results.append(order.verdict() if brief else order.outcome())
    return results


cdef take_centers(Position position):
    cdef Board board = position.board
    cdef int i, province
    for i in range(position.count):
        if position.units[i].exits:
            return  # not until the retreats are done
    for i in range(position.count):
        province = board.province[position.units[i].site]
        if board.center[province]:
            position.owner[province] = position.units[i].power
    for i in range(board.power_count):
        province = position.stand_in[i]
        if province == NOWHERE:
            continue
        if position.owner[province] != i or position.capital(i) != province:  # lost, or not needed
            position.stand_in[i] = NOWHERE


cpdef bint has_choice(Position position, int power) except -1:
    cdef int i, centers, due
    cdef Order order
    if position is None or not 0 <= power < position.board.power_count:
        raise ValueError("the board has no such power")
    if season(position) != WINTER:
        for i in range(position.count):
            if position.units[i].power == power:
                if position.units[i].exits or not is_retreat(position):
                    return True
        return False
    centers = position.center_count(power)
    due = centers - position.unit_count(power)
    if due < 0:
        return centers > 0
    for order in winter_choices(position, power, []):
        if order.verb == BUILD:
            return True
        if order.verb == CAPITAL and (due > 0 or position.capital(power) == NOWHERE):
            return True
    return False


cdef bint is_past_last_year(Position position) noexcept:
    """A year is decided when its victory is."""
    cdef long long end = position.last_year * <long long>SEASONS + WINTER + position.prototype
    return position.last_year and position.phase >= end


cdef int score(Position position, int power) noexcept:
    return position.unit_count(power) if position.prototype else position.center_count(power)


cdef list leaders(Position position, powers):
    best = max([score(position, power) for power in powers], default=0)
    return [power for power in powers if score(position, power) == best]


cdef list victors(Position position):
    """Just after a phase: centres count once autumn's retreats are done, and units after winter."""
    if season(position) != (SPRING if position.prototype else WINTER):
        return []
    cdef list best = leaders(position, range(position.board.power_count))
    return best if score(position, best[0]) >= position.board.victory else []
