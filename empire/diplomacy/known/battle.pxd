# A verdict. Of several, `min` is "all" and `max` is "any"; YES less one is its opposite.
cdef enum:
    NO, MAYBE, YES

# Why a support does not count.
cdef enum:
    COUNTS, UNMATCHED, REPEATED


# A legal order, as plain data, so that a computer player can try thousands.
cdef struct Task:
    int verb, to, other, other_kind
    bint via, aboard
    bint lands        # an A/F whose army is ordered ashore
    bint takes_army   # a fleet that its order calls A/F
    int rank          # among the power's orders; ties go to the lower


# A unit during one movement phase. The `next` fields make lists that end at NO_UNIT.
cdef struct Actor:
    int power, kind, site, post  # `post` is the province of `site`
    int goal                     # the province that it moves or supports a move to, or NOWHERE
    bint moves, convoyed
    bint joins                   # it is moving to where its kind may stack
    int ferry                    # the fleet that this army boards, or NO_UNIT
    bint embarked                # it boarded before anything moved, and takes no part
    bint waits                   # it boards a fleet that is coming
    bint lands
    int standing                 # of a support or convoy: COUNTS, or why it does not
    int first_backer, first_carrier, next_helper
    int next_here, next_comer

    # The outcome
    int end                      # its site afterwards
    int ousted_by                # a unit that dislodged it, or NO_UNIT


cdef struct Strength:
    int least, most


@cython.final
cdef class Battle:
    cdef Position position
    cdef Board board
    cdef int count
    cdef Task tasks[MAX_UNITS]
    cdef Actor actors[MAX_UNITS]

    # The units to resolve, in ascending order. No other's order touches a province that theirs do.
    cdef int cast_size
    cdef int cast[MAX_UNITS]

    # By province
    cdef int first_here[MAX_SITES]
    cdef int first_comer[MAX_SITES]
    cdef int first_guard[MAX_SITES]  # supports to hold

    # A *question* is a unit's number: does its move or support succeed? Or that plus MAX_UNITS:
    # does its convoy get through?
    cdef int verdicts[2 * MAX_UNITS]

    # While `tracing`, the open questions on which the answers sought so far depend.
    cdef bint tracing
    cdef int doubt_count
    cdef int doubts[2 * MAX_UNITS]
    cdef bint doubted[2 * MAX_UNITS]

    # The last contest that `judge_move` found lost.
    cdef int obstacle, attack, resistance

    cdef void resolve(self) noexcept
    cdef void resolve_cast(self) noexcept
    cdef void break_deadlock(self, int* questions, int count) noexcept
    cdef void trace(self, int question) noexcept
    cdef inline void forget(self, int kept) noexcept
    cdef inline int ask(self, int question) noexcept
    cdef inline int judge(self, int question) noexcept
    cdef int judge_move(self, int unit) noexcept
    cdef int judge_support(self, int unit) noexcept
    cdef int judge_convoy(self, int unit) noexcept
    cdef inline int contest(self, Strength attack, Strength resistance, int by, int mark) noexcept
    cdef int falls(self, int province, int power) noexcept
    cdef inline int stays(self, int unit, int comer) noexcept
    cdef int bars(self, int unit) noexcept
    cdef bint cuts(self, int attacker) noexcept
    cdef inline bint head_on(self, int unit, int other) noexcept
    cdef inline Strength backing(self, int helper, int ignored) noexcept
    cdef void conclude(self) noexcept


cdef inline bint succeeded(Battle battle, int unit) noexcept:
    return battle.verdicts[unit] == YES


cdef inline bint got_through(Battle battle, int unit) noexcept:
    return battle.verdicts[MAX_UNITS + unit] == YES
