# The orders of one step that are open. The rules judge each, as they would if it were given.

cdef tuple VERBS = ("load", "unload", "airbase", "sentry", "skip", "wake", "disband")
cdef dict NO_DETAILS = {}


def unit_orders(Side side not None, Unit unit not None):
    cdef int direction
    cdef str verb
    cdef list orders = [
        f"move {unit.id} {DIRECTIONS[direction]}"
        for direction in range(8) if may_step(side, unit, direction)
    ]
    for verb in VERBS:
        if is_useful(side, unit, verb) and objection(side, unit, verb, NO_DETAILS) is None:
            orders.append(f"{verb} {unit.id}")
    return orders


def build_orders(Side side not None):
    cdef Town town
    cdef Piece piece
    cdef list orders = []
    for town in side.towns.values():
        if town.building is not None:
            label = side.board.label(town.square)
            orders += [
                f"build {label} {piece.name}" for piece in PIECES
                if piece is not town.building and objection_to_building(side, town, piece) is None
            ]
    return orders


cdef bint may_step(Side side, Unit unit, int direction) except -1:
    # Most refusals show in the passage, which spares the wording of them.
    if is_barred(judge_now(side, unit, unit.square + side.board.offset[direction])):
        return False
    return is_open_course(side, unit, one_step(direction))


cdef bint is_useful(Side side, Unit unit, str verb) except -1:
    """Orders that would change nothing are accepted, but not worth listing."""
    if verb == "sentry":
        return unit.standing != SENTRY
    if verb == "skip":
        return needs_orders(side, unit)
    return verb != "wake" or unit.standing != AWAKE or unit.skipped
