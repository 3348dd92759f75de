# The steps of one move, as four bits each from the lowest up: 1 more than an index in DIRECTIONS.
ctypedef int Course

cdef enum:
    NO_COURSE = 0      # the only one that is false
    NO_DIRECTION = 14  # stands for a word that is none, until a check comes to that step
    # Any step after MOST_MOVES is refused, so no more than one of those need be kept.
    LONGEST_COURSE = MOST_MOVES + 1


@cython.final
@cython.no_gc
cdef class Move(TypedStep):
    """A plain move. It names its unit as an order does, so can move only the mover's own."""
    cdef str id
    cdef object key
    cdef Course course


ctypedef struct LoggedMove:
    int piece, number
    Course course
    bint standing  # whether a standing order chose it

cdef Move move_of(Unit unit, Course course)
cdef bint read_move(const char* data, Py_ssize_t size, LoggedMove* move) noexcept
cdef Course course_of(list directions) except -1
cdef list directions_of(Course course)


cdef inline Course one_step(int direction) noexcept:
    return direction + 1


cdef inline int first_step(Course course) noexcept:
    return (course & 15) - 1


cdef inline Course later_steps(Course course) noexcept:
    return course >> 4


cdef inline int length_of(Course course) noexcept:
    cdef int length = 0
    while course:
        course, length = later_steps(course), length + 1
    return length


cdef inline Course joined(Course first, Course then) noexcept:
    """Together they must be no longer than LONGEST_COURSE."""
    return first | then << 4 * length_of(first)
