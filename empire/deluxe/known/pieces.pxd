cdef enum:
    PIECE_COUNT = 11
    CITY_SIGHT = 2
    MOST_MOVES = 6  # of any piece in a turn

cdef enum Domain:
    LAND, AIR, SEA

# How a piece shows to an observer. Each is one bit, and a piece sees a set of them.
cdef enum Profile:
    AFLOAT = 1      # surface ships; whatever can see at all sees these
    ASHORE = 2      # land and air units
    SUBMERGED = 4
    EVERY_PROFILE = 7


@cython.final
cdef class Piece:
    cdef readonly int index  # place in PIECES
    cdef readonly str name, letter
    cdef readonly int move, hits, shot, attack, defence, sight
    cdef readonly int first, repeat  # turns to build; 0 if no city builds it
    cdef readonly int fuel           # 0 for all but aircraft
    cdef readonly int hold           # places aboard when undamaged
    cdef readonly int places         # places that it takes in another's hold
    cdef readonly bint bombards
    cdef Domain domain
    cdef int profile, sees
    cdef int hold_per_hit            # places lost with each point of damage
    cdef tuple carries
    cdef readonly bint troop         # takes cities, and keeps a seat alive

    cdef bint can_carry(self, Piece piece) except -1


cdef Piece INFANTRY, ARMOR, AIRBASE, FIGHTER, BOMBER
cdef Piece TRANSPORT, DESTROYER, SUBMARINE, CRUISER, BATTLESHIP, CARRIER
