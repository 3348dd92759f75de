ctypedef struct Bout:
    # In each round the attacker hits with chance attack / (attack + defence).
    int attack, defence
    int attacker_hits, attacker_shot
    int defender_hits, defender_shot

cdef Bout unit_bout(
    Terms terms, Unit attacker, Piece piece, int owner, int hits, int ground
) except *
cdef Bout city_bout(Terms terms, Unit attacker, int owner) except *
cdef Bout foresee(Side side, Unit attacker, int square) except *
cdef tuple chance(Bout bout)
