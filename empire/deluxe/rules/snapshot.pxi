# A war as bytes, and back. The digest is taken of these bytes, so their layout is a rule.
#
# What never changes (terrain, names, efficiencies, terms) is in the first event and not here.

cdef enum:
    MOST = 1 << 30  # for counters, which must have room to go on counting


cdef inline int put(Packer packer, int value) except -1:
    """As `packer.put`, but with no call for the numbers that fit two bytes, as nearly all do."""
    cdef unsigned int rest = <unsigned int>value + 1
    cdef Py_ssize_t length = packer.length
    if rest >= 1 << 14 or length + 2 > packer.room:
        return packer.put(value)
    cdef bint two = rest >= 128
    cdef unsigned char* data = packer.data + length
    packer.length = length + 1 + two
    data[0], data[1] = rest & 127 | two << 7, rest >> 7
    return 0


cdef pack_war(War war, Packer packer):
    cdef City city
    put(packer, war.mover)
    for city in war.cities.values():
        put(packer, city.owner)
    pack_glimpses(war, packer)
    put(packer, len(war.fights))
    for square in sorted(war.fights):
        put(packer, square)
        put(packer, war.fights[square])
    for side in war.sides:
        pack_chart(side, packer)
        pack_knowledge(side, packer)
        pack_forces(side, packer)


cdef unpack_war(War war, Unpacker unpacker):
    cdef City city
    cdef Side side
    cdef int seat, seats = len(war.seats)
    war.mover = unpacker.take(0, seats - 1)
    for city in war.cities.values():
        city.owner = unpacker.take(NEUTRAL, seats - 1)
    begin_afresh(war)
    for _ in range(unpacker.take(0, war.board.size)):
        square = take_square(war, unpacker)
        remember(war, square, unpacker.take(1, EVERY_PROFILE))
    for _ in range(unpacker.take(0, war.board.size)):
        square = take_square(war, unpacker)
        war.fights[square] = unpacker.take(0, MOST)
    war.sides = tuple([Side(seat, war.terms, war.board) for seat in range(seats)])
    for side in war.sides:
        side.turn = war.turn
        unpack_chart(war, side, unpacker)
        unpack_knowledge(war, side, unpacker)
        unpack_forces(war, side, unpacker)
    departed = sum([side.out << side.seat for side in war.sides])
    for side in war.sides:
        side.departed = departed
    if war.winners is None and not war.in_play(war.mover):  # the turn might never pass
        raise ValueError("the snapshot gives the move to a seat that is out")


cdef int take_square(War war, Unpacker unpacker, int least=0) except? -1:
    cdef int square = unpacker.take(least, war.board.size)
    if square != NOWHERE and not war.board.holds(square):
        raise ValueError("the snapshot holds a square off the map")
    return square


cdef Piece take_piece(Unpacker unpacker):
    return PIECES[unpacker.take(0, PIECE_COUNT - 1)]


cdef int next_zero(unsigned char* data, int start, int end) noexcept:
    cdef unsigned char* found = <unsigned char*>memchr(data + start, 0, end - start)
    return end if found == NULL else found - data


cdef int next_nonzero(unsigned char* data, int start, int end) noexcept:
    cdef uint64_t eight = 0
    while start + 8 <= end:
        memcpy(&eight, data + start, 8)
        if eight:
            break
        start += 8
    while start < end and data[start] == 0:
        start += 1
    return start


cdef pack_glimpses(War war, Packer packer):
    cdef int size = war.board.size, square = next_nonzero(war.glimpsed, 0, size)
    cdef list squares = []
    while square < size:
        squares.append(square)
        square = next_nonzero(war.glimpsed, square + 1, size)
    put(packer, len(squares))
    for square in squares:
        put(packer, square)
        put(packer, war.glimpsed[square])


cdef pack_chart(Side side, Packer packer):
    """The lengths of the runs of charted and unexplored squares, by turns. UNEXPLORED is zero."""
    cdef int end, start = 0, size = side.board.size
    cdef unsigned char* ground = side.chart.ground
    cdef bint unexplored = False
    while start < size:
        end = next_nonzero(ground, start, size) if unexplored else next_zero(ground, start, size)
        put(packer, end - start)
        start, unexplored = end, not unexplored


cdef unpack_chart(War war, Side side, Unpacker unpacker):
    cdef int run, start = 0
    cdef bint unexplored = False
    while start < war.board.size:
        run = unpacker.take(1, war.board.size - start)
        if not unexplored:
            side.chart.trace(war.chart, start, run)
        start, unexplored = start + run, not unexplored


cdef pack_knowledge(Side side, Packer packer):
    cdef Town town
    cdef Contact contact
    for town in side.towns.values():
        put(packer, town.owner)
        put(packer, 0 if town.visible else town.seen)
        if town.owner == side.seat:
            put(packer, town.building.index)
            put(packer, town.work)
            put(packer, town.repeating)
            put(packer, town.rally)
            put(packer, town.first_order << 1 | town.delegated)
    put(packer, len(side.contacts))
    for contact in side.sightings():
        put(packer, contact.piece.index)
        put(packer, contact.owner)
        put(packer, contact.square)
        put(packer, contact.hits)
        put(packer, 0 if contact.visible else contact.seen)


