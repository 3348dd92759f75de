"""For the look-ahead: when it is worth its time, and how well a seat stands at the end of it."""


cdef enum:
    FALLEN = 100 * SQUARE  # what it costs to be petrified, beyond all one's pieces


def sieges(Position position not None, int within):
    """Whether an army of the mover's is near a rival's capital, and a rival's near the mover's."""
    cdef Unit army
    cdef Side side
    cdef bint attacking = False, attacked = False
    for army in position.units:
        if army.kind == ARMY and position.live >> army.owner & 1:
            for side in position.sides:
                if side.seat == army.owner or not position.live >> side.seat & 1:
                    continue
                if position.board.distance(army.square, side.capital) <= within:
                    attacking |= army.owner == position.mover
                    attacked |= side.seat == position.mover
    return attacking, attacked


def appraise(Position position not None, int seat):
    """The worth of a seat's pieces, less the mean of its rivals'."""
    cdef Unit unit
    cdef Side side
    cdef list totals = [FALLEN * (position.live >> side.seat & 1) for side in position.sides]
    for unit in position.units:
        if position.live >> unit.owner & 1:
            totals[unit.owner] += worth(unit)
    return totals.pop(seat) - sum(totals) // len(totals)
