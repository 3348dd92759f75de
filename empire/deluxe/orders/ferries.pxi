# Which ferry each troop is to take. standing/crossings.py has what they then do.

cdef enum:
    MUSTER_RANGE = 2  # idle troops this near to a ferry's start become its passengers
    SHORT_WALK = 8    # most quays are within this of their place


@cython.final
cdef class Ferries:
    """The ferries as they were at the last `review`."""
    cdef Navigator navigator
    cdef Side side
    cdef list transports, ships
    cdef dict quays           # by place
    cdef Survey survey        # the chart and the obstacles that the quays were found on
    cdef Obstacles obstacles
    cdef Paths land
    cdef dict choices         # by troop's type, square and goal: its ferry, until the next step
    cdef int steps
    cdef public dict targets  # by troop on `conquer`: where it is bound for now

    def __cinit__(self, Navigator navigator not None):
        cdef Unit unit
        self.navigator, self.side = navigator, navigator.side
        self.transports = [unit for unit in self.side.units.values() if unit.piece is TRANSPORT]
        self.ships, self.quays, self.choices, self.targets = [], {}, {}, {}

    def review(self):
        cdef Unit ship
        cdef int origin = NOWHERE
        self.ships = [ship for ship in self.transports if is_ferrying(ship)]
        if self.survey is not None:
            if self.survey is not survey_of(self.side) or not self.obstacles.are_all():
                self.quays, self.survey = {}, None
        for ship in self.ships:
            if ship.origin != origin:
                origin = ship.origin
                self.quay(origin)

    def lines(self):
        """The two ends of each."""
        cdef Unit ship
        return sorted({(ship.origin, ship.goal) for ship in self.ships if is_ferrying(ship)})

    cpdef int goal_of(self, Unit troop) except -2:
        """Where a troop is bound, or NO_SQUARE."""
        if troop.standing == CONQUER:
            return self.targets.get(troop, NOWHERE)
        return troop.goal if troop.standing == GOTO else NOWHERE

    cpdef int quay(self, int place) except -2:
        """The shore that is the shortest walk from a place, or NO_SQUARE."""
        cdef int square, limit, nearest = NOWHERE
        if among(self.side.chart.at(place), DRY) and self.side.chart.on_coast(place):
            # One that has only now come to light is not used before the next review.
            return self.quays.get(place, place)
        if place not in self.quays:
            if self.survey is None:
                self.survey, self.obstacles = survey_of(self.side), Obstacles(self.side)
            self.land = self.land or Paths(self.side)
            for limit in (SHORT_WALK, FAR):
                self.land.clear(DRY)
                self.land.aim(place)
                self.land.spread(limit)
                for square in survey_of(self.side).shore.listed():
                    if self.land.distance(square) < self.land.distance(nearest):
                        nearest = square
                if nearest != NOWHERE:
                    break
            self.quays[place] = nearest
        return self.quays[place]

    cpdef Unit ferry_for(self, Unit troop, int goal):
        """The ferry that would bring a troop ashore to a goal sooner than it could walk there."""
        if not (self.ships and troop.piece.troop and troop.holder is None):
            return None
        if self.steps != self.navigator.steps:
            self.choices, self.steps = {}, self.navigator.steps
        key = (<long long>goal << 16 | troop.square) << 4 | troop.piece.index
        if key not in self.choices:
            self.choices[key] = self.choose(troop, goal)
        return self.choices[key]

    cdef Unit choose(self, Unit troop, int goal):
        """The shortest trip, and of several ships on one line, the nearest that has room."""
        cdef Board board = self.side.board
        cdef Survey survey = survey_of(self.side)
        cdef Unit ship, best = None
        cdef int here = survey.landmass(troop.square), there = survey.landmass(goal)
        cdef int start = NOWHERE, end = NOWHERE, trip = FAR, shortest = FAR, rank, least = 0
        for ship in self.ships:
            if not is_ferrying(ship):
                continue
            if ship.origin != start or ship.goal != end:
                start, end, trip = ship.origin, ship.goal, FAR
                arrives = survey.landmass(end) == there and there != 0 and there != here
                helps = arrives or board.distance(end, goal) < board.distance(start, goal)
                if helps and survey.landmass(start) == here and self.can_join(troop, start):
                    trip = board.distance(troop.square, start) + board.distance(start, end)
                    trip += board.distance(end, goal)
            if trip < FAR and trip <= shortest:
                rank = FAR * (not may_board(self.side, troop, ship))
                rank += board.distance(ship.square, troop.square)
                if trip < shortest or rank < least:
                    best, shortest, least = ship, trip, rank
        if best is not None and there == here:
            walk = self.navigator.leg_to(troop, goal, True)
            if walk is not None and walk.length <= shortest:
                return None
        return best

    cdef bint can_join(self, Unit troop, int start) except -1:
        """At a line's first place, on the troop's own landmass. Mountains may keep armor off."""
        cdef int quay = self.quay(start)
        if quay == NOWHERE or troop.piece is not ARMOR:
            return quay != NOWHERE
        return self.navigator.leg_to(troop, quay, True) is not None

    def riders(self, Unit ship not None, int radius):
        """The troops near a ferry that are bound for it, and would fit aboard."""
        cdef Unit troop
        return self.navigator.census.oldest_first([
            troop for troop in self.navigator.census.gather(ship.square, radius)
            if self.goal_of(troop) != NOWHERE and may_board(self.side, troop, ship)
            and self.ferry_for(troop, self.goal_of(troop)) is ship
        ])

    def recruits(self):
        """The idle troops that are near a ferry's start or aboard it, each with its far end.

        Sentries count if they are aboard or in its port, where they guard nothing.
        """
        cdef Census census = self.navigator.census
        cdef Unit ship, troop
        cdef set idle = set()
        cdef list recruits = []
        for start in {ship.origin for ship in self.ships if is_ferrying(ship)}:
            for troop in census.gather(start, MUSTER_RANGE):
                if is_idle(troop, False):
                    idle.add(troop)
            for port in (start, self.quay(start)):
                for troop in census.gather(port, 0) if self.side.chart.at(port) == CITY else ():
                    if is_idle(troop, troop.holder is None):
                        idle.add(troop)
        for ship in self.ships:
            for troop in ship.cargo if is_ferrying(ship) else ():
                if is_idle(troop, True):
                    idle.add(troop)
        for troop in census.oldest_first(idle) if idle else ():
            for ship in () if self.side.enemies_in_sight(troop) else self.ships:
                if is_ferrying(ship) and troop.square != ship.goal and self.takes(ship, troop):
                    recruits.append((troop, ship.goal))
                    break
        return recruits

    cdef bint takes(self, Unit ship, Unit troop) except -1:
        if troop.holder is ship:
            return True
        near = self.side.board.distance(troop.square, ship.origin) <= MUSTER_RANGE
        near |= troop.square == self.quay(ship.origin)
        return near and not troop.skipped and self.ferry_for(troop, ship.goal) is ship


cdef inline bint is_ferrying(Unit ship) noexcept:
    return ship.standing == FERRY and ship.square != NOWHERE


cdef inline bint is_idle(Unit troop, bint or_sentry) noexcept:
    return troop.piece.troop and (troop.standing == AWAKE or or_sentry and troop.standing == SENTRY)


cpdef bint may_board(Side side, Unit troop, Unit ship) except -1:
    return troop.holder is None and side.has_room(ship, troop)
