"""The master's choice of capital: near second mines and a port, and near or far from rivals."""


cdef enum:
    OUT_OF_REACH = 15  # no walk to a mine or a port counts as longer
    DISTANT = 30       # nor one to a rival
    ELBOW_ROOM = 16
    LANDING = 3        # from a nearer port, an army can land and walk in at once


def further_cost(Position position not None, Temper temper not None, int capital):
    """What it adds to the cost from `rate_capitals`, in tenths."""
    cdef Weights* weights = &temper.weights
    cdef Board board = position.board
    cdef Route route = Route(position, position.sides[position.mover])
    cdef Side side
    cdef int square, good, first, second, total = 0, port = OUT_OF_REACH, rival = DISTANT
    if not 0 <= capital < board.size:
        raise IndexError("there is no such square")
    route.begin(POPULATION)
    route.aim(capital)
    route.spread()
    for good in range(GOOD_KINDS):
        first = second = OUT_OF_REACH
        for square in board.sites:
            if board.resource[square] == good and route.cost[square] < second:
                first, second = min(first, route.cost[square]), max(first, route.cost[square])
        if takes(ARMY, good):
            total += first * weights.first_mine_cost + second * weights.second_mine_cost
        if good == CHEMICALS:
            total += first * weights.chemicals_cost
    for square in board.seaports:
        port = min(port, route.cost[square])
    for side in position.sides:
        if side.capital != NOWHERE:
            rival = min(rival, route.cost[side.capital])
    total += rival * (weights.rival_cost if len(position.sides) == 2 else weights.crowd_cost)
    total += port * weights.port_cost + max(0, LANDING - port) * weights.landing_cost
    return total - max(0, ELBOW_ROOM - rival) * weights.elbow_relief
