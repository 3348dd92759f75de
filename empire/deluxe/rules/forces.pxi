# Putting units and cities in place, and taking them away, with everyone's sight kept true.


cdef Unit enlist(Side side, Piece piece):
    """A new unit with the seat's next id, not yet on the map."""
    side.numbered[piece.index] += 1
    cdef Unit unit = Unit(piece, side.seat, side.numbered[piece.index])
    side.muster(unit)
    return unit


cdef deploy(War war, Unit unit, int square):
    cdef Side side = war.sides[unit.owner]
    unit.square = square
    look(war, side, square, unit.piece.sight, unit.piece.sees)
    occupy(war, side, unit)
    observe_all(war, square)


cdef occupy(War war, Side side, Unit unit):
    # An aircraft that passes over a friend leaves the square to that friend.
    if war.chart.at(unit.square) != CITY and not side.unit_grid.has(unit.square):
        side.unit_grid.put(unit.square, unit)


cdef vacate(War war, Side side, Unit unit):
    if unit.holder is not None:
        disembark(unit)
    if side.unit_at(unit.square) is unit:
        side.unit_grid.take(unit.square)
        if side.seat == war.mover:
            remember(war, unit.square, EVERY_PROFILE)  # nothing can hide where it stood


cdef shift(War war, Unit unit, int square, Unit holder):
    """Move a unit and its cargo to the next square, and aboard `holder` if there is one."""
    cdef Side other, side = war.sides[unit.owner]
    cdef int origin = unit.square
    cdef Unit rider
    cdef Contact tracked
    cdef bint quietly
    vacate(war, side, unit)
    carry(war, side, unit, square)
    for rider in unit.cargo:
        carry(war, side, rider, square)
    if holder is not None:
        embark(unit, holder)
    occupy(war, side, unit)
    for other in war.sides:
        if not (other.vision(origin) or other.vision(square)):
            continue
        # An enemy that was in sight and still is makes no fresh news with every step.
        tracked = other.contact_at(origin)
        quietly = tracked is not None and tracked.visible and tracked.piece is unit.piece
        observe(war, other, origin)
        observe(war, other, square, quietly)


cdef inline carry(War war, Side side, Unit unit, int square):
    cdef int origin = unit.square
    unit.square = square
    look(war, side, square, unit.piece.sight, unit.piece.sees, origin)
    look_away(war, side, origin, unit.piece.sight, unit.piece.sees, square)


cdef remove(War war, Unit unit):
    """Take an empty unit off the map, without counting it as lost."""
    cdef Side side = war.sides[unit.owner]
    cdef int square = unit.square
    vacate(war, side, unit)
    side.strike_off(unit)
    unit.square = NOWHERE
    observe_all(war, square)
    look_away(war, side, square, unit.piece.sight, unit.piece.sees)


cdef destroy(War war, Unit unit, str cause):
    """Lose a unit and all aboard. A cause of None leaves the news of it to the caller."""
    cdef Side side = war.sides[unit.owner]
    if cause is not None and war.reports is not None:
        war.report(unit.owner, {
            "kind": "lost", "unit": unit.id, "at": war.board.xy(unit.square), "cause": cause
        })
    for passenger in list(unit.cargo):
        destroy(war, passenger, "aboard")
    side.losses[unit.piece.index] += 1
    remove(war, unit)


cdef shed_cargo(War war, Unit holder):
    """Lose what a damaged ship can no longer carry, last aboard first."""
    cdef Side side = war.sides[holder.owner]
    while holder.places_taken() > side.capacity(holder):
        destroy(war, holder.cargo[-1], "no-room")


cdef hand_over(War war, City city, int owner):
    """Give an empty city to a seat, or to nobody. It starts infantry afresh."""
    cdef int loser = city.owner
    cdef Side side
    cdef Town town
    city.owner = owner
    if loser != NEUTRAL:
        side = war.sides[loser]
        town = side.towns[city.square]
        town.owner, town.building, town.work, town.efficiency = owner, None, 0, 0
        town.repeating, town.rally, town.first_order, town.delegated = False, NOWHERE, AWAKE, False
        side.cities -= 1
        look_away(war, side, city.square, CITY_SIGHT, EVERY_PROFILE)
    if owner != NEUTRAL:
        side = war.sides[owner]
        town = side.discover(city.square, city.name)
        town.owner, town.building, town.efficiency = owner, INFANTRY, city.efficiency
        side.cities += 1
        look(war, side, city.square, CITY_SIGHT, EVERY_PROFILE)
    observe_all(war, city.square)
