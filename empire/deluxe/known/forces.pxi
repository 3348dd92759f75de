# Units, cities and enemies, as one seat knows them.

NO_SQUARE, NEUTRAL_OWNER = NOWHERE, NEUTRAL
STANDING_ORDERS = (
    None, "sentry", "goto", "explore", "patrol", "escort", "home", "wait full", "wait repaired",
    "ferry", "delegate", "conquer",
)
RALLY_ORDERS = ("conquer", "explore")  # what a city may give its new units, in place of a goal


cdef class Unit:
    def __init__(self, Piece piece not None, int owner, int number):
        self.id = f"{piece.letter}{number}"
        self.key = roster_key(piece.index, number)
        self.piece, self.owner, self.number = piece, owner, number
        self.hits, self.moves, self.fuel = piece.hits, piece.move, piece.fuel
        self.square = self.goal = self.origin = NOWHERE
        self.cargo = []

    cdef Unit copy(self):
        """The same unit, but empty and aboard nothing."""
        cdef Unit twin = Unit.__new__(Unit)
        twin.id, twin.key, twin.piece = self.id, self.key, self.piece
        twin.owner, twin.number, twin.square = self.owner, self.number, self.square
        twin.hits, twin.moves, twin.fuel = self.hits, self.moves, self.fuel
        twin.standing, twin.goal, twin.origin = self.standing, self.goal, self.origin
        twin.ward, twin.skipped, twin.cargo = self.ward, self.skipped, []
        return twin

    cdef int allowance(self) noexcept:
        """Moves at the start of a turn."""
        if self.piece.domain == SEA and 2 * self.hits <= self.piece.hits:
            return 1
        return self.piece.move

    cpdef int places_taken(self) except -1:
        cdef Unit passenger
        cdef int places = 0
        for passenger in self.cargo:
            places += passenger.piece.places
        return places

    cdef stand(self, Standing standing, int goal=NOWHERE, int origin=NOWHERE, str ward=None):
        self.standing, self.goal, self.origin, self.ward = standing, goal, origin, ward
        self.skipped = False

    cpdef bint under_way(self) noexcept:
        """Whether its standing order will take it off its square."""
        return self.standing in (GOTO, EXPLORE, PATROL, HOME, FERRY, CONQUER)

    @property
    def order(self):
        return STANDING_ORDERS[<int>self.standing]


cdef class Town:
    def __init__(self, int square, str name not None):
        self.square, self.name, self.owner, self.rally = square, name, NEUTRAL, NOWHERE

    cdef Town copy(self):
        cdef Town twin = Town.__new__(Town)
        twin.square, twin.name, twin.owner = self.square, self.name, self.owner
        twin.seen, twin.visible, twin.efficiency = self.seen, self.visible, self.efficiency
        twin.building, twin.work, twin.repeating = self.building, self.work, self.repeating
        twin.rally, twin.first_order, twin.delegated = self.rally, self.first_order, self.delegated
        return twin

    @property
    def rally_order(self):
        return STANDING_ORDERS[<int>self.first_order]


cdef class Contact:
    cdef Contact copy(self):
        cdef Contact twin = new_contact(self.piece, self.owner, self.square)
        twin.hits, twin.seen, twin.visible = self.hits, self.seen, self.visible
        return twin


cdef Contact new_contact(Piece piece, int owner, int square):
    cdef Contact contact = Contact.__new__(Contact)
    contact.piece, contact.owner, contact.square = piece, owner, square
    return contact
