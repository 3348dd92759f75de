cdef enum:
    NEUTRAL = -1  # in place of an owner
    NOWHERE = -1  # in place of a square

# In the order of STANDING_ORDERS.
cdef enum Standing:
    AWAKE, SENTRY, GOTO, EXPLORE, PATROL, ESCORT, HOME, UNTIL_FULL, UNTIL_REPAIRED, FERRY, DELEGATED
    CONQUER


@cython.final
cdef class Unit:
    cdef readonly str id
    cdef object key            # its `roster_key`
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

    cdef Unit copy(self)
    cdef int allowance(self) noexcept
    cpdef int places_taken(self) except -1
    cpdef bint under_way(self) noexcept
    cdef stand(self, Standing standing, int goal=*, int origin=*, str ward=*)


@cython.final
@cython.no_gc
cdef class Town:
    """A city as one seat last saw it."""
    cdef readonly int square, owner, seen
    cdef readonly str name
    cdef readonly bint visible    # while true, `seen` is stale and the city is seen now
    cdef readonly Piece building  # None unless the city is the seat's own, as are the rest
    cdef readonly int work, efficiency
    cdef readonly bint repeating
    cdef readonly int rally       # where its new units go, or NOWHERE
    cdef Standing first_order     # or else what they do: one of RALLY_ORDERS, or AWAKE
    cdef readonly bint delegated

    cdef Town copy(self)


@cython.final
@cython.no_gc
cdef class Contact:
    """An enemy piece as one seat last saw it. It has no id."""
    cdef readonly Piece piece
    cdef readonly int square, owner, hits, seen
    cdef readonly bint visible

    cdef Contact copy(self)


cdef Contact new_contact(Piece piece, int owner, int square)


cdef inline object roster_key(int piece, int number):
    """A unit's id as a number, from its piece's index."""
    return <long long>number * PIECE_COUNT + piece
