# Where one unit could get to with the moves of this turn.


cdef dict peaceful_courses(Side side, Unit unit, int origin, int moves, bint charted):
    """By square, soonest first: the moves left there, and the course. A landing leaves none."""
    cdef int square, near, direction, left, rest
    cdef Course course
    cdef Passage passage
    cdef dict found = {}
    cdef list levels = [[] for _ in range(moves)] + [[(origin, NO_COURSE)]]
    cdef set offered = {origin}  # a square costs the same from any side, so the first way is best
    for left in range(moves, -1, -1):
        for square, course in levels[left]:
            found[square] = left, course
            for direction in range(8 if left else 0):
                direction = 2 * direction % 8 + direction // 4  # straight steps before slanting
                near = square + side.board.offset[direction]
                if near in offered or side.contact_grid.has(near):
                    continue
                if charted and side.chart.at(near) == UNEXPLORED:
                    continue
                passage = judge(side, unit, near, left, None)
                if passage == ENTER or passage == OVERFLY or passage == TOUCH_DOWN:
                    rest = 0 if passage == TOUCH_DOWN else left - step_cost(side, unit, near)
                    levels[rest].append((near, joined(course, one_step(direction))))
                    offered.add(near)
    return found


def stops(Side side not None, Unit aircraft not None, int origin, int moves):
    """The directions to each other square where an aircraft could land or end its turn."""
    cdef int square
    moves = max(0, min(moves, aircraft.piece.move))
    return {
        square: directions_of(course)
        for square, (_, course) in peaceful_courses(side, aircraft, origin, moves, False).items()
        if course and judge(side, aircraft, square, 1, None) != OVERFLY
    }


def strike(Side side not None, Unit unit not None, int target):
    """The directions of the shortest move that ends in an attack on a square, or None."""
    cdef int square, left, direction
    cdef Course course
    for charted in (True, False):
        courses = peaceful_courses(side, unit, unit.square, unit.moves, charted)
        for square, (left, course) in courses.items():
            for direction in range(8 if left else 0):
                if square + side.board.offset[direction] == target:
                    course = joined(course, one_step(direction))
                    if is_open_course(side, unit, course):
                        if is_fight(judge(side, unit, target, left, None)):
                            return directions_of(course)
    return None


cdef bint is_open_course(Side side, Unit unit, Course course) except -1:
    try:
        check_move(side, unit, course)
    except OrderRefused:
        return False
    return True
