# One seat's knowledge: its own forces, its chart, and what it has seen of the others.

NO_SQUARE, NEUTRAL_OWNER = NOWHERE, NEUTRAL
STANDING_ORDERS = (
    None, "sentry", "goto", "explore", "patrol", "escort", "home", "wait full", "wait repaired",
    "ferry", "delegate",
)


cdef class Terms:
    def __init__(self, seats, production, combat, colors, garrison_defends, touch_and_go,
                 airbase_capacity, victory_share):
        self.seats, self.colors = seats, colors
        self.production, self.combat = production, combat
        self.garrison_defends, self.touch_and_go = garrison_defends, touch_and_go
        self.airbase_capacity, self.victory_share = airbase_capacity, victory_share

    cpdef owner_name(self, int owner):
        return None if owner == NEUTRAL else self.seats[owner]


cdef class Unit:
    def __cinit__(self, Piece piece not None, int owner, int number):
        self.id = f"{piece.letter}{number}"
        self.piece, self.owner, self.number = piece, owner, number
        self.hits, self.moves, self.fuel = piece.hits, piece.move, piece.fuel
        self.square = self.goal = self.origin = NOWHERE
        self.cargo = []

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
        return self.standing in (GOTO, EXPLORE, PATROL, HOME, FERRY)

    @property
    def order(self):
        return STANDING_ORDERS[<int>self.standing]


cdef class Town:
    def __cinit__(self, int square, str name not None):
        self.square, self.name, self.owner, self.rally = square, name, NEUTRAL, NOWHERE


cdef class Contact:
    def __cinit__(self, Piece piece not None, int owner, int square):
        self.piece, self.owner, self.square = piece, owner, square


cdef class Side:
    def __cinit__(self, int seat, Terms terms not None, Board board not None):
        self.seat, self.terms, self.board = seat, terms, board
        self.turn = 1
        self.chart = Chart(board)
        self.units, self.towns, self.contacts = {}, {}, {}
        self.unit_grid, self.contact_grid = [None] * board.size, [None] * board.size
        self.eyes = <int*>PyMem_Calloc(board.size * PROFILES, sizeof(int))
        self.seen = <unsigned char*>PyMem_Calloc(board.size, 1)
        if self.eyes == NULL or self.seen == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.eyes)
        PyMem_Free(self.seen)

    cpdef Unit unit(self, str id):
        found = self.units.get(id)
        if found is None:
            raise OrderRefused(
                "unknown-unit",
                f"{self.terms.seats[self.seat]} has no unit {id}. `empire units` lists them.",
            )
        return found

    def piece_at(self, int square):
        """The seat's own piece that stands on a square, outside any city."""
        return self.unit_grid[square]

    cdef Town discover(self, int square, str name):
        cdef Town town = self.towns.get(square)
        if town is None:
            town = self.towns[square] = Town(square, name)
            self.towns = dict(sorted(self.towns.items()))
            self.chart.draw(square, CITY)
        return town

    cpdef list sightings(self):
        """The contacts in reading order, which a snapshot keeps and no hidden thing affects."""
        return [self.contact_grid[square] for square in sorted(self.contacts)]

    cdef note(self, Contact contact):
        self.contact_grid[contact.square] = self.contacts[contact.square] = contact

    cdef forget(self, int square):
        self.contact_grid[square] = None
        self.contacts.pop(square, None)

    def sight_rows(self):
        """The map with + for each square in sight, and a space for the rest."""
        cdef int x, y, start
        cdef bytearray row = bytearray(self.board.width)
        rows = []
        for y in range(self.board.height):
            start = self.board.square(0, y)
            for x in range(self.board.width):
                row[x] = ord("+") if self.vision(start + x) else ord(" ")
            rows.append(row.decode())
        return rows

    cpdef bint in_city(self, Unit unit) noexcept:
        return self.chart.at(unit.square) == CITY

    cpdef bint aloft(self, Unit unit) except -1:
        return unit.piece.domain == AIR and unit.holder is None and not self.in_city(unit)

    cdef list garrison(self, int square):
        """The units in a city, oldest first, without their cargo."""
        cdef Unit unit
        return [
            unit for unit in self.units.values() if unit.square == square and unit.holder is None
        ]

    cpdef int capacity(self, Unit holder) except -1:
        cdef Piece piece = holder.piece
        if piece is AIRBASE:
            return self.terms.airbase_capacity
        return max(0, piece.hold - piece.hold_per_hit * (piece.hits - holder.hits))

    cpdef bint has_room(self, Unit holder, Unit unit) except -1:
        if unit.piece not in holder.piece.carries:
            return False
        return (
            unit.holder is holder
            or holder.places_taken() + unit.piece.places <= self.capacity(holder)
        )

    cpdef int build_time(self, Town town) except -1:
        cdef int base = town.building.repeat if town.repeating else town.building.first
        cdef int handicap = self.terms.production[self.seat]
        return (base * handicap + town.efficiency - 1) // town.efficiency

    cpdef list enemies_in_sight(self, Unit unit):
        """The contacts that this unit sees with its own eyes."""
        cdef Contact contact
        cdef int across, down, radius = unit.piece.sight
        cdef list enemies = []
        if self.contacts:
            for down in range(-radius, radius + 1):
                for across in range(-radius, radius + 1):
                    contact = self.contact_at(unit.square + down * self.board.stride + across)
                    if contact and contact.visible and contact.piece.profile & unit.piece.sees:
                        enemies.append(contact)
        return enemies
