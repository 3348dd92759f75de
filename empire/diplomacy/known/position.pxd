cdef enum:
    MAX_UNITS = 256
    NEUTRAL = -1  # in place of a power
    NO_UNIT = -1

# A phase is its year times SEASONS, plus one of these.
cdef enum:
    SPRING, SPRING_RETREATS, AUTUMN, AUTUMN_RETREATS, WINTER, SEASONS


cdef struct Unit:
    int power, kind, site
    int exits  # 0 unless it is dislodged; then bit i is set if it may retreat over border i


# All of it is public: a position holds no orders.
@cython.final
cdef class Position:
    cdef readonly Board board
    cdef readonly bint prototype   # whether the 1958 rules apply
    cdef public bint homeward      # whether civil disorder measures to home centres, not owned ones
    cdef public bint walks         # whether VIA with no convoy ordered goes by land
    cdef public bint explicit      # whether an army that could walk sails only if ordered VIA
    cdef public bint betrays       # whether support for a VIA attack counts against its own power
    cdef public bint anywhere      # whether a power builds in any centre that it owns
    cdef public int last_year      # 0 for none
    cdef readonly int phase
    cdef int count
    cdef Unit units[MAX_UNITS]     # those that stand in one province are all of one power
    cdef int owner[MAX_SITES]      # by province; NEUTRAL unless it is an owned centre
    cdef int stand_in[MAX_POWERS]  # the centre named in place of a lost capital, or NOWHERE

    cpdef Position copy(self)
    cdef int add(self, int power, int kind, int site) except -1
    cdef void remove(self, int unit) noexcept
    cdef int occupant(self, int province) noexcept
    cdef int find(self, int power, int kind, int site, bint dislodged, bint* taken) noexcept
    cdef str label(self, int unit)
    cdef int capital(self, int power) noexcept
    cdef bint builds_in(self, int power, int province) noexcept
    cdef bint stacks(self, int power, int kind, int site) noexcept
    cdef bint has_room(self, int power, int kind, int site) noexcept
    cpdef int center_count(self, int power)
    cpdef int unit_count(self, int power)
    cdef list exits(self, int unit)
    cdef dict muster(self, bint dislodged)
    cdef dict holdings(self)
    cdef pack(self, Packer packer)
    cdef unpack(self, Unpacker unpacker)


cdef inline int season(Position position) noexcept:
    return position.phase % SEASONS


cdef inline bint is_retreat(Position position) noexcept:
    return season(position) == SPRING_RETREATS or season(position) == AUTUMN_RETREATS
