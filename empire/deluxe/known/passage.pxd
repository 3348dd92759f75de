# What one step would do. From ATTACK to BOMB it is a fight, and from OFF_MAP on it is barred.
cdef enum Passage:
    ENTER, BOARD, TOUCH_DOWN, OVERFLY
    ATTACK, ASSAULT, BOMB
    OFF_MAP, NO_MOVES, WRONG_GROUND, TOO_SLOW, OCCUPIED, FULL, FOREIGN_CITY, NO_GUNS, STOWED

cdef Passage judge(Side side, Unit unit, int square, int moves, Unit holder) except *
cdef Passage judge_now(Side side, Unit unit, int square) except *
cdef int step_cost(Side side, Unit unit, int square) noexcept
cdef bint advances(Side side, Unit unit, int square, int moves) noexcept
cdef str obstacle(Side side, Unit unit, int square, Passage passage)
cdef list check_move(Side side, Unit unit, list directions)


cdef inline bint is_fight(Passage passage) noexcept:
    return ATTACK <= passage <= BOMB


cdef inline bint is_barred(Passage passage) noexcept:
    return passage >= OFF_MAP
