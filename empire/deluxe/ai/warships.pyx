"""Warships: hunting what they can beat, charting the sea, and going home when crippled."""

from ..board cimport WATER, footing
from ..pieces cimport DESTROYER, LAND, Piece, SEA, TRANSPORT
from ..routes cimport Field, bar_enemies
from ..side cimport Contact, Side, Unit
from .survey cimport Survey
from .tactics cimport gain, move, nearest_first, next_move

cdef enum:
    FRONTIER_COST = 8
    BEAT_COST = 30


def cruise(Survey survey not None):
    cdef Side side = survey.side
    cdef Unit ship
    cdef Field field = Field(side)
    cdef dict squadrons = {}  # by piece; None for those that need repair
    for ship in side.units.values():
        if ship.piece.domain == SEA and ship.piece is not TRANSPORT:
            mending = ship.hits < ship.piece.hits and side.in_city(ship)
            unfit = mending or ship.allowance() < ship.piece.move
            squadrons.setdefault(None if unfit else ship.piece, []).append(ship)
    for piece, ships in squadrons.items():
        field.clear()
        bar_enemies(field, side)
        if piece is None:
            survey.aim_at_cities(field, 0, True)
        else:
            aim_at_prey(survey, field, ships[0])
        field.spread(footing(DESTROYER))
        for ship in nearest_first(ships, field):
            while (directions := next_move(side, ship, field, 0)) is not None:
                yield move(ship, directions)


cdef aim_at_prey(Survey survey, Field field, Unit ship):
    cdef Contact contact
    cdef Piece piece = ship.piece
    for contact in survey.side.contacts.values():
        if contact.piece.domain == SEA or contact.piece.domain == LAND and piece.bombards:
            if contact.piece.profile & piece.sees and gain(survey.side, ship, contact.square) > 0:
                field.aim(contact.square)
    for square in survey.sea_frontier:
        field.aim(square, FRONTIER_COST)
    for square in survey.beats(1 << WATER):
        field.aim(square, BEAT_COST)
