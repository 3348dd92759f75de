"""Sight. This is the only code that copies the truth into a seat's knowledge."""

from .board cimport CITY, EDGE, Ground, UNEXPLORED, WATER
from .pieces cimport AFLOAT, ASHORE, EVERY_PROFILE
from .side cimport Contact, Town
from .war cimport City

cdef enum:
    MEMORY = 3  # turns for which an enemy is remembered


cdef look(War war, Side side, int square, int radius, int profiles):
    """Start to watch the squares around one."""
    cdef int across, down, seen
    for down in range(-radius, radius + 1):
        for across in range(-radius, radius + 1):
            seen = square + down * war.board.stride + across
            if war.chart.at(seen) == EDGE:
                continue
            probe(war, side, seen, profiles)
            if side.watch(seen, profiles, 1):
                observe(war, side, seen)


cdef look_away(War war, Side side, int square, int radius, int profiles):
    cdef int across, down, seen
    for down in range(-radius, radius + 1):
        for across in range(-radius, radius + 1):
            seen = square + down * war.board.stride + across
            if war.chart.at(seen) != EDGE and side.watch(seen, profiles, -1):
                if side.seat == war.mover:
                    war.glimpsed[seen] = war.glimpsed.get(seen, 0) | profiles
                observe(war, side, seen)


cdef probe(War war, Side side, int square, int profiles):
    """Note if looking at a square, or stepping onto it, could show the mover anything new."""
    if war.exposed is not None or side.seat != war.mover or side.afield[square] is not None:
        return
    cdef int hiding = EVERY_PROFILE if side.chart.at(square) == WATER else AFLOAT | ASHORE
    cdef int unknown = profiles & hiding & ~side.vision(square)
    if unknown and unknown & ~<int>war.glimpsed.get(square, 0):
        war.expose("could have shown you something new")


cdef observe(War war, Side side, int square, bint quietly=False):
    """Bring a seat's knowledge of one square up to date with what it sees there now."""
    cdef int vision = side.vision(square)
    cdef Ground ground = war.chart.at(square)
    if ground == CITY:
        observe_city(war, side, war.cities[square], vision)
        return
    if vision and side.chart.at(square) == UNEXPLORED:
        side.chart.draw(square, ground)

    cdef Unit unit = war.occupant(square)
    cdef Contact contact = side.contacts.get(square) if side.contacts else None
    if unit is not None and unit.owner != side.seat and vision & unit.piece.profile:
        if not quietly and not (contact and contact.visible and contact.piece is unit.piece):
            war.report(side.seat, {
                "kind": "sighted",
                "type": unit.piece.name,
                "owner": war.seats[unit.owner],
                "at": war.board.xy(square),
            })
        glimpse(war, side, unit)
    elif contact is None:
        return
    elif vision & contact.piece.profile or side.afield[square] is not None:
        del side.contacts[square]
    elif contact.visible:
        contact.visible, contact.seen = False, war.turn


cdef observe_all(War war, int square):
    cdef Side side
    for side in war.sides:
        observe(war, side, square)


cdef observe_city(War war, Side side, City city, int vision):
    cdef Town town = side.towns.get(city.square)
    if not vision:
        if town is not None and town.visible:
            town.visible, town.seen = False, war.turn
        return
    kind = "discovered" if town is None else "changed-hands"
    if town is None or town.owner != city.owner:
        war.report(side.seat, {
            "kind": kind,
            "city": city.name,
            "owner": war.terms.owner_name(city.owner),
            "at": war.board.xy(city.square),
        })
    if town is None:
        town = side.towns[city.square] = Town(city.square, city.name)
        side.chart.draw(city.square, CITY)
    town.owner, town.visible, town.seen = city.owner, True, war.turn


cdef glimpse(War war, Side side, Unit enemy):
    """Record an enemy that is in sight, or that has given itself away in a fight."""
    cdef Contact contact = Contact(enemy.piece, enemy.owner, enemy.square)
    contact.hits, contact.seen = enemy.hits, war.turn
    contact.visible = side.vision(enemy.square) & enemy.piece.profile != 0
    side.contacts[enemy.square] = contact
    if side.chart.at(enemy.square) == UNEXPLORED:
        side.chart.draw(enemy.square, war.chart.at(enemy.square))


cdef fade(Side side):
    cdef Contact contact
    for contact in list(side.contacts.values()):
        if not contact.visible and contact.seen + MEMORY <= side.turn:
            del side.contacts[contact.square]
