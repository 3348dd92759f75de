# Where a unit may step, judged on its own seat's knowledge alone.


cdef Passage judge(Side side, Unit unit, int square, int moves, Unit holder) except UNJUDGED:
    """What a step onto `square` would do, for a unit with `moves` left and aboard `holder`."""
    cdef Piece piece = unit.piece
    cdef Ground ground = side.chart.at(square)
    cdef int owner
    if moves <= 0:
        return NO_MOVES
    if ground == EDGE:
        return OFF_MAP
    if ground == CITY:
        owner = side.town_at(square).owner
        if owner == side.seat:
            return TOUCH_DOWN if piece.domain == AIR else ENTER
        if piece.troop:
            return ASSAULT
        return BOMB if piece is BOMBER and owner != NEUTRAL else FOREIGN_CITY

    cdef Contact enemy = side.contact_at(square)
    if enemy is not None and enemy.visible:
        if piece is ARMOR and ground == MOUNTAIN:
            return WRONG_GROUND
        if piece.domain == SEA and enemy.piece.domain == LAND and not piece.bombards:
            return NO_GUNS
        return STOWED if piece.troop and holder is not None and ground == WATER else ATTACK

    cdef Unit friend = side.unit_at(square)
    if friend is not None and friend is not unit:
        if side.has_room(friend, unit):
            return TOUCH_DOWN if piece.domain == AIR else BOARD
        if piece.domain == AIR:
            return OVERFLY
        return FULL if friend.piece.can_carry(piece) else OCCUPIED
    if not among(ground, footing(piece)):
        return WRONG_GROUND
    return TOO_SLOW if step_cost(side, unit, square) > moves else ENTER


cdef bint advances(Side side, Unit unit, int square, int moves) noexcept:
    """Whether a unit that attacks with `moves` left takes the loser's square."""
    cdef Ground ground = side.chart.at(square)
    return (
        ground != CITY
        and among(ground, footing(unit.piece))
        and step_cost(side, unit, square) <= moves
    )


cdef str obstacle(Side side, Unit unit, int square, Passage passage):
    """Why a step is barred, as the end of a sentence."""
    if passage == NO_MOVES:
        return "it has no moves left this turn" if unit.piece.move else "an airbase cannot move"
    if passage == OFF_MAP:
        return "that is off the map"
    place = side.board.label(square)
    name = unit.piece.name
    if passage == WRONG_GROUND:
        return f"{place} is {side.chart.terrain(square)}, where no {name} can go"
    if passage == TOO_SLOW:
        return f"{place} is {side.chart.terrain(square)}, which takes both of armor's moves"
    if passage == OCCUPIED:
        return f"{side.unit_at(square).id} is at {place}, and a square holds one piece"
    if passage == FULL:
        return f"{side.unit_at(square).id} has no room for it"
    if passage == FOREIGN_CITY:
        return f"{side.towns[square].name} is not yours, and only infantry and armor take cities"
    if passage == NO_GUNS:
        return "of the ships, only cruisers and battleships attack land units"
    return "troops aboard attack only onto land"


cdef int check_move(Side side, Unit unit, Course course) except -1:
    """Refuse a move that the seat can tell is illegal, or give a bit for each fight foreseen."""
    cdef int square, origin = unit.square, moves = unit.moves, fuel = unit.fuel
    cdef int step = 0, foreseen = 0
    cdef Course rest = course
    cdef Unit holder = unit.holder
    cdef Passage passage = ENTER
    cdef bint over_friend = False, landed = False
    cdef str stop = None  # why no further step can follow
    if not course:
        raise ValueError("a move has at least one step")
    while rest:
        if not 0 <= first_step(rest) < 8:
            raise ValueError("no such direction")
        square = origin + side.board.offset[first_step(rest)]
        passage = judge(side, unit, square, moves, holder)
        if landed:
            stop = f"it lands at {side.board.label(origin)}, which ends its turn"
        elif stop is None and is_barred(passage):
            stop = obstacle(side, unit, square, passage)
        elif stop is None and passage == BOMB and over_friend:
            stop = "a bomber stays where it was, and it cannot stop over another piece"
        if stop is not None:
            raise refusal(unit, course, step, stop, passage == NO_MOVES)
        foreseen |= (is_fight(passage) or side.contact_grid.has(square)) << step

        if is_fight(passage) and not advances(side, unit, square, moves):
            stop = "it does not advance after that attack, so the order must end there"
        moves -= step_cost(side, unit, square)
        fuel -= 1
        if passage == TOUCH_DOWN:
            fuel, landed = unit.piece.fuel, not side.terms.touch_and_go
        elif unit.piece.domain == AIR and fuel <= 0:
            stop = "it would have crashed by then, out of fuel"
        holder = side.unit_at(square) if passage == BOARD else None
        over_friend = passage == OVERFLY
        origin, rest, step = square, later_steps(rest), step + 1
    if over_friend:
        stop = f"it may fly over {side.unit_at(origin).id} but not stop there, so add a step"
        raise refusal(unit, course, step - 1, stop, False)
    return foreseen


cdef refusal(Unit unit, Course course, int step, str reason, bint spent):
    which = f" (step {step + 1})" if later_steps(course) else ""
    return OrderRefused(
        "no-moves" if spent else "illegal-move",
        f"{unit.id} cannot move {DIRECTIONS[first_step(course >> 4 * step)]}{which}: {reason}. "
        f"`empire legal {unit.id}` lists what it can do.",
    )
