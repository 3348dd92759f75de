"""Whether an order to move or retreat could succeed, whatever the other orders are.

The checks also complete an order: they fill in the kinds and coasts that it may leave out.
"""

cdef str NO_CONVOYS = "the 1958 rules have no convoys: an army boards a fleet"
cdef str NO_BOARDING = "only under the 1958 rules does an army board a fleet"


cdef list assign(Position position, list orders):
    """Each unit's legal order, or None. Orders to land belong to no unit, and are left out."""
    cdef list given = [None] * position.count
    cdef bint taken[MAX_UNITS]
    cdef Order order, earlier
    cdef int unit
    memset(taken, 0, sizeof(taken))
    for order in orders:
        if order.fault is not None or not vet(position, order) or order.verb == LAND:
            continue
        unit = position.find(order.power, order.kind, order.at, is_retreat(position), taken)
        if not taken[unit]:
            taken[unit], given[unit] = True, order
            continue
        earlier = given[unit]
        forbid(order, "the unit has another order")
        if earlier is not None and earlier.text() != order.text() and is_alone(position, unit):
            forbid(earlier, order.reason)  # nobody can tell which was meant
            given[unit] = None
    for unit in range(position.count):
        if given[unit] is None and (position.units[unit].exits != 0) == is_retreat(position):
            given[unit] = order = new_order(
                position.board,
                position.units[unit].power,
                DISBAND if is_retreat(position) else HOLD,
                position.units[unit].kind,
                position.units[unit].site,
            )
            order.implied = True
            orders.append(order)
    return given


cdef bint is_alone(Position position, int unit) noexcept:
    cdef Unit* own = &position.units[unit]
    cdef Unit* other
    cdef int i
    for i in range(position.count):
        other = &position.units[i]
        if i != unit and other.site == own.site and other.power == own.power:
            if afloat(other.kind) == afloat(own.kind):
                return False
    return True


cdef bint vet(Position position, Order order) except -1:
    if is_retreat(position):
        if order.verb == MOVE and not (order.via or order.aboard):
            order.verb = RETREAT
        if order.verb not in (RETREAT, DISBAND):
            return order.refuse("wrong-phase", "in a retreat phase a unit retreats or disbands")
    else:
        if order.verb == LETTER_B and position.prototype:
            order.verb = BOARD
        if order.verb > LAND:
            return order.refuse("wrong-phase", "this is a movement phase")
    if not position.prototype and (order.verb in (BOARD, LAND) or order.aboard):
        return forbid(order, NO_BOARDING)
    if position.prototype and (order.verb == CONVOY or order.via):
        return forbid(order, NO_CONVOYS)
    if order.verb == LAND:
        return vet_landing(position, order)
    if order.kind == UNSAID and not choose_kind(position, order):
        return False
    cdef int unit = identify(position, order)
    if unit == NO_UNIT:
        return False
    if order.verb == MOVE:
        return vet_move(position, order)
    if order.verb == SUPPORT:
        return vet_support(position, order)
    if order.verb == CONVOY:
        return vet_convoy(position, order)
    if order.verb == BOARD:
        return vet_boarding(position, order)
    if order.verb == RETREAT:
        return vet_retreat(position, order, unit)
    return True


cdef bint choose_kind(Position position, Order order) except -1:
    """Where an army and a fleet share a province, the order is for the one that can obey it."""
    cdef bint dislodged = is_retreat(position)
    cdef int army = position.find(order.power, ARMY, order.at, dislodged, NULL)
    cdef int fleet = position.find(order.power, FLEET, order.at, dislodged, NULL)
    if army == NO_UNIT or position.units[army].kind != ARMY or position.units[fleet].kind == ARMY:
        return True
    cdef Order by_land = order.copy(), by_sea = order.copy()
    by_land.kind, by_sea.kind = ARMY, FLEET
    order.kind = FLEET if vet(position, by_sea) else ARMY
    if order.kind == FLEET and vet(position, by_land):
        order.kind = UNSAID
        return forbid(order, "an army and a fleet are there: say which with A or F")
    return True


cdef int identify(Position position, Order order) except -2:
    cdef Board board = position.board
    cdef int province = board.province[order.at]
    cdef int unit = position.find(order.power, order.kind, order.at, is_retreat(position), NULL)
    if unit == NO_UNIT:
        order.refuse(
            "unknown-unit",
            f"{board.powers[order.power].title()} has no "
            f"{'dislodged ' if is_retreat(position) else ''}unit in {board.names[province]}",
        )
        return NO_UNIT
    cdef int kind = position.units[unit].kind
    if order.kind == ARMY and kind == LADEN:
        forbid(order, "the army is aboard a fleet: order the A/F, or land the army")
        return NO_UNIT
    if order.kind != UNSAID and afloat(order.kind) != afloat(kind):
        order.mistaken = True  # which the standard rules overlook (DATC 4.C.2)
        if position.prototype:
            order.refuse("unknown-unit", f"the unit there is {position.label(unit)}")
            return NO_UNIT
    # A/F also names the fleet that an army is about to board.
    if not (order.kind == LADEN and kind == FLEET and has(position, order.power, ARMY, province)):
        order.kind = kind
    order.at = position.units[unit].site
    return unit


cdef bint has(Position position, int power, int kind, int province) noexcept:
    cdef int i
    for i in range(position.count):
        if position.units[i].power == power and position.units[i].kind == kind:
            if position.board.province[position.units[i].site] == province:
                return True
    return False


