# Where enemies may be, and whether the war is getting anywhere.

cdef enum:
    SECTOR = 5  # squares a side
    MOST_FLEETS = 8


cdef class Intelligence:
    """It knows nothing until it is told to `assess`."""

    def __cinit__(self, Side side not None, Doctrine doctrine not None):
        self.side, self.doctrine, self.weights = side, doctrine, &doctrine.weights
        self.fleets, self.since, self.charted = {}, side.turn, Grid(side.board)
        self.across = side.board.stride // SECTOR + 3
        cdef int sectors = sector(self, side.board.size) + 2 * self.across
        self.strongholds = <int*>PyMem_Calloc(sectors, sizeof(int))
        self.peril = <unsigned char*>PyMem_Calloc(side.board.size, 1)
        if self.strongholds == NULL or self.peril == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.strongholds)
        PyMem_Free(self.peril)

    def assess(self, memo):
        cdef Side side = self.side
        cdef Town town
        cdef int down, along, middle
        read_memo(self, memo)
        note_fleets(self)
        self.stalled = self.since < side.turn - self.weights.patience
        for town in side.towns.values():
            if town.owner != side.seat and town.owner != NEUTRAL:
                middle = sector(self, town.square)
                for down in range(-1, 2):
                    for along in range(-1, 2):
                        self.strongholds[middle + down * self.across + along] += 1
        self.chart_perils()

    cdef chart_perils(self):
        cdef Side side = self.side
        cdef Contact contact
        cdef Town town
        memset(self.peril, 0, side.board.size)
        self.charted = Grid(side.board)
        for town in side.towns.values():
            if town.owner != side.seat and town.owner != NEUTRAL:
                imperil(self, town.square, 1, self.weights.city_peril, False)
        for contact in side.contacts.values():
            self.chart_peril(contact)

    cdef chart_peril(self, Contact contact):
        cdef Piece piece = contact.piece
        self.charted.put(contact.square, contact)
        if piece.domain == LAND:
            imperil(self, contact.square, piece.move, self.weights.troop_peril, piece.troop)
        elif piece is TRANSPORT:
            imperil(self, contact.square, piece.move + 1, 0, True)
        elif piece.domain == SEA:
            imperil(self, contact.square, piece.move, self.weights.warship_peril, False)

    cdef look_round(self, int square, int radius):
        """Chart the peril from whatever has just been sighted near a square."""
        cdef int along, down, near
        for down in range(-radius, radius + 1):
            for along in range(-radius, radius + 1):
                near = square + down * self.side.board.stride + along
                if self.side.contact_grid.has(near) and not self.charted.has(near):
                    self.chart_peril(self.side.contact_at(near))

    def memo(self):
        cdef Side side = self.side
        note_fleets(self)
        if side.cities > self.record:
            self.record, self.since = side.cities, side.turn
        latest = sorted([(turn, square) for square, turn in self.fleets.items()])[-MOST_FLEETS:]
        fleets = [[*side.board.xy(square), turn] for turn, square in latest]
        return {"fleets": fleets, "record": self.record, "since": self.since}

    cdef inline int danger(self, int square) noexcept:
        return 0 if self.stalled or not 0 <= square < self.side.board.size else self.peril[square]

    cdef int hostility(self, int square) noexcept:
        """How many enemy cities are near."""
        return self.strongholds[sector(self, square)] if self.side.board.holds(square) else 0


cdef read_memo(Intelligence known, memo):
    cdef int turn, record, since
    try:
        fleets = {known.side.board.locate([x, y]): turn for x, y, turn in memo["fleets"]}
        record, since = memo["record"], memo["since"]
    except (LookupError, OrderRefused, OverflowError, TypeError, ValueError):
        return  # there is none, or it is another player's: start afresh
    known.fleets, known.record, known.since = fleets, record, since


cdef note_fleets(Intelligence known):
    cdef Side side = known.side
    cdef Contact contact
    cdef int square, turn
    known.fleets = {
        square: turn for square, turn in known.fleets.items()
        if side.turn - known.weights.fleet_memory <= turn <= side.turn and not side.vision(square)
    }
    for contact in side.sightings():
        if contact.piece.domain == SEA:
            known.fleets[contact.square] = side.turn if contact.visible else contact.seen


cdef int sector(Intelligence known, int square) noexcept:
    cdef Board board = known.side.board
    return (board.row(square) // SECTOR + 1) * known.across + board.column(square) // SECTOR + 1


cdef void imperil(Intelligence known, int square, int radius, int peril, bint invader) noexcept:
    """Only an invader can reach what is inside a city, but it destroys it all."""
    cdef int along, down, near, added
    cdef Ground ground
    for down in range(-radius, radius + 1):
        for along in range(-radius, radius + 1):
            near = square + down * known.side.board.stride + along
            ground, added = known.side.chart.at(near), peril
            if ground == CITY and known.weights.port_peril:
                if known.side.town_at(near).owner == known.side.seat:
                    added = known.weights.port_peril * invader
            if ground != EDGE:
                known.peril[near] = min(255, known.peril[near] + added)
