"""Every refusal of a step. It is handed one seat's knowledge, so no refusal can leak."""

from .board cimport DRY, among
from .passage cimport check_move, is_barred, judge_now
from .pieces cimport Piece, SEA
from .side cimport AWAKE, Town

from ..errors import OrderRefused
from .pieces import BY_NAME

# Why a standing order may give a unit back to its player.
WAKE_CAUSES = ("arrived", "near", "blocked", "fuel", "enemy", "alarm")


cpdef check(Side side, str kind, dict data):
    """Raise OrderRefused unless the seat may take this step. For a move, give its path."""
    if kind == "end" or kind == "resign":
        return None
    if kind == "build":
        return check_build(side, side.board.locate(data["city"]), BY_NAME[data["type"]])
    cdef Unit unit = side.unit(data["unit"])
    if kind == "move":
        return check_move(side, unit, data["steps"])
    reason = objection(side, unit, kind, data)
    if reason is not None:
        raise OrderRefused(
            "illegal-order",
            f"{unit.id} {reason}. `empire legal {unit.id}` lists what it can do.",
        )


cdef str objection(Side side, Unit unit, str kind, dict data):
    if kind == "goto":
        goal = side.board.locate(data["to"])
        if unit.piece.move == 0:
            return "is an airbase, which cannot move"
        return "is there already" if goal == unit.square else None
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
        if kind == "unload":
            return None if unit.cargo else "has nothing aboard"
        return None if loadable(side, unit) else "finds nothing in this port that fits aboard"
    if kind == "wake" and data.get("cause", WAKE_CAUSES[0]) in WAKE_CAUSES:
        return None
    if kind == "skip" or kind == "disband":
        return None
    raise ValueError(f"no such step: {kind}")


cdef check_build(Side side, int square, Piece piece):
    cdef Town town = side.towns.get(square)
    if town is None or town.owner != side.seat:
        raise OrderRefused(
            "unknown-city",
            f"You have no city at {side.board.label(square)}. `empire cities` lists yours.",
        )
    if piece.first == 0:
        raise OrderRefused(
            "illegal-order",
            "No city builds airbases. Infantry or armor becomes one: `empire airbase I1`.",
        )
    if piece.domain == SEA and not side.chart.on_coast(square):
        raise OrderRefused(
            "illegal-order",
            f"{town.name} is no port, so it cannot build a {piece.name}. "
            "`empire cities` marks the ports.",
        )


cdef list loadable(Side side, Unit ship):
    """What `load` would take aboard: the oldest units in the port that still fit."""
    cdef Unit unit
    cdef int room = side.capacity(ship) - ship.places_taken()
    cdef list units = []
    for unit in side.garrison(ship.square):
        if unit.piece in ship.piece.carries and unit.piece.places <= room:
            units.append(unit)
            room -= unit.piece.places
    return units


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