cdef bint vet_move(Position position, Order order) except -1:
    cdef Board board = position.board
    cdef int goal = board.province[order.to]
    if goal == board.province[order.at]:
        return forbid(order, "the unit is there already")
    if order.kind != ARMY:
        if order.via or order.aboard:
            return forbid(order, "only an army is carried by a fleet")
        return choose_coast(board, order)
    order.to = goal
    if board.sea[goal]:
        return forbid(order, "an army cannot move to a sea")
    if board.reaches[ARMY][order.at][goal] and (position.walks or not order.via):
        return True
    if not position.prototype and could_sail(position, order.at, goal, NOWHERE):
        return True
    if order.via:
        return forbid(order, "no chain of fleets could convoy it there")
    return forbid(
        order,
        f"{board.names[order.at]} does not border {board.names[goal]}"
        + ("" if position.prototype else ", and no chain of fleets could convoy it there"),
    )


cdef bint choose_coast(Board board, Order order) except -1:
    cdef int i, site, goal = board.province[order.to]
    if board.adjoins(FLEET, order.at, order.to):
        return True
    if order.to != goal or not board.reaches[FLEET][order.at][goal]:
        return forbid(
            order, f"a fleet cannot sail from {board.codes[order.at]} to {board.codes[order.to]}"
        )
    cdef list coasts = []
    for i in range(board.border_count[FLEET][order.at]):
        site = board.borders[FLEET][order.at][i]
        if board.province[site] == goal:
            coasts.append(site)
    if len(coasts) > 1:
        return forbid(order, f"name the coast: {' or '.join([board.codes[c] for c in coasts])}")
    order.to = coasts[0]
    return True


cdef int find_other(Position position, Order order) except -2:
    cdef int other = position.find(NEUTRAL, order.other_kind, order.other, False, NULL)
    if other == NO_UNIT:
        name = position.board.names[position.board.province[order.other]]
        order.refuse("unknown-unit", f"there is no unit in {name}")
    return other


cdef void name_other(Position position, Order order, int other) noexcept:
    cdef int kind = position.units[other].kind
    if order.other_kind != UNSAID and afloat(order.other_kind) != afloat(kind) and kind != LADEN:
        order.mistaken = True
    if not (position.prototype and order.other_kind == LADEN and kind == FLEET):
        order.other_kind = kind
    order.other = position.units[other].site


cdef bint vet_support(Position position, Order order) except -1:
    cdef Board board = position.board
    cdef int post = board.province[order.other]
    cdef int goal = post if order.to == NOWHERE else board.province[order.to]
    if post == board.province[order.at]:
        return forbid(order, "a unit cannot support itself, or another in its own province")
    cdef int fleet, other = find_other(position, order)
    if other == NO_UNIT:
        return False
    if not board.reaches[afloat(order.kind)][order.at][goal]:
        return forbid(order, f"it could not move to {board.names[goal]}, so cannot support there")
    if order.to != NOWHERE and not could_go(position, other, order):
        # An army that boards goes where its fleet does.
        fleet = position.find(NEUTRAL, FLEET, order.other, False, NULL)
        if not could_go(position, fleet, order):
            return forbid(order, f"{position.label(other)} cannot move to {board.codes[order.to]}")
        other = fleet
        order.other_kind = LADEN if order.other_kind == ARMY else UNSAID
    name_other(position, order, other)
    if order.other_kind == ARMY and order.to != NOWHERE:
        order.to = goal
    return True


cdef bint could_go(Position position, int unit, Order support) noexcept:
    cdef Board board = position.board
    cdef int site = position.units[unit].site, goal = board.province[support.to]
    if position.units[unit].kind != ARMY:
        if support.to != goal:
            return board.adjoins(FLEET, site, support.to)
        return board.reaches[FLEET][site][goal] > 0
    if board.reaches[ARMY][site][goal]:
        return True
    return not position.prototype and could_sail(position, site, goal, support.at)


cdef bint vet_convoy(Position position, Order order) except -1:
    cdef Board board = position.board
    if not board.convoys[order.at] or order.kind == ARMY:
        return forbid(order, "only a fleet at sea can convoy")
    cdef int other = find_other(position, order)
    if other == NO_UNIT:
        return False
    if position.units[other].kind != ARMY:
        return forbid(order, "only an army is carried by a fleet")
    name_other(position, order, other)
    order.to = board.province[order.to]
    return could_carry(position, order.at, order.other, order.to) or forbid(
        order, f"no route from {board.codes[order.other]} to {board.codes[order.to]} needs it"
    )


cdef bint vet_boarding(Position position, Order order) except -1:
    cdef Board board = position.board
    cdef Unit* unit
    cdef int i
    if order.kind != ARMY:
        return forbid(order, "it is the army that boards")
    for i in range(position.count):
        unit = &position.units[i]
        if unit.power == order.power and unit.kind == FLEET and (
            board.province[unit.site] == order.at or board.reaches[FLEET][unit.site][order.at]
        ):
            return True
    return forbid(order, "no empty fleet of its own is there, or could come")


cdef bint vet_landing(Position position, Order order) except -1:
    cdef int province = position.board.province[order.at]
    if not has(position, order.power, LADEN, province):
        name = position.board.names[province]
        return order.refuse("unknown-unit", f"no army of that power is aboard a fleet in {name}")
    order.kind, order.at = ARMY, province
    return not position.board.sea[province] or forbid(order, "an army cannot land at sea")


cdef bint vet_retreat(Position position, Order order, int unit) except -1:
    cdef Board board = position.board
    cdef list exits = position.exits(unit)
    if order.kind == ARMY:
        order.to = board.province[order.to]
    code = board.codes[order.to]
    cdef list meant = [place for place in exits if code in (place, place.partition("/")[0])]
    if len(meant) != 1:
        return forbid(order, f"it can retreat only to {' or '.join(exits)}")
    order.to = board.site(meant[0])
    return True
