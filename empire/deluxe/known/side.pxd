cdef enum:
    EYE_BITS = 21  # of the count of observers for each of the three profiles


@cython.final
cdef class Terms:
    """What every seat knows from the start."""
    cdef readonly tuple seats, colors
    cdef readonly tuple production, combat  # handicaps in percent, by seat
    cdef readonly bint garrison_defends, touch_and_go
    cdef readonly int airbase_capacity, victory_share
    cdef readonly int max_turns             # 0 for no limit

    cpdef owner_name(self, int owner)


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
    cdef dict roster          # `units` by `roster_key`
    cdef Grid unit_grid       # own units that are neither aboard nor in a city
    cdef Grid town_grid       # `towns` again
    cdef Grid contact_grid    # `contacts` again
    cdef uint64_t* eyes       # by square: how many own pieces and cities see each profile there
    cdef unsigned char* seen  # by square: the profiles that have any
    cdef int cities, troops
    cdef readonly int departed  # the seats that are out, a bit for each: every seat is told

    cpdef Side copy(self)
    cpdef Unit unit(self, str id)
    cdef muster(self, Unit unit)
    cdef strike_off(self, Unit unit)
    cdef mark(self, Town town)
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

    @cython.nonecheck(False)
    cdef inline Unit unit_at(self, int square):
        return <Unit>self.unit_grid.at(square)

    @cython.nonecheck(False)
    cdef inline Contact contact_at(self, int square):
        return <Contact>self.contact_grid.at(square)

    @cython.nonecheck(False)
    cdef inline Town town_at(self, int square):
        return <Town>self.town_grid.at(square)

    @cython.nonecheck(False)
    cdef inline int vision(self, int square) noexcept:
        """The profiles that the seat would see on a square now."""
        return self.seen[square] if 0 <= square < self.board.size else 0

    @cython.nonecheck(False)
    cdef inline bint watch(self, int square, int profiles, int change) noexcept:
        """Add or remove one observer of a square. True if that changed what is seen there."""
        if not 0 <= square < self.board.size:
            return False
        return count_eyes(self.eyes + square, self.seen + square, change * eyes_for(profiles))


cdef inline uint64_t eyes_for(int profiles) noexcept:
    """One observer of these profiles, as `Side.eyes` counts it."""
    cdef uint64_t bits = profiles
    return bits & 1 | (bits >> 1 & 1) << EYE_BITS | (bits >> 2 & 1) << 2 * EYE_BITS


cdef inline bint count_eyes(uint64_t* eyes, unsigned char* seen, uint64_t change) noexcept:
    cdef int top = EYE_BITS - 1, before = seen[0]
    cdef uint64_t tops = eyes_for(EVERY_PROFILE) << top
    eyes[0] += change
    # Any count above zero carries into its top bit, and those three bits are then gathered.
    cdef uint64_t some = (eyes[0] + tops - eyes_for(EVERY_PROFILE)) & tops
    cdef int now = (some >> top | some >> 2 * top | some >> 3 * top) & EVERY_PROFILE
    seen[0] = now
    return now != before
