# Setting out a starting position, and refusing one that the rules could not reach.


cdef place_position(War war, dict position):
    """`position` has the shape that scenario.py gives it."""
    cdef list rows = position["map"]
    war.lay_out(Board(len(rows[0]), len(rows)))
    war.chart = Chart(war.board, rows)
    war.sides = tuple([Side(seat, war.terms, war.board) for seat in range(len(war.seats))])
    place_cities(war, position["cities"])
    place_units(war, position["units"])
    war.goal = tuple([war.board.locate(at) for at in position.get("hold", ())])
    if not war.cities.keys() >= set(war.goal):
        raise ValueError("a goal is cities to hold")


cdef place_cities(War war, list entries):
    cdef City city
    cdef Town town
    cdef dict cities = {}
    for index, entry in enumerate(entries):
        city = City(war.board.locate(entry["at"]), entry["name"], entry["efficiency"])
        if war.chart.at(city.square) != CLEAR:
            if city.square in cities:
                raise fault(f"cities[{index}]", "is on another city's square: move one of them")
            terrain = war.chart.terrain(city.square)
            raise fault(f"cities[{index}]", f'is on {terrain}: make its square "." in the map')
        war.chart.draw(city.square, CITY)
        cities[city.square] = city
    war.cities = dict(sorted(cities.items()))

    for index, (entry, city) in enumerate(zip(entries, cities.values())):
        if entry["owner"] is None:
            continue
        hand_over(war, city, war.seats.index(entry["owner"]))
        town = (<Side?>war.sides[city.owner]).towns[city.square]
        town.building = BY_NAME[entry["building"]]
        if town.building.domain == SEA and not war.chart.on_coast(city.square):
            raise fault(f"cities[{index}]", "builds a ship but is no port: choose another piece")


cdef place_units(War war, list entries):
    cdef Unit unit
    cdef list units = []
    for entry in entries:
        unit = enlist(war.sides[war.seats.index(entry["owner"])], BY_NAME[entry["type"]])
        unit.hits, unit.fuel = entry["hits"], entry["fuel"] or 0
        unit.moves = unit.allowance()
        units.append(unit)
    # Ships and airbases go down first, so that cargo may be listed before its holder.
    for holders in (True, False):
        for index, unit in enumerate(units):
            if bool(unit.piece.carries) == holders:
                place_unit(war, unit, entries[index], f"units[{index}]")


cdef place_unit(War war, Unit unit, dict entry, str where):
    cdef Side side = war.sides[unit.owner]
    cdef Piece piece = unit.piece
    cdef int square = war.board.locate(entry["at"])
    cdef City city = war.cities.get(square)
    cdef Unit holder = occupant(war, square)
    if entry["aboard"] is not None:
        holder = side.units.get(entry["aboard"])
        if holder is None or holder.square != square:
            raise fault(where, f'is aboard {entry["aboard"]}, which is not there: mend "aboard"')
    if holder is not None:
        if holder.owner != unit.owner or piece not in holder.piece.carries:
            raise fault(where, f"shares a square with a {holder.piece.name} that cannot carry "
                               "it: move one of them")
        if not side.has_room(holder, unit):
            raise fault(where, f"does not fit aboard {holder.id}: remove some cargo")
        embark(unit, holder)
    elif city is not None and (city.owner != unit.owner or piece.move == 0):
        raise fault(where, f"cannot be in {city.name}: move it, or change the city's owner")
    elif not among(war.chart.at(square), footing(piece)):
        raise fault(where, f"is on {war.chart.terrain(square)}, where no {piece.name} can be: "
                           "move it")
    deploy(war, unit, square)
    if piece.domain == AIR and not side.aloft(unit):
        unit.fuel = piece.fuel
