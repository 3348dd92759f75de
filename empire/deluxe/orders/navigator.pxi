# Routes for all the units of one order, which share whatever can be shared.

cdef enum:
    DETOUR = 2        # the extra steps that a unit will take to get round a friend on the move
    MOST_FIELDS = 16  # guides, and beaches, that are kept at once: each is as large as the board

FUEL_RESERVE = RESERVE


@cython.final
cdef class Leg:
    """The next stretch of a unit's route."""
    cdef readonly int length      # of the whole route; 0 if the unit is at its goal
    cdef readonly list directions  # the next move; None if something is in the way
    cdef readonly int wanted      # the square that the route begins with
    cdef readonly int goal

    def __cinit__(self, int length, list directions, int wanted, int goal):
        self.length, self.directions, self.wanted, self.goal = length, directions, wanted, goal


@cython.final
cdef class Navigator:
    """It serves for one order, and must be told of each step that a unit takes meanwhile."""
    cdef readonly Side side
    cdef readonly Census census
    cdef Search search
    cdef dict places, homes, frontiers, beaches  # the aims so far
    cdef list guided      # those that have a guide, oldest first
    cdef dict cities      # by domain: the seat's number of cities, and those that are homes
    cdef list bases       # the units that aircraft land on
    cdef list party       # the unit that is taking a step, and its cargo
    cdef Paths field      # for `nearest_troops`
    cdef readonly int steps
    cdef long long drawn  # squares in the guides

    def __cinit__(self, Side side not None):
        self.side, self.census, self.search = side, Census(side), Search(side)
        self.places, self.homes, self.frontiers, self.beaches, self.cities = {}, {}, {}, {}, {}
        self.guided, self.party = [], []

    @property
    def work(self):
        """The squares that have been searched, with each guide at its price."""
        return self.search.work + self.drawn // GUIDE_PRICE

    def before_step(self, Unit unit not None):
        self.party = [unit, *unit.cargo]
        for unit in self.party:
            self.census.lift(unit)

    def after_step(self):
        cdef Unit unit
        for unit in self.party:
            self.census.set_down(unit)
            if unit.square == NOWHERE and self.side.units:  # armor may leave infantry in a city
                self.census.enter(next(reversed(self.side.units.values())))
        self.party = []
        self.steps += 1

    # Questions

    cpdef Leg leg_to(self, Unit unit, int square, bint charted=False):
        if square == unit.square:  # a search needs a first step, and an islet has none
            return Leg(0, None, square, square)
        return self.leg(unit, self.place(unit, square), charted)

    def leg_home(self, Unit unit not None, bint cities_only=False):
        return self.leg(unit, self.homes_of(unit, cities_only), False)

    def leg_to_explore(self, Unit unit not None):
        cdef Aims aims = self.frontier(unit)
        return None if aims is None else self.leg(unit, aims, True)

    def leg_to_beach(self, Unit ship not None, int place):
        return self.leg(ship, self.beaches_of(ship, place), False)

    def can_reach(self, Unit unit not None, int square):
        return self.has_route(unit, self.place(unit, square))

    def can_get_home(self, Unit unit not None, bint cities_only):
        return self.has_route(unit, self.homes_of(unit, cities_only))

    def can_explore(self, Unit unit not None, int origin):
        cdef Aims aims = self.frontier(unit)
        if aims is None:
            return False
        self.ask(unit, aims, True, NO_FRIENDS)
        return self.search.run(origin, ANY_ROUTE).length < FAR

    def way(self, Unit aircraft not None, int square, int goal, bint charted=False):
        """The length of an aircraft's route between two squares, friends aside; or None."""
        self.ask(aircraft, self.place(aircraft, goal), charted, NO_FRIENDS)
        if self.search.is_straight(square, goal):
            return self.side.board.distance(square, goal)
        cdef int length = self.search.run(square, LENGTH).length
        return None if length == FAR else length

    def nearest_city(self, Unit unit not None, int square, int limit):
        """The seat's own that a unit could reach soonest from a square, within a limit; or None."""
        cdef Aims aims = self.homes_of(unit, True)
        cdef int goal
        if aims.cost(square) != NO_AIM:
            return self.side.town_at(square)
        self.ask(unit, aims, False, NO_FRIENDS)
        cdef Ways ways = self.search.run(square, LENGTH, max(0, min(limit, FAR - 1)))
        for goal in ways.goals if ways.length < FAR else ():
            if goal != NOWHERE:
                return self.side.town_at(goal)
        return None

    def nearest_troops(self, list troops not None, dict costs not None, bint charted):
        """By city: of the troops whose best it is, at the cities' `costs`, the one that is nearest.

        Each comes with the length of its route, in half turns.
        """
        cdef Unit troop
        cdef Piece piece
        cdef int length
        cdef dict nearest = {}
        cdef Paths field = self.field or Paths(self.side)
        self.field = field
        for piece in (INFANTRY, ARMOR):
            alike = [troop for troop in troops if troop.piece is piece]
            if alike:
                field.clear(footing(piece) & ~(charted << UNEXPLORED), slow_going(piece))
                for city, cost in costs.items():
                    field.aim(city, cost)
                for troop in alike:
                    field.seek(troop.square)
                field.spread()
            for troop in alike:
                if field.reach(troop.square) < FAR:
                    city = field.heading(troop.square)
                    length = 2 * (field.reach(troop.square) - field.distance(city)) // piece.move
                    if city not in nearest or length < nearest[city][0]:
                        nearest[city] = length, troop
        return nearest

    def whole_route(self, Unit unit not None, int goal):
        """The squares that a unit would cross to a goal if nothing turned up; none if it cannot."""
        cdef Aims aims = self.place(unit, goal)
        cdef Ways ways = self.best_ways(unit, aims, False)
        cdef int square = unit.square
        cdef list squares = []
        while square != goal and ways.length < FAR:
            square += self.side.board.offset[straightest(self.side.board, square, &ways)]
            squares.append(square)
            self.ask(unit, aims, False, self.search.care)
            ways = self.search.run(square, FIRST_STEPS)
        return squares

    def turns_to(self, Unit unit not None, int goal):
        """How many turns after this one a troop or a ship would take to a goal; or None."""
        cdef int length = self.best_ways(unit, self.place(unit, goal), False).length
        cdef int cost, turns = 0, moves = 0 if unit.skipped else unit.moves
        if length == FAR:
            return None
        costs = [1] * length
        if slow_going(unit.piece):  # a move that is left over cannot be used on slow ground
            costs = [step_cost(self.side, unit, square) for square in self.whole_route(unit, goal)]
        for cost in costs:
            if cost > moves:
                turns, moves = turns + 1, unit.allowance()
            moves -= cost
        return turns

    # Aims

    cdef Aims place(self, Unit unit, int square):
        key = unit.piece.index, square
        if key not in self.places:
            self.places[key] = Aims(self.side, unit.piece, square)
        return self.places[key]

    cdef Homes homes_of(self, Unit unit, bint cities_only):
        """As `homes` lists them, but with no look at units that nothing lands on."""
        cdef Side side = self.side
        cdef Unit base
        count, squares = self.cities.get(unit.piece.domain, (None, None))
        if count != side.cities:
            squares = homes(side, unit, True)
            self.cities[unit.piece.domain] = side.cities, squares
        if unit.piece.domain == AIR and not cities_only:
            if self.bases is None:
                self.bases = [base for base in side.units.values() if base.piece.can_carry(FIGHTER)]
            squares = squares + [
                base.square for base in self.bases
                if base.square != NOWHERE and side.has_room(base, unit)
            ]
        key = unit.piece.index, cities_only
        cdef Homes aims = self.homes.get(key)
        if aims is None or aims.squares is not squares and aims.squares != squares:
            aims = self.homes[key] = Homes(side, unit.piece)
        aims.squares = squares
        return aims

    cdef Frontier frontier(self, Unit unit):
        """None if an aircraft has none in range."""
        cdef Frontier aims = self.frontiers.get(unit.piece.index)
        cdef Homes bases
        if aims is None:
            aims = self.frontiers[unit.piece.index] = Frontier(self.side, unit.piece)
            aims.census, aims.fixed = self.census, False
        aims.unit = unit
        if unit.piece.domain != AIR:
            return aims
        bases = self.homes_of(unit, False)
        if bases.guide is None or not bases.obstacles.are_all():  # else it is exact, in the air
            self.draw_guide(bases)
        aims.bases = bases.guide
        return None if aims.is_out_of_range() else aims

    cdef Beaches beaches_of(self, Unit ship, int place):
        cdef Piece troop = ARMOR if ship.places_taken() > len(ship.cargo) else INFANTRY
        key = ship.piece.index, troop.index, place
        cdef Beaches aims = self.beaches.get(key)
        if aims is None:
            if len(self.beaches) == MOST_FIELDS:
                del self.beaches[next(iter(self.beaches))]
            aims = self.beaches[key] = Beaches(self.side, ship.piece, place)
            aims.graded = True
        if aims.survey is not survey_of(self.side) or not aims.ashore.are_all():
            aims.draw_land(troop)
            self.drawn += self.side.board.size
        return aims

    # Searching

    cdef ask(self, Unit unit, Aims aims, bint charted, Care care):
        """Aims are given a guide once searches for them have cost as much as one."""
        if aims.guide is not None and not aims.obstacles.remain():
            aims.guide = None
        if aims.spent > aims.price:
            self.draw_guide(aims)
        self.search.ask(unit, aims, charted, care)

    cdef draw_guide(self, Aims aims):
        if aims not in self.guided:
            if len(self.guided) == MOST_FIELDS:
                (<Aims>self.guided.pop(0)).guide = None
            self.guided.append(aims)
        aims.draw_guide()
        self.drawn += self.side.board.size

    cdef bint has_route(self, Unit unit, Aims aims) except -1:
        self.ask(unit, aims, False, NO_FRIENDS)
        return self.search.run(unit.square, ANY_ROUTE).length < FAR

    cdef Ways best_ways(self, Unit unit, Aims aims, bint charted) except *:
        """Round the friends that will not move, or if there is no such way, through them."""
        self.ask(unit, aims, charted, PARKED_FRIENDS)
        cdef Ways ways = self.search.run(unit.square, FIRST_STEPS)
        if ways.length == FAR:
            self.ask(unit, aims, charted, NO_FRIENDS)
            ways = self.search.run(unit.square, FIRST_STEPS)
        return ways

    cdef Leg leg(self, Unit unit, Aims aims, bint charted):
        """None if there is no route."""
        cdef Ways ways = self.best_ways(unit, aims, charted)
        cdef int length = ways.length, direction = 0, square = unit.square
        if length == FAR:
            return None
        cdef int cost = aims.cost(square)
        if cost != NO_AIM and (cost < length or not self.search.is_open(square)):
            return Leg(0, None, square, square)
        while direction < 7 and ways.goals[direction] == NOWHERE:
            direction += 1
        cdef int wanted = square + self.side.board.offset[direction], goal = ways.goals[direction]
        cdef int moves = min(unit.moves, unit.fuel) if unit.piece.domain == AIR else unit.moves
        cdef Course course = self.follow(square, moves, ways, set())
        if not course and self.side.unit_grid.has(wanted) and wanted != goal:
            self.ask(unit, aims, charted, AND_THOSE_BESIDE)
            ways = self.search.run(square, FIRST_STEPS, min(length + DETOUR, FAR - 1))
            course = self.follow(square, moves, ways, set()) if ways.length < FAR else NO_COURSE
        return Leg(length, directions_of(course) or None, wanted, goal)

    cdef Course follow(self, int square, int moves, Ways ways, set tried) except -1:
        """A peaceful move along the ways: one step, or several for an aircraft over friends."""
        cdef Unit unit = self.search.unit
        cdef int direction, near
        cdef Passage passage
        cdef Course rest
        while (direction := straightest(self.side.board, square, &ways)) >= 0:
            ways.goals[direction], near = NOWHERE, square + self.side.board.offset[direction]
            passage = judge(self.side, unit, near, moves, unit.holder)
            if passage == ENTER or passage == BOARD or passage == TOUCH_DOWN:
                return one_step(direction)
            if passage != OVERFLY or (near, moves) in tried:
                continue
            if not self.has_gap(near, moves - 1, ways.length - 1):
                continue
            if not 0 <= self.search.aims.cost(square) < ways.length:  # or it is past its goal
                tried.add((near, moves))
                if rest := self.follow(near, moves - 1, self.search.run(near, FIRST_STEPS), tried):
                    return joined(one_step(direction), rest)
        return NO_COURSE

    cdef bint has_gap(self, int square, int radius, int length) except -1:
        """Whether the aircraft in hand might stop within some steps, on a route of some length."""
        cdef Unit aircraft = self.search.unit
        cdef int across, down, near
        for down in range(-radius, radius + 1):
            for across in range(-radius, radius + 1):
                near = square + down * self.side.board.stride + across
                if max(abs(across), abs(down)) + self.search.least(near) > length:
                    continue
                if judge(self.side, aircraft, near, 1, None) in (ENTER, TOUCH_DOWN):
                    return True
        return False


cdef int straightest(Board board, int square, Ways* ways) noexcept:
    """Of the directions that have a goal, the one that points best at it; or -1."""
    cdef int direction, spread, least = 0, best = -1
    for direction in range(8):
        if ways.goals[direction] != NOWHERE:
            spread = board.spread(square + board.offset[direction], ways.goals[direction])
            if best < 0 or spread < least:
                best, least = direction, spread
    return best


def open_next_turn(Side side not None, Unit unit not None, int square):
    """Whether only the moves already spent keep a unit from a square, as with armor and forest."""
    return judge_now(side, unit, square) == TOO_SLOW


def has_footing(Side side not None, Unit unit not None, int square):
    return among(side.chart.at(square), footing(unit.piece))
