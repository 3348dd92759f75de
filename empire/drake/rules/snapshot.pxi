"""A position as bytes, and back. The board is left out, since the first event holds it."""


cdef enum:
    MOST = 1 << 30  # of anything that is counted


cdef pack_position(Position position, Packer packer):
    cdef int corner
    packer.put(position.mover)
    packer.put(position.produced)
    for dice in (position.throw, position.dice):
        packer.put(len(dice))
        for die in dice:
            packer.put(die)
    for side in position.sides:
        pack_side(side, packer)
    packer.put(len(position.units))
    for unit in position.units:
        pack_unit(unit, packer)
    for corner in range(position.board.size + position.board.width):
        if position.forts[corner]:
            packer.put(corner)
            packer.put(position.forts[corner].bit_length() - 1)
    packer.put(NOWHERE)


cdef unpack_position(Position position, Unpacker unpacker):
    cdef int corner, last_seat = len(position.sides) - 1
    cdef int corners = position.board.size + position.board.width
    position.mover, position.produced = unpacker.take(0, last_seat), unpacker.take(0, 1)
    position.throw = tuple([unpacker.take(1, 6) for _ in range(unpacker.take(0, 2))])
    position.dice = [unpacker.take(1, 6) for _ in range(unpacker.take(0, len(position.throw)))]
    for side in position.sides:
        unpack_side(side, position.board.size, unpacker)
    unpack_units(position, unpacker)
    for corner in range(corners):
        position.forts[corner] = 0
    while (corner := unpacker.take(NOWHERE, corners - 1)) != NOWHERE:
        position.forts[corner] = 1 << unpacker.take(0, last_seat)
    position.tally()
    # Once a seat has thrown, the rules take it that it has a capital.
    if len(position.throw) == 1 or position.throw and position.choosing():
        raise ValueError("the snapshot holds a throw that could not be")


cdef pack_side(Side side, Packer packer):
    cdef int number
    for number in (side.capital, side.settled, side.out, side.missed, side.permits):
        packer.put(number)
    for number in side.numbered:
        packer.put(number)
    packer.put(len(side.goods))
    for key in sorted(side.goods):
        packer.put(key)
        packer.put(side.goods[key])


cdef unpack_side(Side side, int squares, Unpacker unpacker):
    side.capital = unpacker.take(NOWHERE, squares - 1)
    side.settled, side.out = unpacker.take(0, 1), unpacker.take(0, 1)
    side.missed, side.permits = unpacker.take(0, MOST), unpacker.take(0, 255)
    side.numbered = [unpacker.take(0, MOST) for _ in range(UNIT_KINDS)]
    side.goods = {}
    for _ in range(unpacker.take(0, MOST)):
        key = unpacker.take(0, squares * GOOD_KINDS - 1)
        side.goods[key] = unpacker.take(1, MOST)


cdef pack_unit(Unit unit, Packer packer):
    cdef int number
    for number in (unit.kind, unit.number, unit.owner, unit.square):
        packer.put(number)
    packer.put(0 if unit.ship is None else unit.ship.number)
    if unit.kind == AIRPLANE:
        packer.put(unit.armed)
    elif unit.kind == MERCHANT:
        for number in unit.hold:
            packer.put(number)


cdef unpack_units(Position position, Unpacker unpacker):
    cdef Unit unit
    cdef dict units = {}, aboard = {}
    for _ in range(unpacker.take(0, MOST)):
        kind, number = unpacker.take(0, UNIT_KINDS - 1), unpacker.take(1, MOST)
        unit = Unit(kind, number, unpacker.take(0, len(position.sides) - 1))
        unit.square = unpacker.take(0, position.board.size - 1)
        units[unit.owner, kind, number] = unit
        if ship := unpacker.take(0, MOST):
            aboard[unit] = (unit.owner, carrier(kind), ship)
        if unit.kind == AIRPLANE:
            unit.armed = unpacker.take(0, 1)
        elif unit.kind == MERCHANT:
            unit.hold = [unpacker.take(0, MOST) for _ in range(GOOD_KINDS)]
    for unit, key in aboard.items():
        unit.ship = units.get(key)
        if unit.ship is None or unit.ship.square != unit.square:
            raise ValueError("the snapshot holds a passenger with no ship")
    position.units = list(units.values())
