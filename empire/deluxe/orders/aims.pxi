# Where a route may end. Each aim has a cost, and a unit makes for the least distance plus cost.

cdef enum:
    NO_AIM = -1        # in place of a cost
    GUIDE_PRICE = 4    # a guide costs about as much as a search of one square in this many
    MOST_DULLNESS = 8  # how much further one goes for a frontier with more behind it


@cython.final
cdef class Obstacles:
    """The enemies and foreign cities that barred every route at one moment."""
    cdef Side side
    cdef list enemies
    cdef int cities, towns

    def __cinit__(self, Side side not None):
        cdef Contact contact
        self.side, self.cities, self.towns = side, side.cities, len(side.towns)
        self.enemies = [contact.square for contact in side.contacts.values() if contact.visible]

    cdef bint remain(self) except -1:
        """Whether none has gone, so that no route can have become shorter."""
        cdef Contact contact
        for square in self.enemies:
            contact = self.side.contact_at(square)
            if contact is None or not contact.visible:
                return False
        return self.cities == self.side.cities

    cdef bint are_all(self) except -1:
        """Whether none has come either."""
        cdef Contact contact
        cdef int visible = 0
        for contact in self.side.contacts.values():
            visible += contact.visible
        return visible == len(self.enemies) and self.towns == len(self.side.towns) and self.remain()


cdef class Aims:
    """One square; or in a subclass, many. Of equally good aims the cheapest wins, then the last.

    Units of one type share their aims, and so the guide that is drawn for them.
    """
    cdef Side side
    cdef Piece piece
    cdef int centre          # no aim is nearer than this square, cost included; or NOWHERE
    cdef bint fixed          # whether each aim keeps its cost, if it stays one
    cdef bint graded         # whether its bounds count costs, so may be above 0 on an aim
    cdef Grid order          # the `listing` from last to first, once it has been needed
    cdef Paths guide         # distances that no route can beat, or None
    cdef Obstacles obstacles  # as they were when the guide was drawn
    cdef long long spent     # on searches, since then
    cdef long long price     # what they must cost before the guide is drawn anew
    cdef int wasted          # the most by a search that found no route

    def __init__(self, Side side not None, Piece piece not None, int centre=NOWHERE):
        self.side, self.piece, self.centre, self.fixed = side, piece, centre, True
        self.price = side.board.size // GUIDE_PRICE

    cdef int cost(self, int square) except -2:
        return 0 if square == self.centre else NO_AIM

    cdef list listing(self):
        """All the aims, and perhaps other squares."""
        return [self.centre]

    cdef sketch(self, Paths guide):
        """Aim a guide, at no more than the cost that any aim will ever have."""
        for square in self.listing():
            guide.aim(square)

    cdef Grid ordered(self):
        if self.order is None:
            self.order = Grid(self.side.board)
            for square in reversed(self.listing()):
                if not self.order.has(square):
                    self.order.put(square, True)
        return self.order

    cdef draw_guide(self):
        """It ignores friends, and exploring can only lengthen a route, so it lasts."""
        if self.guide is None:
            self.guide, self.price = Paths(self.side), self.side.board.size // GUIDE_PRICE
        self.price = min(2 * self.price, 1 << 30)  # as searches stayed dear, a new one may not help
        self.guide.clear(footing(self.piece), slow_going(self.piece))
        self.sketch(self.guide)
        self.guide.spread()
        self.obstacles, self.spent = Obstacles(self.side), 0


@cython.final
cdef class Homes(Aims):
    cdef list squares

    cdef int cost(self, int square) except -2:
        return 0 if self.ordered().has(square) else NO_AIM

    cdef list listing(self):
        return self.squares


@cython.final
cdef class Frontier(Aims):
    """The edge of the known, for the `unit` in hand. An aircraft must be able to come back."""
    cdef Census census
    cdef Unit unit
    cdef Paths bases    # for an aircraft
    cdef Survey survey  # that `order` was taken from

    cdef int cost(self, int square) except -2:
        if not self.is_aim(square):
            return NO_AIM
        if self.survey is not survey_of(self.side):
            self.survey, self.order = survey_of(self.side), None
        cdef int dullness = self.survey.dullness(square, 2 * self.piece.move, MOST_DULLNESS)
        return min(dullness + self.census.crowding(self.unit, square), MOST_COST)

    cdef bint is_aim(self, int square) noexcept:
        cdef Side side = self.side
        cdef int grounds = footing(self.piece) & ~(1 << UNEXPLORED | 1 << CITY)
        if not among(side.chart.at(square), grounds) or side.contact_grid.has(square):
            return False
        if self.bases is not None:
            trip = side.board.distance(self.unit.square, square) + self.bases.distance(square)
            if trip + RESERVE > self.unit.fuel:
                return False
        return side.chart.borders(square, 1 << UNEXPLORED)

    cdef bint is_out_of_range(self) noexcept:
        """Whether an aircraft has no aim at all, which a search would cover the chart to learn."""
        cdef int across, down, radius = self.unit.fuel - RESERVE
        for down in range(-radius, radius + 1):
            for across in range(-radius, radius + 1):
                if self.is_aim(self.unit.square + down * self.side.board.stride + across):
                    return False
        return True

    cdef list listing(self):
        cdef Survey survey = survey_of(self.side)
        return survey.land_frontier.listed() + survey.sea_frontier.listed()

    cdef sketch(self, Paths guide):
        """The frontier only ever moves on, into what is now unexplored."""
        cdef int square
        for square in self.listing():
            if among(self.side.chart.at(square), footing(self.piece)):
                guide.aim(square)
        for square in range(self.side.board.size):
            if self.side.chart.at(square) == UNEXPLORED:
                guide.aim(square)


@cython.final
cdef class Beaches(Aims):
    """For a ship whose troops are bound for the centre: free shores, and it too if unexplored."""
    cdef Paths land
    cdef Survey survey     # the chart and the obstacles that `land` was drawn on
    cdef Obstacles ashore

    cdef draw_land(self, Piece troop):
        cdef Ground ground = self.side.chart.at(self.centre)
        self.survey, self.ashore = survey_of(self.side), Obstacles(self.side)
        self.land, self.guide, self.order = self.land or Paths(self.side), None, None
        self.land.clear(footing(troop) & (DRY | (ground == UNEXPLORED) << UNEXPLORED))
        if ground != WATER:
            self.land.aim(self.centre)
        self.land.spread()

    cdef int cost(self, int square) except -2:
        cdef Ground ground = self.side.chart.at(square)
        if not among(ground, DRY):
            return 0 if square == self.centre and ground == UNEXPLORED else NO_AIM
        if self.land.distance(square) == FAR or not self.side.chart.on_coast(square):
            return NO_AIM
        cdef Unit friend = self.side.unit_at(square)
        if friend is not None and not friend.under_way():
            return NO_AIM
        return min(MARCH * self.land.distance(square), MOST_COST)

    cdef list listing(self):
        return self.survey.shore.listed()

    cdef sketch(self, Paths guide):
        if self.side.chart.at(self.centre) == UNEXPLORED:
            guide.aim(self.centre)
        for square in self.listing():
            if self.land.distance(square) < FAR:
                guide.aim(square, MARCH * self.land.distance(square))
