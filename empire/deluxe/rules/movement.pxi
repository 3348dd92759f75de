# Carrying out a move, step by step, among things that the seat may not have known of.


cdef move(War war, Side side, Unit unit, Course course, bint direct):
    """Refuse a move, or follow it until it ends or something turns up. Every move comes here."""
    cdef int fights = check_move(side, unit, course), square = unit.square
    cdef bint foreseen, over_friend = False
    cdef Passage passage
    if direct:
        unit.stand(AWAKE)
    while course:
        square, foreseen = square + war.board.offset[first_step(course)], fights & 1
        course, fights = later_steps(course), fights >> 1
        passage = judge_now(side, unit, square)
        # An aircraft over a friend cannot halt, so it fights whatever it finds.
        if is_barred(passage) or is_fight(passage) and not foreseen and not over_friend:
            halt(war, side, unit, square)
            return
        if passage == ENTER and war.exposed is None:
            probe(war, side, square, EVERY_PROFILE)
        if is_fight(passage) or passage == ENTER and seat_on(war, square) != NEUTRAL:
            if not fight(war, side, unit, square, passage) or passage == ENTER:
                return
        else:
            step(war, side, unit, square, passage)
        if unit.square == NOWHERE:
            return
        over_friend = passage == OVERFLY


cdef bint fight(War war, Side side, Unit unit, int square, Passage passage) except -1:
    cdef bint advanced = attack(war, unit, square)
    if unit.square != NOWHERE:
        burn(war, side, unit, 1 + unit.moves if passage == BOMB else 1)
        if passage == BOMB:
            unit.moves = 0
    return advanced


cdef step(War war, Side side, Unit unit, int square, Passage passage):
    cdef Unit holder = side.unit_at(square) if passage == BOARD or passage == TOUCH_DOWN else None
    unit.moves -= step_cost(side, unit, square)
    if war.reports is not None:
        fields = {"kind": "moved", "unit": unit.id, "at": war.board.xy(square)}
        if passage == BOARD or passage == TOUCH_DOWN:
            fields["kind"] = "boarded" if passage == BOARD else "landed"
            fields["place"] = holder.id if holder else side.towns[square].name
        war.report(side.seat, fields)
    shift(war, unit, square, holder)
    if passage == TOUCH_DOWN:
        unit.fuel = unit.piece.fuel
        if not war.terms.touch_and_go:
            unit.moves = 0
    else:
        burn(war, side, unit, 1)


cdef halt(War war, Side side, Unit unit, int square):
    if unit.moves == 0:
        cause = "damage"  # nothing else takes away moves that were counted on
    elif square in side.contacts:
        cause = "enemy"
    else:
        cause = "city" if side.chart.at(square) == CITY else side.chart.terrain(square)
    war.report(side.seat, {
        "kind": "halted",
        "unit": unit.id,
        "at": war.board.xy(unit.square),
        "ahead": war.board.xy(square),
        "cause": cause,
    })


cdef burn(War war, Side side, Unit unit, int fuel):
    """Use fuel if the unit is an aircraft aloft, and crash it at none."""
    if unit.piece.domain == AIR and side.aloft(unit):
        unit.fuel = max(0, unit.fuel - fuel)
        if unit.fuel == 0:
            destroy(war, unit, "fuel")