cdef unpack_knowledge(War war, Side side, Unpacker unpacker):
    cdef City city
    cdef Town town
    cdef Contact contact
    cdef Piece piece
    cdef int owner, orders, seats = len(war.seats)
    for city in war.cities.values():
        if side.chart.at(city.square) != CITY:
            continue
        town = Town(city.square, city.name)
        side.mark(town)
        town.owner = unpacker.take(NEUTRAL, seats - 1)
        town.seen = unpacker.take(0, war.turn)
        town.visible = town.seen == 0
        if town.owner == side.seat:
            town.building = take_piece(unpacker)
            town.work = unpacker.take(0, MOST)
            town.repeating = unpacker.take(0, 1)
            town.rally = take_square(war, unpacker, NOWHERE)
            orders = unpacker.take(0, CONQUER << 1 | 1)
            town.first_order, town.delegated = <Standing>(orders >> 1), orders & 1
            if town.first_order not in (AWAKE, EXPLORE, CONQUER):
                raise ValueError("the snapshot holds an impossible order for new units")
            town.efficiency = city.efficiency
            side.cities += 1
            open_eyes(side, city.square, CITY_SIGHT, EVERY_PROFILE)
    for _ in range(unpacker.take(0, war.board.size)):
        piece = take_piece(unpacker)
        owner = unpacker.take(0, seats - 1)
        contact = new_contact(piece, owner, take_square(war, unpacker))
        contact.hits = unpacker.take(1, piece.hits)
        contact.seen = unpacker.take(0, war.turn)
        contact.visible = contact.seen == 0
        side.note(contact)


cdef pack_forces(Side side, Packer packer):
    cdef Unit unit, passenger
    cdef int index
    cdef list holders = []
    put(packer, side.out)
    for index in range(PIECE_COUNT):
        put(packer, side.numbered[index])
        put(packer, side.losses[index])
        put(packer, side.kills[index])
    put(packer, len(side.units))
    for unit in side.units.values():
        put(packer, unit.piece.index)
        put(packer, unit.number)
        put(packer, unit.square)
        put(packer, unit.hits)
        put(packer, unit.moves)
        put(packer, unit.fuel)
        put(packer, unit.skipped)
        put(packer, unit.standing)
        if unit.standing in (GOTO, PATROL, FERRY):
            put(packer, unit.goal)
        if unit.standing in (PATROL, FERRY):
            put(packer, unit.origin)
        if unit.standing == ESCORT:
            put(packer, ord(unit.ward[0]))
            put(packer, int(unit.ward[1:]))
        if unit.piece.carries:
            holders.append(unit)
    for unit in holders:
        put(packer, len(unit.cargo))
        for passenger in unit.cargo:
            put(packer, passenger.piece.index)
            put(packer, passenger.number)


cdef unpack_forces(War war, Side side, Unpacker unpacker):
    cdef Unit unit, passenger
    cdef Piece piece
    cdef int index
    side.out = unpacker.take(0, 1)
    for index in range(PIECE_COUNT):
        side.numbered[index] = unpacker.take(0, MOST)
        side.losses[index] = unpacker.take(0, MOST)
        side.kills[index] = unpacker.take(0, MOST)
    for _ in range(unpacker.take(0, MOST)):
        piece = take_piece(unpacker)
        unit = Unit(piece, side.seat, unpacker.take(1, side.numbered[piece.index]))
        unit.square = take_square(war, unpacker)
        unit.hits = unpacker.take(1, piece.hits)
        unit.moves = unpacker.take(0, piece.move)
        unit.fuel = unpacker.take(0, piece.fuel)
        unit.skipped = unpacker.take(0, 1)
        unit.standing = <Standing>unpacker.take(AWAKE, CONQUER)
        if unit.standing in (GOTO, PATROL, FERRY):
            unit.goal = take_square(war, unpacker)
        if unit.standing in (PATROL, FERRY):
            unit.origin = take_square(war, unpacker)
        if unit.standing == ESCORT:
            unit.ward = f"{chr(unpacker.take(ord('A'), ord('Z')))}{unpacker.take(1, MOST)}"
        if unit.key in side.roster:
            raise ValueError("the snapshot holds a unit twice")
        side.muster(unit)
        open_eyes(side, unit.square, piece.sight, piece.sees)
    for unit in side.units.values():
        for _ in range(unpacker.take(0, MOST) if unit.piece.carries else 0):
            piece = take_piece(unpacker)
            passenger = side.roster.get(roster_key(piece.index, unpacker.take(1, MOST)))
            stray = passenger is None or passenger.holder or passenger.square != unit.square
            if stray or not unit.piece.can_carry(piece):
                raise ValueError("the snapshot holds impossible cargo")
            embark(passenger, unit)
    for unit in side.units.values():
        if unit.holder is None and not side.in_city(unit):
            side.unit_grid.put(unit.square, unit)


cdef open_eyes(Side side, int square, int radius, int profiles):
    """Count an observer again. What it saw is in the snapshot already."""
    cdef int across, down, seen
    for down in range(-radius, radius + 1):
        for across in range(-radius, radius + 1):
            seen = square + down * side.board.stride + across
            if side.chart.at(seen) != EDGE:
                side.watch(seen, profiles, 1)
