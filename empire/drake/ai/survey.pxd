# What things are worth. The unit is a tenth of one occupied square.
cdef enum:
    SQUARE = 10
    CONQUEST = 5000  # standing on a rival's capital


@cython.final
cdef class Survey:
    """The mover's reading of the position, and the best errand that has been offered so far."""
    cdef Position position
    cdef Board board
    cdef Side side
    cdef Temper temper
    cdef Weights* weights                     # the temper's
    cdef Route route                          # shared: each search replaces the last

    cdef list units                           # its own, in a list for each kind
    cdef list rivals                          # the other live sides
    cdef int[MOST_SQUARES] people             # its population ashore, but for the capital's counter
    cdef int[MOST_SQUARES] clutter            # the worth of its own that an army would destroy
    cdef int[MOST_SQUARES] prey               # the worth of rivals' pieces
    cdef short[MOST_SQUARES] dread            # what a bomb gains there besides
    cdef unsigned char[MOST_SQUARES] peril    # how many rival armies could enter in one turn
    cdef unsigned char[MOST_SQUARES] troops   # whether an army of its own stands there
    cdef short[MOST_SQUARES] hindrance        # the worth of standing there, to keep a rival off
    cdef list obstructions                    # the squares that have any

    cdef int home                             # the capital's landmass
    cdef int port                             # its nearest seaport with a way abroad, or NOWHERE
    cdef int population, support
    cdef int[GOOD_KINDS] mines, deposits      # at home: those that it occupies, and all
    cdef int[GOOD_KINDS] stock                # at home, where it can be fetched
    cdef int stranger, invader                # distance to the nearest rival population, and army
    cdef int[MOST_SEATS] lead                 # by how many squares each rival is ahead of it
    cdef Side target                          # the rival to march on, or None
    cdef Unit keeper                          # the army that defends the capital, or None

    # Filled in by economy.pxi
    cdef int project, site                    # the kind of piece to build next, or -1; and where
    cdef bint covered                         # whether it has all the project's goods, somewhere
    cdef int[GOOD_KINDS] want                 # how urgently each good is lacking; 0 if it is not
    cdef int[GOOD_KINDS] lack                 # and how many of it

    cdef int merit
    cdef list moves                           # one; or two that only make sense together

    cdef count_units(self)
    cdef count_resources(self)
    cdef bint is_stranded(self, Unit unit) noexcept
    cdef void sight_army(self, Unit army, int distance) noexcept
    cdef void menace(self, int camp) noexcept
    cdef find_port(self)
    cdef find_target(self)
    cdef int remoteness(self, Side rival, int square) noexcept
    cdef find_keeper(self)
    cdef int quarry(self, int square) except? -1
    cdef bint is_holding(self, Unit army) except -1
    cdef list own(self, int kind)
    cdef bint is_unsafe(self, int square) noexcept
    cdef bint needs_guard(self) except -1
    cdef int reach(self) except -1
    cdef bint could_win(self, int gain) noexcept
    cdef offer(self, Unit unit, int gain, bint bold=*, carry=*)
    cdef int merit_of(self, int gain, int distance) noexcept
    cdef dict approach(self, Unit unit, bint bold, carry)
    cdef propose(self, Unit unit, int merit, list steps)


cdef int worth(Unit unit) noexcept
