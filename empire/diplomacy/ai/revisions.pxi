"""The master's changes to a plan, besides the `Ideas` that every level has."""


cdef int borrow(Ideas ideas, Task* source) except -1:
    """Take from another plan the orders of one unit and of those near it."""
    cdef Board board = ideas.position.board
    cdef int unit, middle = ideas.province_of(ideas.own[ideas.dice.below(ideas.count)])
    cdef int radius = 1 + ideas.dice.below(4)
    for unit in ideas.own[:ideas.count]:
        if board.distance[middle][ideas.province_of(unit)] <= radius:
            ideas.plan[unit] = source[unit]
    return 0


cdef int call_off(Ideas ideas) except -1:
    """Drop every order toward one place, or toward none.

    Two moves that stand each other off cannot be dropped singly.
    """
    cdef int unit, goal = ideas.plan[ideas.own[ideas.dice.below(ideas.count)]].to
    for unit in ideas.own[:ideas.count]:
        if ideas.plan[unit].to == goal:
            ideas.assign(unit, HOLD, NOWHERE)
    return 0


cdef int mend(Ideas ideas) except -1:
    """Find other work for each unit whose support or convoy no longer matches an order."""
    cdef int unit
    for unit in ideas.own[:ideas.count]:
        if ideas.plan[unit].other != NOWHERE and not is_matched(ideas, &ideas.plan[unit]):
            ideas.assign(unit, HOLD, NOWHERE)
            ideas.assist(unit)
    return 0


cdef bint is_matched(Ideas ideas, Task* help) noexcept:
    cdef Task* task
    cdef int unit
    for unit in ideas.own[:ideas.count]:
        task = &ideas.plan[unit]
        if ideas.position.units[unit].site == help.other and help.to == (
            ideas.position.board.province[task.to] if task.verb == MOVE else NOWHERE
        ):
            return True
    return False


cdef int care(Ideas ideas, Task* plan) noexcept:
    """Between plans that do equally well in every guess, supports beat holds, and holds moves."""
    cdef int unit, total = 0
    for unit in ideas.own[:ideas.count]:
        total += 2 * (plan[unit].verb == SUPPORT) + (plan[unit].verb == HOLD)
    return total
