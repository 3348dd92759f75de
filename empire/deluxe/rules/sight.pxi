# Sight. This is the only code that copies the truth into a seat's knowledge.

cdef enum:
    MEMORY = 3  # turns for which an enemy is remembered
    MOST_SEEN = (2 * MARGIN + 1) * (2 * MARGIN + 1)


cdef look(War war, Side side, int square, int radius, int profiles, int other=NOWHERE):
    """Start to watch the squares around one, but for those that it shares with an `other`."""
    cdef int[MOST_SEEN] squares
    cdef int seen
    for seen in squares[:in_view(war, square, radius, other, squares)]:
        if war.exposed is None:
            probe(war, side, seen, profiles)
        if side.watch(seen, profiles, 1):
            observe(war, side, seen)


cdef look_away(War war, Side side, int square, int radius, int profiles, int other=NOWHERE):
    cdef int[MOST_SEEN] squares
    cdef int seen
    for seen in squares[:in_view(war, square, radius, other, squares)]:
        if side.watch(seen, profiles, -1):
            if side.seat == war.mover:
                war.glimpsed[seen] = war.glimpsed.get(seen, 0) | profiles
            if side.contact_at(seen) is not None or war.chart.at(seen) == CITY:
                observe(war, side, seen)


cdef int in_view(War war, int square, int radius, int other, int* squares) noexcept:
    """List the squares within a radius of one and not of its neighbour `other`; count them."""
    cdef int stride = war.board.stride, across, down, count = 0
    cdef int below = (other > square + 1) - (other < square - 1)
    cdef int right = stride if other == NOWHERE else other - square - below * stride
    radius = min(radius, MARGIN)
    for down in range(-radius, radius + 1):
        for across in range(-radius, radius + 1):
            if abs(across - right) > radius or abs(down - below) > radius:
                squares[count] = square + down * stride + across
                count += war.chart.at(squares[count]) != EDGE
    return count


cdef probe(War war, Side side, int square, int profiles):
    """Note if looking at a square, or stepping onto it, could show the mover anything new."""
    if war.exposed is not None or side.seat != war.mover or side.unit_at(square) is not None:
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

    cdef Contact contact = side.contact_at(square)
    if contact is None and not vision:
        return
    cdef Unit unit = war.occupant(square)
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
    elif vision & contact.piece.profile or side.unit_at(square) is not None:
        side.forget(square)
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
    town = side.discover(city.square, city.name)
    town.owner, town.visible, town.seen = city.owner, True, war.turn


cdef glimpse(War war, Side side, Unit enemy):
    """Record an enemy that is in sight, or that has given itself away in a fight."""
    cdef Contact contact = Contact(enemy.piece, enemy.owner, enemy.square)
    contact.hits, contact.seen = enemy.hits, war.turn
    contact.visible = side.vision(enemy.square) & enemy.piece.profile != 0
    side.note(contact)
    if side.chart.at(enemy.square) == UNEXPLORED:
        side.chart.draw(enemy.square, war.chart.at(enemy.square))


cdef fade(Side side):
    cdef Contact contact
    for contact in list(side.contacts.values()):
        if not contact.visible and contact.seen + MEMORY <= side.turn:
            side.forget(contact.square)
