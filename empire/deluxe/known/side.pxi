# One seat's knowledge: its own forces, its chart, and what it has seen of the others.


cdef class Terms:
    def __init__(self, seats, production, combat, colors, garrison_defends, touch_and_go,
                 airbase_capacity, victory_share, max_turns=0):
        self.seats, self.colors = seats, colors
        self.production, self.combat = production, combat
        self.garrison_defends, self.touch_and_go = garrison_defends, touch_and_go
        self.airbase_capacity, self.victory_share = airbase_capacity, victory_share
        self.max_turns = max_turns

    cpdef owner_name(self, int owner):
        return None if owner == NEUTRAL else self.seats[owner]


cdef class Side:
    def __cinit__(self, int seat, Terms terms not None, Board board not None):
        self.seat, self.terms, self.board = seat, terms, board
        self.turn = 1
        self.chart = Chart(board)
        self.units, self.towns, self.contacts, self.roster = {}, {}, {}, {}
        self.unit_grid, self.town_grid, self.contact_grid = Grid(board), Grid(board), Grid(board)
        self.eyes = <uint64_t*>PyMem_Calloc(board.size, sizeof(uint64_t))
        self.seen = <unsigned char*>PyMem_Calloc(board.size, 1)
        if self.eyes == NULL or self.seen == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.eyes)
        PyMem_Free(self.seen)

    cpdef Side copy(self):
        """The same knowledge, sharing nothing that changes."""
        cdef Side twin = Side(self.seat, self.terms, self.board)
        cdef Unit unit, passenger, same
        cdef Town town
        cdef Contact contact
        cdef int size = self.board.size
        twin.turn, twin.out, twin.cities = self.turn, self.out, self.cities
        twin.departed = self.departed
        twin.numbered, twin.losses, twin.kills = self.numbered, self.losses, self.kills
        twin.chart.trace(self.chart, 0, size)
        twin.chart.survey = self.chart.survey  # which is replaced, but never changed
        memcpy(twin.eyes, self.eyes, size * sizeof(uint64_t))
        memcpy(twin.seen, self.seen, size)
        for town in self.towns.values():
            twin.mark(town.copy())
        for contact in self.contacts.values():
            twin.note(contact.copy())
        for unit in self.units.values():
            same = unit.copy()
            twin.muster(same)
            if self.unit_at(unit.square) is unit:
                twin.unit_grid.put(unit.square, same)
        for unit in self.units.values():
            for passenger in unit.cargo:
                embark(twin.roster[passenger.key], twin.roster[unit.key])
        return twin

    cpdef Unit unit(self, str id):
        found = self.units.get(id)
        if found is None:
            raise OrderRefused(
                "unknown-unit",
                f"{self.terms.seats[self.seat]} has no unit {id}. `empire units` lists them.",
            )
        return found

    cdef muster(self, Unit unit):
        self.units[unit.id] = self.roster[unit.key] = unit
        self.troops += unit.piece.troop

    cdef strike_off(self, Unit unit):
        del self.units[unit.id], self.roster[unit.key]
        self.troops -= unit.piece.troop

    def piece_at(self, int square):
        """The seat's own piece that stands on a square, outside any city."""
        return self.unit_at(square)

    cdef mark(self, Town town):
        """Add a town that comes after all others in reading order."""
        self.town_grid.put(town.square, town)
        self.towns[town.square] = town

    cdef Town discover(self, int square, str name):
        cdef Town town = self.town_at(square)
        if town is None:
            town = Town(square, name)
            self.mark(town)
            self.towns = dict(sorted(self.towns.items()))
            self.chart.draw(square, CITY)
        return town

    cpdef list sightings(self):
        """The contacts in reading order, which a snapshot keeps and no hidden thing affects."""
        self.contact_grid.sort()
        return self.contact_grid.things[1:]

    cdef note(self, Contact contact):
        self.contact_grid.put(contact.square, contact)
        self.contacts[contact.square] = contact

    cdef forget(self, int square):
        self.contact_grid.take(square)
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
        if not holder.piece.can_carry(unit.piece):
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
