# Giving a past to a position that has just been set out. Only what a snapshot keeps is set here,
# so the state is whole again once it has been saved and loaded.


def set_clock(War war not None, int turn, int mover, bint over):
    """A seat has moves from the start of its turn to its end, and before its first."""
    cdef Side side
    cdef Unit unit
    war.turn, war.mover = turn, mover
    if not over:
        war.winners, war.reason = None, ""
    for side in war.sides:
        side.turn = turn
        if side.seat < mover or side.seat > mover and turn > 1:
            for unit in side.units.values():
                unit.moves = 0


cdef recall_square(War war, Side side, int square):
    cdef Ground ground = war.chart.at(square)
    cdef City city
    cdef Town town
    if ground == EDGE or side.chart.at(square) != UNEXPLORED:
        return
    if ground == CITY:
        city = war.cities[square]
        town = side.discover(square, city.name)
        town.owner, town.seen = city.owner, war.turn
    else:
        side.chart.draw(square, ground)


def recall_chart(War war not None, Side side not None, list rows not None):
    cdef Chart seen = Chart(war.board, rows)
    cdef int square
    for square in range(war.board.size):
        if seen.at(square) != UNEXPLORED:
            recall_square(war, side, square)


def chart_around(War war not None, Side side not None, squares, int radius):
    cdef int x, y, across, down
    for square in squares:
        x, y = war.board.xy(square)
        for down in range(max(y - radius, 0), min(y + radius + 1, war.board.height)):
            for across in range(max(x - radius, 0), min(x + radius + 1, war.board.width)):
                recall_square(war, side, war.board.square(across, down))


def recall_cities(Side side not None, list cities not None):
    cdef Town town
    for city in cities:
        town = side.towns[city.square]
        if town.building is not None:
            town.repeating, town.rally, town.delegated = city.repeat, city.rally, city.delegated
            town.first_order = <Standing><int>STANDING_ORDERS.index(city.rally_order)
            town.work = side.build_time(town) - city.turns_left
        elif not town.visible:
            town.owner, town.seen = city.owner, city.seen


def recall_contacts(Side side not None, list contacts not None):
    """Those in sight are there already, since real pieces stand for them."""
    cdef Contact contact
    for seen in contacts:
        if not seen.visible and seen.square not in side.contacts:
            contact = new_contact(seen.piece, seen.owner, seen.square)
            contact.hits, contact.seen = seen.hits, seen.seen
            side.note(contact)


def recall_units(Side side not None, list units not None, list numbered not None):
    """`units` stand for the side's own, in the same order."""
    cdef Unit unit
    cdef Piece piece
    cdef int standing
    cdef dict by_id = {seen.id: unit for seen, unit in zip(units, side.units.values(), strict=True)}
    for seen in units:
        unit, standing = by_id[seen.id], STANDING_ORDERS.index(seen.order)
        unit.number, unit.moves, unit.fuel = seen.number, seen.moves, seen.fuel
        unit.stand(<Standing>standing, seen.goal, seen.origin, seen.ward)
        unit.skipped = seen.skipped
        if len(unit.cargo) > 1:
            boarded = [by_id.get(id) for id in seen.cargo]
            if len(boarded) == len(unit.cargo) and set(boarded) == set(unit.cargo):
                unit.cargo = boarded
    for piece in PIECES:
        side.numbered[piece.index] = numbered[piece.index]


def set_work(Town town not None, int work):
    town.work = work


def set_skipped(Unit unit not None):
    unit.skipped = True
