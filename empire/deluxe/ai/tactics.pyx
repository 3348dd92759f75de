"""One unit's next step: whether to fight, and how to follow a field."""

from ..board cimport CITY
from ..odds cimport Bout, chance, foresee
from ..passage cimport ASSAULT, ATTACK, Passage, judge_now
from ..pieces cimport AIRBASE, LAND, Piece, TRANSPORT
from ..routes cimport downhill
from ..side cimport Contact, NOWHERE, Town

from ...ruleset import Step
from ..board import DIRECTIONS

# Worth is in turns of production, and chances are in thousandths.
cdef enum:
    CERTAIN = 1000
    CITY_WORTH = 100
    LIKELY_CARGO = 18
    THREAT_RANGE = 3
    THREAT_WORTH = 12  # extra for troops that near one of our cities

cdef dict chances = {}


cdef int win_chance(Bout bout) except -1:
    key = (bout.attack, bout.defence, bout.attacker_hits, bout.attacker_shot,
           bout.defender_hits, bout.defender_shot)
    if key not in chances:
        wins, cases = chance(bout)
        chances[key] = CERTAIN * wins // cases
    return chances[key]


cdef int worth(Piece piece) noexcept:
    if piece is AIRBASE:
        return 12
    return piece.first + (LIKELY_CARGO if piece is TRANSPORT else 0)


cdef bint near_our_city(Side side, int square) except -1:
    cdef int across, down, near
    for down in range(-THREAT_RANGE, THREAT_RANGE + 1):
        for across in range(-THREAT_RANGE, THREAT_RANGE + 1):
            near = square + down * side.board.stride + across
            if side.chart.at(near) == CITY and (<Town?>side.towns[near]).owner == side.seat:
                return True
    return False


cdef int gain(Side side, Unit unit, int square) except? -1:
    """What an attack on a known city or contact is expected to win, less what it risks."""
    cdef int prize = CITY_WORTH, won = win_chance(foresee(side, unit, square))
    cdef Contact enemy = side.contacts.get(square)
    if enemy is not None:
        prize = worth(enemy.piece)
        if enemy.piece.troop and near_our_city(side, square):
            prize += THREAT_WORTH
        if enemy.piece.domain == LAND and unit.piece.troop:
            prize += worth(unit.piece)  # to decline is only to be attacked at the same odds
    return won * prize - (CERTAIN - won) * worth(unit.piece)


cdef list best_attack(Side side, Unit unit):
    cdef int direction, square, expected, best = 0, chosen = -1
    cdef Passage passage
    if unit.piece is TRANSPORT:
        return None
    for direction in range(8):
        square = unit.square + side.board.offset[direction]
        if side.chart.at(square) != CITY and not (side.contacts and square in side.contacts):
            continue
        passage = judge_now(side, unit, square)
        if passage == ATTACK or passage == ASSAULT:
            expected = gain(side, unit, square)
            if expected > best:
                best, chosen = expected, direction
    return None if chosen < 0 else [DIRECTIONS[chosen]]


cdef list next_move(Side side, Unit unit, Field field, int slack):
    """An attack worth making, else a step along the field, else None."""
    if unit.square == NOWHERE or unit.moves == 0:
        return None
    directions = best_attack(side, unit)
    if directions is None and field.goal(unit.square) != unit.square:
        directions = downhill(side, unit, field, slack)
    return directions


cdef move(Unit unit, list directions):
    return Step("move", {"unit": unit.id, "steps": directions})


cdef int heading_for(Unit unit, Field field) noexcept:
    cdef int goal = field.goal(unit.square)
    return goal if goal != NOWHERE else field.goal(field.best_neighbour(unit.square))


cdef list nearest_first(list units, Field field):
    """The units that still exist, in the order in which none waits behind another."""
    cdef Unit unit
    cdef int index
    cdef list ranks = [
        <long long>field.distance(unit.square) << 32 | index
        for index, unit in enumerate(units) if unit.square != NOWHERE
    ]
    ranks.sort()
    return [units[rank & 0xFFFFFFFF] for rank in ranks]
