# Every refusal of a step. It is handed one seat's knowledge, so no refusal can leak.

# Why a standing order may give a unit back to its player.
WAKE_CAUSES = ("arrived", "near", "blocked", "fuel", "enemy", "alarm", "explored", "alone", "full")
cdef tuple JOURNEYS = ("goto", "explore", "patrol", "escort", "home", "ferry")


cdef bint is_for_a_city(str kind, dict data) except -1:
    return kind in ("build", "rally", "reclaim") or kind == "delegate" and "unit" not in data


cpdef check(Side side, str kind, dict data):
    """Raise OrderRefused unless the seat may take this step."""
    if kind == "move":
        check_move(side, side.unit(data["unit"]), course_of(data["steps"]))
        return None
    if kind == "end" or kind == "resign":
        return None
    if is_for_a_city(kind, data):
        return check_city(side, side.board.locate(data["city"]), kind, data)
    cdef Unit unit = side.unit(data["unit"])
    reason = objection(side, unit, kind, data)
    if reason is not None:
        raise OrderRefused(
            "illegal-order",
            f"{unit.id} {reason}. `empire legal {unit.id}` lists what it can do.",
        )


cdef str objection(Side side, Unit unit, str kind, dict data):
    if kind in JOURNEYS:
        if unit.piece.move == 0:
            return "is an airbase, which cannot move"
        return objection_to_journey(side, unit, kind, data)
    if kind == "conquer":
        return None if unit.piece.troop else "cannot conquer: only infantry and armor take cities"
    if kind == "wait":
        return objection_to_waiting(side, unit, data["until"])
    if kind == "sentry":
        return "is in the air, where it would crash on sentry" if side.aloft(unit) else None
    if kind == "airbase":
        if not unit.piece.troop:
            return "cannot become an airbase: only infantry and armor can"
        if unit.holder is not None or side.in_city(unit):
            return "cannot become an airbase here: it must stand on open land"
        return None
    if kind == "load" or kind == "unload":
        if unit.piece.domain != SEA or not unit.piece.carries:
            return f"cannot {kind}: it is no transport or carrier"
        if not side.in_city(unit):
            return f"cannot {kind} outside a port: at sea, `move` each unit on or off"
        if consignment(side, unit, kind, data):
            return None
        if kind == "unload":
            return "has nothing aboard"
        return "finds nothing in this port that fits aboard"
    if kind == "wake" and data.get("cause", WAKE_CAUSES[0]) in WAKE_CAUSES:
        return None
    if kind == "skip" or kind == "disband" or kind == "delegate":
        return None
    raise ValueError(f"no such step: {kind}")


cdef str objection_to_journey(Side side, Unit unit, str kind, dict data):
    if kind == "goto":
        return "is there already" if side.board.locate(data["to"]) == unit.square else None
    if kind == "escort":
        return "cannot escort itself" if side.unit(data["ward"]) is unit else None
    if kind == "home":
        landed = unit.piece.domain == AIR and not side.aloft(unit)
        return "is home already" if landed or side.in_city(unit) else None
    if kind == "explore":
        return None
    if kind == "ferry" and unit.piece is not TRANSPORT:
        return "cannot ferry troops: it is no transport"
    if side.board.locate(data["from"]) == side.board.locate(data["to"]):
        return f"cannot {kind} between a square and itself"
    return None


cdef str objection_to_waiting(Side side, Unit unit, str until):
    if until == "repaired":
        return "is not damaged" if unit.hits == unit.piece.hits else None
    if until != "full":
        raise ValueError(f"nothing waits until {until}")
    if unit.piece.domain != SEA or not unit.piece.carries:
        return "cannot wait until full: it is no transport or carrier"
    return "is full already" if unit.places_taken() >= side.capacity(unit) else None


cdef check_city(Side side, int square, str kind, dict data):
    cdef Town town = side.towns.get(square)
    if town is None or town.owner != side.seat:
        raise OrderRefused(
            "unknown-city",
            f"You have no city at {side.board.label(square)}. `empire cities` lists yours.",
        )
    if kind == "rally" and "order" in data:
        if data["order"] not in RALLY_ORDERS or data["to"] is not None:
            raise ValueError("no such order for new units")
    elif kind == "rally" and data["to"] is not None and side.board.locate(data["to"]) == square:
        raise OrderRefused(
            "illegal-order",
            f"New units are in {town.name} already. `empire rally {side.board.label(square)} off` "
            "keeps them there.",
        )
    if kind == "build" and (reason := objection_to_building(side, town, BY_NAME[data["type"]])):
        raise OrderRefused("illegal-order", reason)


cdef str objection_to_building(Side side, Town town, Piece piece):
    if piece.first == 0:
        return "No city builds airbases. Infantry or armor becomes one: `empire airbase I1`."
    if piece.domain == SEA and not side.chart.on_coast(town.square):
        return (
            f"{town.name} is no port, so it cannot build a {piece.name}. "
            "`empire cities` marks the ports."
        )
    return None


cpdef list loadable(Side side, Unit ship, list candidates):
    """The first of some units that are ashore in a ship's port and still fit aboard."""
    cdef Unit unit
    cdef int room = side.capacity(ship) - ship.places_taken()
    cdef list units = []
    for unit in candidates:
        if unit.square == ship.square and unit.holder is None and unit.piece.places <= room:
            if ship.piece.can_carry(unit.piece) and unit not in units:
                units.append(unit)
                room -= unit.piece.places
    return units


cdef list consignment(Side side, Unit ship, str kind, dict data):
    """What a `load` or an `unload` would shift: all that it can, or of the `cargo` it names."""
    cdef list named = [side.unit(id) for id in data["cargo"]] if "cargo" in data else None
    if kind == "load":
        return loadable(side, ship, side.garrison(ship.square) if named is None else named)
    return [unit for unit in ship.cargo if named is None or unit in named]


cpdef bint needs_orders(Side side, Unit unit) except -1:
    cdef int direction, square
    if unit.moves == 0 or unit.skipped or unit.standing != AWAKE:
        return False
    if unit.holder is None or not unit.piece.troop:
        return True
    for direction in range(8):  # troops aboard have nothing to do until they can step ashore
        square = unit.square + side.board.offset[direction]
        if among(side.chart.at(square), DRY) and not is_barred(judge_now(side, unit, square)):
            return True
    return False
