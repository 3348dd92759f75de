"""Matching orders with each other before a battle: who helps whom, and who boards what."""


@cython.nonecheck(False)
cdef void deploy(Battle battle) noexcept:
    cdef int i
    for i in battle.cast[:battle.cast_size]:
        vacate(battle, battle.position.units[i].site)
        if battle.tasks[i].verb == MOVE:
            vacate(battle, battle.tasks[i].to)
    for i in reversed(range(battle.cast_size)):
        enlist(battle, battle.cast[i])
    if battle.position.prototype:
        arrange_boarding(battle)
    for i in battle.cast[:battle.cast_size]:
        if battle.tasks[i].verb == SUPPORT:
            match_support(battle, i)
        elif battle.tasks[i].verb == CONVOY:
            match_convoy(battle, i)
    if battle.position.walks:
        fall_back_on_land(battle)


@cython.nonecheck(False)
cdef inline void vacate(Battle battle, int site) noexcept:
    cdef int i = battle.board.province[site]
    battle.first_here[i] = battle.first_comer[i] = battle.first_guard[i] = NO_UNIT


@cython.nonecheck(False)
cdef inline void enlist(Battle battle, int i) noexcept:
    cdef Actor* actor = &battle.actors[i]
    cdef Task* task = &battle.tasks[i]
    cdef Unit* unit = &battle.position.units[i]
    actor.power, actor.kind, actor.site = unit.power, unit.kind, unit.site
    actor.post = battle.board.province[unit.site]
    actor.goal = NOWHERE if task.to == NOWHERE else battle.board.province[task.to]
    actor.moves = task.verb == MOVE
    actor.convoyed = actor.joins = actor.embarked = actor.waits = actor.lands = False
    actor.ferry = actor.first_backer = actor.first_carrier = NO_UNIT
    actor.standing = UNMATCHED
    actor.next_here, battle.first_here[actor.post] = battle.first_here[actor.post], i
    if actor.moves:
        actor.next_comer, battle.first_comer[actor.goal] = battle.first_comer[actor.goal], i
        if battle.position.prototype:
            actor.joins = battle.position.stacks(unit.power, unit.kind, task.to)
        actor.convoyed = task.via or not battle.board.reaches[afloat(unit.kind)][unit.site][
            actor.goal
        ]


cdef void match_support(Battle battle, int i) noexcept:
    cdef Actor* actor = &battle.actors[i]
    cdef int post = battle.board.province[battle.tasks[i].other], other
    cdef int* first
    if actor.goal == NOWHERE:
        other = battle.first_here[post]
        while other != NO_UNIT and (battle.actors[other].moves or battle.actors[other].embarked):
            other = battle.actors[other].next_here
        first = &battle.first_guard[post]
    else:
        other = find_mover(battle, &battle.tasks[i])
        first = &battle.actors[max(other, 0)].first_backer
    if other == NO_UNIT:
        return
    other = first[0]
    while other != NO_UNIT:
        if battle.actors[other].post == actor.post:
            actor.standing = REPEATED
            return
        other = battle.actors[other].next_helper
    actor.standing, actor.next_helper, first[0] = COUNTS, first[0], i


cdef int find_mover(Battle battle, Task* help) noexcept:
    """The unit whose move is the one that a support or a convoy names."""
    cdef int goal = battle.board.province[help.to], best = NO_UNIT
    cdef int i = battle.first_here[battle.board.province[help.other]]
    cdef Actor* actor
    while i != NO_UNIT:
        actor = &battle.actors[i]
        if actor.moves and actor.goal == goal and help.to in (goal, battle.tasks[i].to):
            if actor.kind == help.other_kind:
                return i
            if actor.kind == LADEN or afloat(actor.kind) == afloat(help.other_kind):
                best = i
        i = actor.next_here
    return best


