# What one step would do. From ATTACK to BOMB it is a fight, and from OFF_MAP on it is barred.
cdef enum Passage:
    ENTER, BOARD, TOUCH_DOWN, OVERFLY
    ATTACK, ASSAULT, BOMB
    OFF_MAP, NO_MOVES, WRONG_GROUND, TOO_SLOW, OCCUPIED, FULL, FOREIGN_CITY, NO_GUNS, STOWED
    UNJUDGED  # only ever with an exception

cdef Passage judge(Side side, Unit unit, int square, int moves, Unit holder) except UNJUDGED
cdef bint advances(Side side, Unit unit, int square, int moves) noexcept
cdef str obstacle(Side side, Unit unit, int square, Passage passage)
cdef int check_move(Side side, Unit unit, Course course) except -1


cdef inline Passage judge_now(Side side, Unit unit, int square) except UNJUDGED:
    return judge(side, unit, square, unit.moves, unit.holder)


cdef inline int step_cost(Side side, Unit unit, int square) noexcept:
    return 2 if among(side.chart.at(square), slow_going(unit.piece)) else 1


cdef inline bint is_fight(Passage passage) noexcept:
    return ATTACK <= passage <= BOMB


cdef inline bint is_barred(Passage passage) noexcept:
    return passage >= OFF_MAP
