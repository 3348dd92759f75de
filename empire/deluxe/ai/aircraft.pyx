"""Aircraft: scouting and striking, never further from a city than their fuel will bring them."""

from ..board cimport DRY, UNEXPLORED, WATER, footing
from ..passage cimport ENTER, Passage, TOUCH_DOWN, judge_now
from ..pieces cimport AIR, FIGHTER
from ..routes cimport FAR, Field, bar_enemies, downhill
from ..side cimport Contact, NOWHERE, Side, Unit
from .survey cimport Survey
from .tactics cimport best_attack, gain, move

from ..board import DIRECTIONS

cdef enum:
    RESERVE = 2  # fuel kept for going round whatever is in the way home
    FRONTIER_COST = 6
    BEAT_COST = 20


def fly(Survey survey not None):
    cdef Side side = survey.side
    cdef Unit unit
    cdef list aircraft = [unit for unit in side.units.values() if unit.piece.domain == AIR]
    if not aircraft:
        return
    cdef Field home = Field(side), sortie = Field(side)
    bar_enemies(home, side)
    survey.aim_at_cities(home, 0, False)
    home.spread(footing(FIGHTER))
    plan_sorties(survey, home, sortie, aircraft[0])
    for unit in aircraft:
        while unit.square != NOWHERE and unit.moves:
            directions = strike(side, unit, home) or scout(side, unit, home, sortie)
            if directions is None and side.aloft(unit):
                directions = downhill(side, unit, home, 1)
            if directions is None:
                break
            yield move(unit, directions)


cdef plan_sorties(Survey survey, Field home, Field sortie, Unit aircraft):
    cdef Contact contact
    cdef int square, radius = (aircraft.piece.fuel - RESERVE) // 2
    for contact in survey.side.contacts.values():
        square = contact.square
        if home.distance(home.best_neighbour(square)) < radius:
            if gain(survey.side, aircraft, square) > 0:
                sortie.aim(square)
    for squares, cost in (
        (survey.land_frontier, FRONTIER_COST),
        (survey.sea_frontier, FRONTIER_COST),
        (survey.beats(DRY | 1 << WATER), BEAT_COST),
    ):
        for square in squares:
            if home.distance(square) <= radius:
                sortie.aim(square, cost)
    bar_enemies(sortie, survey.side)
    sortie.spread(footing(FIGHTER))


cdef list strike(Side side, Unit unit, Field home):
    # A win takes it one square further, and costs a step's fuel.
    if home.distance(unit.square) + 2 <= unit.fuel:
        return best_attack(side, unit)
    return None


cdef list scout(Side side, Unit unit, Field home, Field sortie):
    """The safe step that shows the most, or that leads nearest to something worth seeing."""
    cdef int direction, square, score, best = -FAR, chosen = -1
    cdef Passage passage
    for direction in range(8):
        square = unit.square + side.board.offset[direction]
        passage = judge_now(side, unit, square)
        if passage != ENTER and passage != TOUCH_DOWN:
            continue
        if home.distance(square) + RESERVE < unit.fuel:
            score = unexplored_around(side, square, unit.piece.sight) - sortie.distance(square)
            if score > best:
                best, chosen = score, direction
    return None if chosen < 0 else [DIRECTIONS[chosen]]


cdef int unexplored_around(Side side, int square, int radius) noexcept:
    cdef int across, down, count = 0
    for down in range(-radius, radius + 1):
        for across in range(-radius, radius + 1):
            count += side.chart.at(square + down * side.board.stride + across) == UNEXPLORED
    return count