cdef void match_convoy(Battle battle, int i) noexcept:
    cdef int army = find_mover(battle, &battle.tasks[i])
    if army == NO_UNIT:
        return
    cdef Actor* fleet = &battle.actors[i]
    cdef Actor* passenger = &battle.actors[army]
    fleet.standing, fleet.next_helper, passenger.first_carrier = COUNTS, passenger.first_carrier, i
    # An army that could walk sails if a fleet of its own power shows that this was meant.
    if fleet.power == passenger.power and not battle.position.explicit:
        passenger.convoyed = True


cdef void fall_back_on_land(Battle battle) noexcept:
    """An army that can walk does so, unless a whole route has been ordered for it."""
    cdef Actor* actor
    cdef int i
    for i in battle.cast[:battle.cast_size]:
        battle.verdicts[i] = NO  # as if no fleet were dislodged
    for i in battle.cast[:battle.cast_size]:
        actor = &battle.actors[i]
        if actor.convoyed and battle.board.reaches[ARMY][actor.site][actor.goal]:
            actor.convoyed = battle.judge_convoy(i) == YES


# The 1958 rules


cdef void arrange_boarding(Battle battle) noexcept:
    cdef int i
    cdef Actor* actor
    for i in battle.cast[:battle.cast_size]:
        actor = &battle.actors[i]
        if battle.tasks[i].verb == BOARD:
            actor.ferry = find_ferry(battle, actor.power, actor.post, True)
            actor.embarked, actor.waits = actor.ferry != NO_UNIT, actor.ferry == NO_UNIT
            if actor.embarked:
                battle.actors[actor.ferry].kind = LADEN
    for i in battle.cast[:battle.cast_size]:
        if battle.tasks[i].aboard:
            walk_aboard(battle, i)
        if battle.tasks[i].lands and battle.actors[i].moves:
            battle.actors[i].lands = has_room_ashore(battle, i)


cdef int find_ferry(Battle battle, int power, int province, bint may_move) noexcept:
    """The empty fleet that takes the next army: one written A/F, or else the first ordered."""
    cdef int best = NO_UNIT, i = battle.first_here[province]
    cdef Task* tasks = battle.tasks
    cdef Actor* fleet
    while i != NO_UNIT:
        fleet = &battle.actors[i]
        if fleet.power == power and fleet.kind == FLEET and (may_move or not fleet.moves):
            if not is_claimed(battle, i) and (
                best == NO_UNIT
                or tasks[i].takes_army > tasks[best].takes_army
                or tasks[i].takes_army == tasks[best].takes_army
                and tasks[i].rank < tasks[best].rank
            ):
                best = i
        i = fleet.next_here
    return best


cdef bint is_claimed(Battle battle, int fleet) noexcept:
    cdef int i = battle.first_comer[battle.actors[fleet].post]
    while i != NO_UNIT and battle.actors[i].ferry != fleet:
        i = battle.actors[i].next_comer
    return i != NO_UNIT


cdef void walk_aboard(Battle battle, int army) noexcept:
    """Share out the fleets in a province among the armies that come, first ordered first."""
    cdef int power = battle.actors[army].power, goal = battle.actors[army].goal, i, first, ferry
    while (ferry := find_ferry(battle, power, goal, False)) != NO_UNIT:
        first, i = NO_UNIT, battle.first_comer[goal]
        while i != NO_UNIT:
            if battle.tasks[i].aboard and battle.actors[i].power == power:
                if battle.actors[i].ferry == NO_UNIT and (
                    first == NO_UNIT or battle.tasks[i].rank < battle.tasks[first].rank
                ):
                    first = i
            i = battle.actors[i].next_comer
        if first == NO_UNIT:
            return
        battle.actors[first].ferry = ferry


cdef bint has_room_ashore(Battle battle, int fleet) noexcept:
    cdef int post = battle.actors[fleet].post, i = battle.first_here[post]
    cdef Actor* other
    if battle.position.stacks(battle.actors[fleet].power, ARMY, post):
        return True
    while i != NO_UNIT:
        other = &battle.actors[i]
        if other.lands or other.kind == ARMY and not other.embarked:
            return False
        i = other.next_here
    return True
