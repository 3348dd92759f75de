"""Laying out a starting position. Its shape is already checked; whether the rules allow it, not."""


cdef lay_out(Position position, dict start):
    cdef Side side
    cdef dict sides = {side.name: side for side in position.sides}
    if start["capitals"]:
        place_capitals(position, sides, start["capitals"])
        for side in position.sides:
            if side.capital == NOWHERE:
                raise fault(
                    "capitals", f"leave out {side.name}: give one to every seat, or to none"
                )
        place_pieces(position, sides, start)
    elif start["units"] or start["goods"] or start["forts"]:
        raise fault("capitals", "are missing, though it has pieces: give each seat one")
    else:
        require_room(position)
    settle(position)
    if not position.live:
        raise fault("units", "stand on every capital, so nobody could move: free one")


cdef restore(Position position, dict table):
    """Lay out a game in progress: see `imagining.py` for what the table holds beyond a start."""
    cdef Side side
    cdef dict sides = {side.name: side for side in position.sides}
    place_capitals(position, sides, table["capitals"])
    place_pieces(position, sides, table)
    position.units = [position.units[index] for index in table["oldest_first"]]
    for side in position.sides:
        side.out, side.missed, side.permits, numbered = table["sides"][side.seat]
        side.numbered = numbered
    position.throw, position.dice, position.produced = table["dice"]
    position.tally()
    settle(position)


cdef require_room(Position position):
    cdef int square
    landmasses = {position.board.landmass[square] for square in position.board.sites}
    room = sum([max(0, room_for_capitals(position, landmass)) for landmass in landmasses])
    if room < len(position.sides):
        raise fault(
            "map",
            f"has room for {room} of {len(position.sides)} capitals: add wheat, as each "
            "landmass keeps one square of it free",
        )


cdef place_capitals(Position position, dict sides, list entries):
    cdef Side side
    cdef int square
    taken = set()
    for index, entry in enumerate(entries):
        side, square = sides[entry["owner"]], position.board.locate(entry["at"])
        if side.capital != NOWHERE or square in taken:
            raise fault(f"capitals[{index}]", "repeats a seat or a square: give each its own")
        if position.board.resource[square] != WHEAT:
            raise fault(f"capitals[{index}]", "is not on wheat: put it on a w or a W")
        side.capital, side.settled = square, entry["settled"]
        taken.add(square)


cdef place_pieces(Position position, dict sides, dict start):
    place_units(position, sides, start["units"])
    place_goods(position, sides, start["goods"])
    place_forts(position, sides, start["forts"])


cdef place_units(Position position, dict sides, list entries):
    cdef Unit unit, ship
    cdef Side side
    cdef int kind
    if entries is None:
        for side in position.sides:
            populate(position, side)
        return
    placed = {}
    for entry in entries:
        side, kind = sides[entry["owner"]], UNITS.index(entry["type"])
        if "number" in entry:
            side.numbered[kind] = entry["number"] - 1
        unit = position.enlist(side, kind, position.board.locate(entry["at"]))
        placed[entry["owner"], unit.id] = unit
    for index, (unit, entry) in enumerate(zip(position.units, entries)):
        where = f"units[{index}]"
        if entry["aboard"] is not None:
            ship = placed.get((entry["owner"], entry["aboard"]))
            if ship is None or ship.kind != carrier(unit.kind) or ship.square != unit.square:
                raise fault(
                    f"{where}.aboard",
                    "is no ship of its owner's, on its square, that can carry it: name one",
                )
            unit.ship = ship
        elif not position.board.ground[unit.square] & footing(unit.kind):
            raise fault(where, f"puts the {unit.type} on ground that it cannot enter: move it")
        if entry["bomb"] and unit.kind != AIRPLANE:
            raise fault(f"{where}.bomb", "is for airplanes only: remove it")
        if entry["goods"] and unit.kind != MERCHANT:
            raise fault(f"{where}.goods", "is for merchants only: remove it")
        unit.armed, unit.hold = entry["bomb"], [entry["goods"].get(good, 0) for good in GOODS]


cdef place_goods(Position position, dict sides, list entries):
    cdef int square
    for index, entry in enumerate(entries):
        square = position.board.locate(entry["at"])
        if not position.board.ground[square] & LAND:
            raise fault(f"goods[{index}]", "lies in the sea: put it ashore, or in a merchant")
        (<Side?>sides[entry["owner"]]).add(square, GOODS.index(entry["type"]), entry["count"])


cdef place_forts(Position position, dict sides, list entries):
    cdef Side side
    cdef int square, corner
    for index, entry in enumerate(entries):
        side, square = sides[entry["owner"]], position.board.locate(entry["at"])
        corner = position.board.corners[square][<int>CORNERS.index(entry["corner"])]
        if position.forts[corner]:
            raise fault(f"forts[{index}]", "is on a corner that has a fort: remove one")
        position.forts[corner] = 1 << side.seat
    for side in position.sides:
        if side.capital != NOWHERE and position.fortified_corners(side.capital) == 4:
            raise fault("forts", f"hold all four corners of {side.name}'s capital: remove one")
