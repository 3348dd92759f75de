@cython.final
cdef class Doctrine:
    """How one level plays. Every level knows only what its seat knows."""
    cdef Weights weights
    cdef int rounds          # of sharing out goals; with one, each unit makes for the nearest
    cdef bint reckless       # attacks whatever it can reach, at any odds
    cdef bint whimsical      # builds a little of everything, and too few transports
    cdef bint garrisons      # keeps infantry in each city, as beginners do, though it is no use
    cdef bint curious        # explores where most is unknown, not just what is nearest
    cdef bint plans          # counts units that are still being built, and builds to need
    cdef readonly bint wary  # weighs wounds and cargo, remembers fleets, guards and escorts
    cdef bint masterly       # has every idea that came after the expert
