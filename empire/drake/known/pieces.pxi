"""What can be on the board, and what goes into each."""

Piece = namedtuple("Piece", "name letter goods note")

# In the order of the kinds in pieces.pxd.
PIECES = (
    Piece("population", "P", (), "Walks, occupies and builds; carries one good"),
    Piece("merchant", "M", ("steel", "oil"), "Carries any population and goods"),
    Piece("battleship", "B", ("steel", "oil"), "Carries armies; sinks merchants"),
    Piece("airplane", "F", ("steel", "oil", "chemicals"), "Flies anywhere, with one bomb"),
    Piece("army", "A", ("steel", "oil", "chemicals"), "Takes one population; crushes all"),
    Piece("bomb", "", ("chemicals",), "On doubles, clears its square"),
    Piece("fort", "", ("gold", "steel"), "On a corner; two close an edge"),
)
KINDS = tuple([piece.name for piece in PIECES])
UNITS = KINDS[:UNIT_KINDS]

cdef int[FORT + 1] RECIPES
RECIPES[:] = [sum([1 << GOODS.index(good) for good in piece.goods]) for piece in PIECES]


cdef bint takes(int kind, int good) noexcept:
    return RECIPES[kind] >> good & 1


@cython.final
cdef class Unit:
    def __cinit__(self, int kind, int number, int owner):
        if not 0 <= kind < UNIT_KINDS:
            raise ValueError("there is no such kind of unit")
        self.kind, self.number, self.owner = kind, number, owner
        self.id = f"{PIECES[kind].letter}{number}"

    cdef Unit copy(self):
        """It is aboard the same ship, not a copy."""
        cdef Unit twin = Unit(self.kind, self.number, self.owner)
        twin.square, twin.ship = self.square, self.ship
        twin.hold, twin.armed = self.hold, self.armed
        return twin

    @property
    def type(self):
        return KINDS[self.kind]
