cdef enum:
    NEUTRAL = -1  # in place of an owner
    NOWHERE = -1  # in place of a square
    PROFILES = 3

# In the order of STANDING_ORDERS.
cdef enum Standing:
    AWAKE, SENTRY, GOTO, EXPLORE, PATROL, ESCORT, HOME, UNTIL_FULL, UNTIL_REPAIRED, FERRY, DELEGATED


cdef class Terms:
    """What every seat knows from the start."""
    cdef readonly tuple seats, colors
    cdef readonly tuple production, combat  # handicaps in percent, by seat
    cdef readonly bint garrison_defends, touch_and_go
    cdef readonly int airbase_capacity, victory_share

    cpdef owner_name(self, int owner)


cdef class Unit:
    cdef readonly str id
    cdef readonly Piece piece
    cdef readonly int owner, number
    cdef readonly int square   # a passenger's is its holder's; NOWHERE once destroyed
    cdef readonly int hits, moves, fuel
    cdef readonly Unit holder  # the ship or airbase that it is aboard, or None
    cdef readonly list cargo   # in order of boarding
    cdef Standing standing
    cdef readonly int goal     # where a goto, patrol or ferry is bound; else NOWHERE
    cdef readonly int origin   # the other end of a patrol or ferry; else NOWHERE
    cdef readonly str ward     # the id of the unit that it escorts, which may be gone; else None
    cdef readonly bint skipped  # needs no orders for the rest of this turn

    cdef int allowance(self) noexcept
    cpdef int places_taken(self) except -1
    cpdef bint under_way(self) noexcept
    cdef stand(self, Standing standing, int goal=*, int origin=*, str ward=*)


cdef class Town:
    """A city as one seat last saw it."""
    cdef readonly int square, owner, seen
    cdef readonly str name
    cdef readonly bint visible    # while true, `seen` is stale and the city is seen now
    cdef readonly Piece building  # None unless the city is the seat's own, as are the rest
    cdef readonly int work, efficiency
    cdef bint repeating
    cdef readonly int rally       # where its new units go, or NOWHERE
    cdef readonly bint delegated


cdef class Contact:
    """An enemy piece as one seat last saw it. It has no id."""
    cdef readonly Piece piece
    cdef readonly int square, owner, hits, seen
    cdef readonly bint visible


@cython.final
cdef class Side:
    """All that one seat knows, and nothing else. No field leads back to the war."""
    cdef readonly int seat, turn
    cdef readonly bint out
    cdef readonly Terms terms
    cdef readonly Board board
    cdef readonly Chart chart
    cdef readonly dict units     # by id, oldest first
    cdef readonly dict towns     # by square, in reading order: those that `chart` has as CITY
    cdef readonly dict contacts  # by square, in no fixed order: see `sightings`
    cdef readonly int[PIECE_COUNT] numbered, losses, kills

    # Derived from the above.
    cdef list unit_grid     # by square: the own unit there, if neither aboard nor in a city
    cdef list contact_grid  # by square: its entry in `contacts`, which is quicker to ask
    cdef int* eyes          # by square and profile: how many own pieces and cities see it
    cdef unsigned char* seen  # by square: the profiles that have any
    cdef int cities, troops

    cpdef Unit unit(self, str id)
    cdef Town discover(self, int square, str name)
    cpdef list sightings(self)
    cdef note(self, Contact contact)
    cdef forget(self, int square)
    cpdef bint in_city(self, Unit unit) noexcept
    cpdef bint aloft(self, Unit unit) except -1
    cdef list garrison(self, int square)
    cpdef int capacity(self, Unit holder) except -1
    cpdef bint has_room(self, Unit holder, Unit unit) except -1
    cpdef int build_time(self, Town town) except -1
    cpdef list enemies_in_sight(self, Unit unit)

    cdef inline Unit unit_at(self, int square):
        return <Unit>self.unit_grid[square]

    cdef inline Contact contact_at(self, int square):
        return <Contact>self.contact_grid[square]

    cdef inline int vision(self, int square) noexcept:
        """The profiles that the seat would see on a square now."""
        return self.seen[square] if 0 <= square < self.board.size else 0

    cdef inline bint watch(self, int square, int profiles, int change) noexcept:
        """Add or remove one observer of a square. True if that changed what is seen there."""
        if not 0 <= square < self.board.size:
            return False
        cdef int* eyes = self.eyes + square * PROFILES
        cdef int before = self.seen[square]
        eyes[0] += change * (profiles & 1)
        eyes[1] += change * (profiles >> 1 & 1)
        eyes[2] += change * (profiles >> 2 & 1)
        self.seen[square] = (eyes[0] > 0) | (eyes[1] > 0) << 1 | (eyes[2] > 0) << 2
        return self.seen[square] != before
