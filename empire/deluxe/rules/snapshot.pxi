# A war as bytes, and back. The digest is taken of these bytes, so their layout is a rule.
#
# What never changes (terrain, names, efficiencies, terms) is in the first event and not here.

cdef enum:
    MOST = 1 << 30  # for counters, which must have room to go on counting


cdef pack_war(War war, Packer packer):
    cdef City city
    packer.put(war.mover)
    for city in war.cities.values():
        packer.put(city.owner)
    for tally in (war.glimpsed, war.fights):
        packer.put(len(tally))
        for square in sorted(tally):
            packer.put(square)
            packer.put(tally[square])
    for side in war.sides:
        pack_chart(side, packer)
        pack_knowledge(war, side, packer)
        pack_forces(side, packer)


cdef unpack_war(War war, Unpacker unpacker):
    cdef City city
    cdef Side side
    cdef int seat, seats = len(war.seats)
    war.mover = unpacker.take(0, seats - 1)
    for city in war.cities.values():
        city.owner = unpacker.take(NEUTRAL, seats - 1)
    for tally in (war.glimpsed, war.fights):
        tally.clear()
        for _ in range(unpacker.take(0, war.board.size)):
            square = take_square(war, unpacker)
            tally[square] = unpacker.take(0, MOST)
    war.sides = [Side(seat, war.terms, war.board) for seat in range(seats)]
    for side in war.sides:
        side.turn = war.turn
        unpack_chart(war, side, unpacker)
        unpack_knowledge(war, side, unpacker)
        unpack_forces(war, side, unpacker)
    if war.winners is None and not war.in_play(war.mover):  # the turn might never pass
        raise ValueError("the snapshot gives the move to a seat that is out")


cdef int take_square(War war, Unpacker unpacker, int least=0) except? -1:
    cdef int square = unpacker.take(least, war.board.size)
    if square != NOWHERE and not war.board.holds(square):
        raise ValueError("the snapshot holds a square off the map")
    return square


cdef Piece take_piece(Unpacker unpacker):
    return PIECES[unpacker.take(0, PIECE_COUNT - 1)]


cdef pack_chart(Side side, Packer packer):
    """The lengths of the runs of charted and unexplored squares, by turns."""
    cdef int square, start = 0
    cdef bint unexplored = False
    for square in range(side.board.size):
        if (side.chart.ground[square] == UNEXPLORED) != unexplored:
            packer.put(square - start)
            start, unexplored = square, not unexplored
    packer.put(side.board.size - start)


cdef unpack_chart(War war, Side side, Unpacker unpacker):
    cdef int square, run, start = 0
    cdef bint unexplored = False
    while start < war.board.size:
        run = unpacker.take(1, war.board.size - start)
        if not unexplored:
            for square in range(start, start + run):
                side.chart.ground[square] = war.chart.ground[square]
        start, unexplored = start + run, not unexplored


cdef pack_knowledge(War war, Side side, Packer packer):
    cdef Town town
    cdef Contact contact
    for square in war.cities:
        town = side.towns.get(square)
        if town is None:
            continue
        packer.put(town.owner)
        packer.put(0 if town.visible else town.seen)
        if town.owner == side.seat:
            packer.put(town.building.index)
            packer.put(town.work)
            packer.put(town.repeating)
            packer.put(town.rally)
            packer.put(town.delegated)
    packer.put(len(side.contacts))
    for contact in side.sightings():
        packer.put(contact.piece.index)
        packer.put(contact.owner)
        packer.put(contact.square)
        packer.put(contact.hits)
        packer.put(0 if contact.visible else contact.seen)


cdef unpack_knowledge(War war, Side side, Unpacker unpacker):
    cdef City city
    cdef Town town
    cdef Contact contact
    cdef Piece piece
    cdef int owner, seats = len(war.seats)
    for city in war.cities.values():
        if side.chart.at(city.square) != CITY:
            continue
        town = side.towns[city.square] = Town(city.square, city.name)
        town.owner = unpacker.take(NEUTRAL, seats - 1)
        town.seen = unpacker.take(0, war.turn)
        town.visible = town.seen == 0
        if town.owner == side.seat:
            town.building = take_piece(unpacker)
            town.work = unpacker.take(0, MOST)
            town.repeating = unpacker.take(0, 1)
            town.rally = take_square(war, unpacker, NOWHERE)
            town.delegated = unpacker.take(0, 1)
            town.efficiency = city.efficiency
            side.cities += 1
            open_eyes(side, city.square, CITY_SIGHT, EVERY_PROFILE)
    for _ in range(unpacker.take(0, war.board.size)):
        piece = take_piece(unpacker)
        owner = unpacker.take(0, seats - 1)
        contact = Contact(piece, owner, take_square(war, unpacker))
        contact.hits = unpacker.take(1, piece.hits)
        contact.seen = unpacker.take(0, war.turn)
        contact.visible = contact.seen == 0
        side.note(contact)


cdef pack_forces(Side side, Packer packer):
    cdef Unit unit, passenger
    cdef int index
    packer.put(side.out)
    for index in range(PIECE_COUNT):
        packer.put(side.numbered[index])
        packer.put(side.losses[index])
        packer.put(side.kills[index])
    packer.put(len(side.units))
    for unit in side.units.values():
        packer.put(unit.piece.index)
        packer.put(unit.number)
        packer.put(unit.square)
        packer.put(unit.hits)
        packer.put(unit.moves)
        packer.put(unit.fuel)
        packer.put(unit.skipped)
        packer.put(unit.standing)
        if unit.standing in (GOTO, PATROL, FERRY):
            packer.put(unit.goal)
        if unit.standing in (PATROL, FERRY):
            packer.put(unit.origin)
        if unit.standing == ESCORT:
            packer.put(ord(unit.ward[0]))
            packer.put(int(unit.ward[1:]))
    for unit in side.units.values():
        if unit.piece.carries:
            packer.put(len(unit.cargo))
            for passenger in unit.cargo:
                packer.put(passenger.piece.index)
                packer.put(passenger.number)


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
        unit.standing = <Standing>unpacker.take(AWAKE, DELEGATED)
        if unit.standing in (GOTO, PATROL, FERRY):
            unit.goal = take_square(war, unpacker)
        if unit.standing in (PATROL, FERRY):
            unit.origin = take_square(war, unpacker)
        if unit.standing == ESCORT:
            unit.ward = f"{chr(unpacker.take(ord('A'), ord('Z')))}{unpacker.take(1, MOST)}"
        muster(side, unit)
        open_eyes(side, unit.square, piece.sight, piece.sees)
    for unit in side.units.values():
        for _ in range(unpacker.take(0, MOST) if unit.piece.carries else 0):
            piece = take_piece(unpacker)
            passenger = side.units.get(f"{piece.letter}{unpacker.take(1, MOST)}")
            if passenger is None or passenger.holder or piece not in unit.piece.carries:
                raise ValueError("the snapshot holds impossible cargo")
            embark(passenger, unit)
    for unit in side.units.values():
        if unit.holder is None and not side.in_city(unit):
            side.unit_grid[unit.square] = unit


cdef open_eyes(Side side, int square, int radius, int profiles):
    """Count an observer again. What it saw is in the snapshot already."""
    cdef int across, down, seen
    for down in range(-radius, radius + 1):
        for across in range(-radius, radius + 1):
            seen = square + down * side.board.stride + across
            if side.chart.at(seen) != EDGE:
                side.watch(seen, profiles, 1)
