"""Playing a movement or a retreat phase: saying what became of each order, and moving the units."""


cdef play_movement(Position position, list orders):
    cdef list given = assign(position, orders)
    cdef Battle battle = Battle(position)
    cdef Order order
    cdef int i
    for i in range(position.count):
        order = given[i]
        battle.tasks[i] = Task(
            order.verb, order.to, order.other, order.other_kind, order.via, order.aboard,
            False, order.kind == LADEN, orders.index(order) if position.prototype else i,
        )
    cdef dict landings = assign_landings(battle, orders) if position.prototype else {}
    battle.resolve()
    for i in range(position.count):
        order = given[i]
        explain(battle, i, order)
        if order.aboard and succeeded(battle, i) and battle.actors[i].ferry == NO_UNIT:
            orders.append(walk_instead(order))
    for i, order in landings.items():
        explain_landing(battle, i, order)
    carry_out(battle, given, landings)


cdef dict assign_landings(Battle battle, list orders):
    """Each order to land, by its fleet: the first ordered of those that sail."""
    cdef Position position = battle.position
    cdef dict landings = {}
    cdef Order order
    cdef int i
    for order in orders:
        if order.verb != LAND or order.fault is not None:
            continue
        fleets = [
            (battle.tasks[i].verb != MOVE, battle.tasks[i].rank, i)
            for i in range(position.count)
            if position.units[i].kind == LADEN
            and position.board.province[position.units[i].site] == order.at
            and i not in landings
        ]
        if fleets:
            i = min(fleets)[2]
            landings[i], battle.tasks[i].lands = order, True
        else:
            forbid(order, "the unit has another order")
    return landings


# Reasons


cdef explain(Battle battle, int unit, Order order):
    cdef Actor* actor = &battle.actors[unit]
    order.convoyed, order.result = actor.convoyed, "succeeded"
    # An army that boarded at once shares its fleet's fate, whoever takes the province.
    cdef int ouster = battle.actors[actor.ferry].ousted_by if actor.embarked else actor.ousted_by
    if ouster != NO_UNIT and not actor.lands:
        order.settle("dislodged", f"by {battle.position.label(ouster)}")
    elif order.verb == MOVE and not succeeded(battle, unit):
        explain_failed_move(battle, unit, order)
    elif order.verb == BOARD and actor.ferry == NO_UNIT:
        order.settle("void", "no fleet came for it")
    elif order.verb in (SUPPORT, CONVOY) and actor.standing == REPEATED:
        order.settle("void", "only one unit of a stack may give the same support")
    elif order.verb in (SUPPORT, CONVOY) and actor.standing != COUNTS:
        other = battle.board.labels[order.other_kind][order.other]
        order.settle("void", f"{other} was ordered otherwise")
    elif order.verb == SUPPORT and not succeeded(battle, unit):
        order.settle("cut", f"by {battle.position.label(find_cutter(battle, unit))}")
    elif order.verb == CONVOY:
        explain_convoy(battle, order)
    elif order.verb == MOVE and order.kind == LADEN and actor.kind == FLEET:
        order.reason = "leaving with no army aboard"


cdef Order walk_instead(Order order):
    """An army arrived and boarded nothing. Gives the plain move that stands in for its order."""
    cdef Order plain = order.copy()
    order.settle("void", "no fleet waited there, so it made a plain move")
    plain.aboard, plain.implied, plain.result = False, True, "succeeded"
    return plain


cdef explain_failed_move(Battle battle, int unit, Order order):
    cdef Actor* actor = &battle.actors[unit]
    if not got_through(battle, unit):
        if actor.first_carrier == NO_UNIT:
            order.settle("void", "no fleet convoyed it")
        elif battle.judge_convoy(unit) == NO:
            order.settle("disrupted", "its chain of fleets was broken")
        else:
            order.settle("disrupted", "its convoy was part of a paradox")
        return
    if order.aboard and battle.falls(actor.goal, actor.power) != NO:
        order.settle("bounced", "a foreign unit took the province")
        return
    battle.obstacle, battle.attack = unit, 0  # all that is left if its own landing army barred it
    battle.judge_move(unit)  # again, now that every strength is known
    other = battle.position.label(battle.obstacle)
    if battle.attack == 0:
        order.settle("bounced", "a unit of its own power stayed there")
    elif battle.actors[battle.obstacle].post != actor.goal:
        how = "beaten to it" if succeeded(battle, battle.obstacle) else "stood off"
        order.settle("bounced", f"{how} by {other}, {battle.attack} to {battle.resistance}")
    else:
        order.settle("bounced", f"held off by {other}, {battle.attack} to {battle.resistance}")


