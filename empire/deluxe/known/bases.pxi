# Where a unit may go home to, and getting aboard and off.


cpdef list homes(Side side, Unit unit, bint cities_only=False):
    """The squares of the cities that a unit could enter, and of the bases that it could land on."""
    cdef Town town
    cdef Unit holder
    cdef list squares = [
        town.square for town in side.towns.values()
        if town.owner == side.seat
        and (unit.piece.domain != SEA or side.chart.on_coast(town.square))
    ]
    if unit.piece.domain == AIR and not cities_only:
        for holder in side.units.values():
            if holder.piece.hold and side.has_room(holder, unit):
                squares.append(holder.square)
    return squares


cdef embark(Unit unit, Unit holder):
    unit.holder = holder
    holder.cargo.append(unit)


cdef disembark(Unit unit):
    if unit.holder is not None:
        unit.holder.cargo.remove(unit)
        unit.holder = None
