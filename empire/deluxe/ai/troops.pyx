"""Infantry and armor ashore: sharing out the goals, and gathering the rest for the ships."""

from ..board cimport DRY, footing, slow_going
from ..pieces cimport ARMOR, INFANTRY, Piece, TRANSPORT
from ..routes cimport Field, bar_enemies
from ..side cimport NOWHERE, Side, Unit
from .survey cimport Goal, Survey
from .tactics cimport heading_for, move, nearest_first, next_move

cdef enum:
    ROUNDS = 4      # of sharing out; each drops the goals that have troops enough
    PORT_COST = 8   # so that a waiting ship is preferred to an empty port
    SIDESTEP = 1


def march(Survey survey not None):
    """Send the nearest troops to each goal, and list those left over as spare."""
    cdef Side side = survey.side
    cdef Field field = Field(side)
    cdef Piece piece
    cdef Unit unit
    cdef int round, goal, grounds
    cdef bint last
    for piece in (ARMOR, INFANTRY):
        grounds = footing(piece) & DRY
        free = [unit for unit in survey.pieces(piece) if unit.holder is None]
        for round in range(ROUNDS):
            last = round == ROUNDS - 1
            field.clear()
            if not free or not survey.aim_at_goals(field, grounds, last):
                continue
            bar_enemies(field, side)
            field.spread(grounds, slow_going(piece))
            candidates, free = nearest_first(free, field), []
            for unit in candidates:
                goal = heading_for(unit, field)
                if not survey.wants(goal, last):
                    free.append(unit)
                    continue
                (<Goal?>survey.goals[goal]).need -= 1
                while (directions := next_move(side, unit, field, SIDESTEP)) is not None:
                    yield move(unit, directions)
        survey.spare.extend(free)


def muster(Survey survey not None):
    """Walk spare troops aboard a transport on their shore, or else to a port."""
    cdef Side side = survey.side
    cdef Field field = Field(side)
    cdef Piece piece
    cdef Unit unit, ship
    for piece in (ARMOR, INFANTRY):
        waiting = [unit for unit in survey.spare if unit.piece is piece]
        if not waiting:
            continue
        field.clear()
        bar_enemies(field, side)
        survey.aim_at_cities(field, PORT_COST, True)
        for ship in survey.pieces(TRANSPORT):
            if side.has_room(ship, waiting[0]):
                field.aim(ship.square)
        field.spread(footing(piece) & DRY, slow_going(piece))
        for unit in nearest_first(waiting, field):
            while unit.holder is None and (directions := next_move(side, unit, field, 0)):
                yield move(unit, directions)
    survey.spare = [unit for unit in survey.spare if unit.square != NOWHERE and not unit.holder]
