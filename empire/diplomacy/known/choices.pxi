"""Every order open to a power's units. This only proposes; `legality` decides."""


cdef list unit_choices(Position position, int power):
    cdef list proposals = []
    cdef Unit* unit
    cdef Order order
    cdef int i
    for i in range(position.count):
        unit = &position.units[i]
        if unit.power != power or (unit.exits != 0) != is_retreat(position):
            continue
        propose_moves(position, unit, proposals)
        if not is_retreat(position):
            propose_help(position, unit, proposals)
    return [order for order in proposals if vet(position, order)]


cdef Order propose(Position position, Unit* unit, int verb, int to, list proposals):
    cdef Order order = new_order(position.board, unit.power, verb, unit.kind, unit.site)
    order.to = to
    proposals.append(order)
    return order


cdef propose_moves(Position position, Unit* unit, list proposals):
    cdef Board board = position.board
    cdef bint shores[MAX_SITES]
    cdef int i, site, fleet, way = afloat(unit.kind)
    propose(position, unit, DISBAND if unit.exits else HOLD, NOWHERE, proposals)
    for i in range(board.border_count[way][unit.site]):
        site = board.borders[way][unit.site][i]
        propose(position, unit, RETREAT if unit.exits else MOVE, site, proposals)
        fleet = position.find(unit.power, FLEET, site, False, NULL)
        if position.prototype and fleet != NO_UNIT and position.units[fleet].kind == FLEET:
            propose(position, unit, MOVE, site, proposals).aboard = True
    if position.prototype:
        propose(position, unit, LAND if unit.kind == LADEN else BOARD, NOWHERE, proposals)
    elif unit.kind == ARMY:
        find_shores(position, unit.site, shores)
        for site in range(board.provinces):
            if shores[site]:
                propose(position, unit, MOVE, site, proposals).via = True


cdef propose_help(Position position, Unit* unit, list proposals):
    cdef Board board = position.board
    cdef unsigned char* near = board.reaches[afloat(unit.kind)][unit.site]
    cdef bint shores[MAX_SITES]
    cdef bint sails
    cdef Unit* other
    cdef int i, goal
    cdef Order order
    cdef list helps
    for i in range(position.count):
        other = &position.units[i]
        helps = []
        if near[board.province[other.site]]:
            propose(position, unit, SUPPORT, NOWHERE, helps)
        sails = other.kind == ARMY and not position.prototype
        if sails:
            find_shores(position, other.site, shores)
        for goal in range(board.provinces):
            if near[goal]:
                if board.reaches[afloat(other.kind)][other.site][goal] or sails and shores[goal]:
                    propose(position, unit, SUPPORT, goal, helps)
            if sails and shores[goal] and board.convoys[unit.site]:
                propose(position, unit, CONVOY, goal, helps)
        for order in helps:
            order.other_kind, order.other = other.kind, other.site
        proposals += helps