cdef int find_cutter(Battle battle, int unit) noexcept:
    cdef int cutter = unit, i = battle.first_comer[battle.actors[unit].post]
    while i != NO_UNIT:
        if battle.actors[i].power != battle.actors[unit].power and got_through(battle, i):
            if battle.cuts(i):
                return i
            cutter = i
        i = battle.actors[i].next_comer
    return cutter


cdef explain_convoy(Battle battle, Order order):
    cdef int army = battle.first_here[order.other]
    if not battle.actors[army].convoyed:
        order.settle("void", "the army went by land")
    elif not got_through(battle, army):
        order.settle("disrupted", "the army did not get through")


cdef explain_landing(Battle battle, int fleet, Order order):
    cdef Actor* actor = &battle.actors[fleet]
    if actor.ousted_by != NO_UNIT:
        order.settle("dislodged", f"by {battle.position.label(actor.ousted_by)}")
    elif actor.lands:
        order.result = "succeeded"
    elif not actor.moves:
        order.settle("void", "its fleet was not ordered away")
    elif succeeded(battle, fleet):
        order.settle("void", "another army was ashore")
    else:
        order.settle("bounced", "its fleet did not get away")


# Consequences


cdef carry_out(Battle battle, list given, dict landings):
    cdef Position position = battle.position
    cdef Actor* actor
    cdef int i, army
    cdef dict ousted = {}  # the order of each dislodged unit
    for i in range(battle.count):
        actor = &battle.actors[i]
        position.units[i].site = actor.end
        if actor.ferry != NO_UNIT:
            position.units[actor.ferry].kind = LADEN
        elif actor.lands:
            position.units[i].kind = FLEET
            army = position.add(actor.power, ARMY, actor.post)
            if actor.ousted_by != NO_UNIT:
                ousted[army] = landings[i]
        elif actor.ousted_by != NO_UNIT:
            ousted[i] = given[i]

    cdef bint gone[MAX_UNITS]
    cdef Order order
    for i in range(position.count):
        gone[i] = i < battle.count and battle.actors[i].ferry != NO_UNIT
        position.units[i].exits = -(gone[i] or i in ousted)  # off the board while exits are sought
    exits = {i: find_exits(battle, &position.units[i]) for i in ousted}
    for i, order in ousted.items():
        position.units[i].exits = exits[i]
        if not exits[i]:
            gone[i] = order.destroyed = True
            order.reason += ", and destroyed for want of a retreat"
    for i in reversed(range(position.count)):
        if gone[i]:
            position.remove(i)


cdef int find_exits(Battle battle, Unit* unit) noexcept:
    cdef Board board = battle.board
    cdef int i, site, exits = 0, way = afloat(unit.kind)
    for i in range(board.border_count[way][unit.site]):
        site = board.borders[way][unit.site][i]
        if (
            battle.position.has_room(unit.power, unit.kind, site)
            and not attacked_from(battle, board.province[unit.site], board.province[site])
            and not left_by_standoff(battle, board.province[site])
        ):
            exits |= 1 << i
    return exits


cdef bint attacked_from(Battle battle, int province, int origin) noexcept:
    cdef int i = battle.first_comer[province]
    while i != NO_UNIT:
        if succeeded(battle, i) and battle.actors[i].post == origin:
            if not battle.actors[i].convoyed:
                return True
        i = battle.actors[i].next_comer
    return False


cdef bint left_by_standoff(Battle battle, int province) noexcept:
    cdef int i = battle.first_comer[province]
    while i != NO_UNIT and battle.bars(i) == NO:
        i = battle.actors[i].next_comer
    return i != NO_UNIT and battle.position.occupant(province) == NO_UNIT


cdef play_retreats(Position position, list orders):
    cdef list given = assign(position, orders)
    cdef list retreats = [each for each in given if each and (<Order>each).verb == RETREAT]
    cdef Order order, rival
    cdef int i
    for i in reversed(range(position.count)):
        order = given[i]
        if order is None:
            continue
        order.result = "succeeded"
        for rival in retreats:
            if order.verb == RETREAT and collide(position, order, rival):
                other = position.board.labels[rival.kind][rival.at]
                order.settle("bounced", f"{other} retreated there too, so it is disbanded")
                order.destroyed = True
        if order.verb == RETREAT and not order.destroyed:
            position.units[i].site, position.units[i].exits = order.to, 0
        else:
            position.remove(i)


cdef bint collide(Position position, Order order, Order rival) noexcept:
    if order is rival or position.board.province[order.to] != position.board.province[rival.to]:
        return False
    return not (
        order.power == rival.power
        and order.to == rival.to
        and afloat(order.kind) == afloat(rival.kind)
        and position.stacks(order.power, order.kind, order.to)
    )
