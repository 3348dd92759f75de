# Sight. This is the only code that copies the truth into a seat's knowledge.

cdef enum:
    MEMORY = 3  # turns for which an enemy is remembered
    MOST_SEEN = (2 * MARGIN + 1) * (2 * MARGIN + 1)
    APART = 9   # in place of a bearing, for no neighbour at all

# The squares around an observer that are not also around its neighbour, in reading order.
ctypedef struct Outline:
    int count
    signed char[MOST_SEEN] across, down

cdef Outline[MARGIN + 1][APART + 1] OUTLINES  # by radius, and by the neighbour's `bearing`


cdef void draw_outline(Outline* outline, int radius, int bearing) noexcept:
    cdef int across, down, right = bearing % 3 - 1, below = bearing // 3 - 1
    for down in range(-radius, radius + 1):
        for across in range(-radius, radius + 1):
            if bearing == APART or abs(across - right) > radius or abs(down - below) > radius:
                outline.across[outline.count], outline.down[outline.count] = across, down
                outline.count += 1


for radius in range(MARGIN + 1):
    for bearing in range(APART + 1):
        draw_outline(&OUTLINES[radius][bearing], radius, bearing)


cdef inline Outline* outline_of(Board board, int square, int radius, int other) except NULL:
    """Thanks to the margin, every square of it may be used as an index unchecked."""
    if not board.holds(square):
        raise ValueError("nothing looks from off the map")
    cdef int below = (other > square + 1) - (other < square - 1)
    cdef int right = other - square - below * board.stride
    cdef int bearing = 3 * below + right + 4 if other != NOWHERE and -1 <= right <= 1 else APART
    return &OUTLINES[max(0, min(radius, MARGIN))][bearing]


cdef look(War war, Side side, int square, int radius, int profiles, int other=NOWHERE):
    """Start to watch the squares around one, but for those that it shares with an `other`."""
    cdef Py_ssize_t index, near, stride = war.board.stride
    cdef Outline* outline = outline_of(war.board, square, radius, other)
    cdef unsigned char* ground = war.chart.ground
    cdef uint64_t eyes = eyes_for(profiles)
    for index in range(outline.count):
        near = square + outline.down[index] * stride + outline.across[index]
        if ground[near] == EDGE:
            continue
        if war.exposed is None:
            probe(war, side, near, profiles)
        if count_eyes(side.eyes + near, side.seen + near, eyes):
            observe(war, side, near)


cdef look_away(War war, Side side, int square, int radius, int profiles, int other=NOWHERE):
    cdef Py_ssize_t index, near, stride = war.board.stride
    cdef Outline* outline = outline_of(war.board, square, radius, other)
    cdef unsigned char* ground = war.chart.ground
    cdef short* contacts = side.contact_grid.places
    cdef uint64_t eyes = eyes_for(profiles)
    cdef int glimpsed = profiles if side.seat == war.mover else 0
    for index in range(outline.count):
        near = square + outline.down[index] * stride + outline.across[index]
        if ground[near] != EDGE and count_eyes(side.eyes + near, side.seen + near, 0 - eyes):
            war.glimpsed[near] |= glimpsed
            if contacts[near] or ground[near] == CITY:
                examine(war, side, near, False)


cdef probe(War war, Side side, int square, int profiles):
    """Note if looking at a square, or stepping onto it, could show the mover anything new."""
    if war.exposed is not None or side.seat != war.mover or side.unit_grid.has(square):
        return
    cdef int hiding = EVERY_PROFILE if side.chart.at(square) == WATER else AFLOAT | ASHORE
    cdef int unknown = profiles & hiding & ~side.vision(square)
    if war.chart.at(square) != EDGE and unknown & ~war.glimpsed[square]:
        war.expose("could have shown you something new")


cdef inline int observe(War war, Side side, int square, bint quietly=False) except -1:
    """Bring a seat's knowledge of one square up to date with what it sees there now."""
    if may_be_news(war, side, square):
        examine(war, side, square, quietly)
    return 0


@cython.nonecheck(False)  # a war's sides are whole
cdef inline bint may_be_news(War war, Side side, int square) noexcept:
    """Most squares are known ground, with no enemy on them nor any memory of one."""
    cdef Py_ssize_t seat
    if not 0 <= square < side.board.size:
        return False
    if side.chart.kinds[square] & (1 << UNEXPLORED | 1 << CITY) or side.contact_grid.places[square]:
        return True
    for seat in range(PyTuple_GET_SIZE(war.sides)):
        if seat != side.seat and (<Side>PyTuple_GET_ITEM(war.sides, seat)).unit_grid.places[square]:
            return True
    return False


cdef examine(War war, Side side, int square, bint quietly):
    cdef int vision = side.vision(square)
    cdef Ground ground = war.chart.at(square)
    if ground == CITY:
        observe_city(war, side, square, vision)
        return
    if vision and side.chart.at(square) == UNEXPLORED:
        side.chart.draw(square, ground)

    cdef Contact contact = side.contact_at(square)
    if contact is None and not vision:
        return
    cdef Unit unit = occupant(war, square)
    if unit is not None and unit.owner != side.seat and vision & unit.piece.profile:
        known = contact is not None and contact.visible and contact.piece is unit.piece
        if known and contact.owner == unit.owner and contact.hits == unit.hits:
            return
        if not (quietly or known or war.reports is None):
            war.report(side.seat, {
                "kind": "sighted",
                "type": unit.piece.name,
                "owner": war.seats[unit.owner],
                "at": war.board.xy(square),
            })
        glimpse(war, side, unit)
    elif contact is None:
        return
    elif vision & contact.piece.profile or side.unit_grid.has(square):
        side.forget(square)
    elif contact.visible:
        contact.visible, contact.seen = False, war.turn


cdef observe_all(War war, int square):
    cdef Side side
    for side in war.sides:
        observe(war, side, square)


cdef observe_city(War war, Side side, int square, int vision):
    cdef Town town = side.town_at(square)
    if not vision:
        if town is not None and town.visible:
            town.visible, town.seen = False, war.turn
        return
    cdef City city = war.cities[square]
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
    cdef Contact contact = new_contact(enemy.piece, enemy.owner, enemy.square)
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
