# The master's aircraft: each weighs every square that it can reach this turn.

cdef enum:
    SPAN = 2 * MOST_MOVES + 3  # of the window round an aircraft, with a rim that it never enters
    WINDOW = SPAN * SPAN
    UNVISITED = 255
    LEG = 2              # steps in one order: as far as it can see
    STALE_CITY = 40      # turns after which a foreign city is as worth a look as it can be
    OPEN_WATER = 4       # nearer the edge of the world than this, there is less to find
    SHORT_OF_FUEL = 100_000  # for each unit: more than anything that it could see is worth


def sweep(Campaign campaign not None):
    """Aircraft take turns at short legs, so that all can fall on whatever one of them finds."""
    cdef Airspace airspace = None
    cdef Unit unit
    cdef Course course
    for piece in (FIGHTER, BOMBER):
        if not (wing := campaign.pieces(piece)):
            continue
        airspace = airspace or Airspace(campaign)
        airspace.find_ways_home(wing[0])
        plan_sorties(campaign, campaign.land, campaign.sea, wing)
        while wing:
            airspace.review_ways_home(wing[0])
            flying, wing = wing, []
            for unit in flying:
                while unit.square != NOWHERE and unit.moves and (course := airspace.next_leg(unit)):
                    yield move_of(unit, course)
                    airspace.note_flight(unit)
                    if airspace.can_wait(unit):
                        wing.append(unit)
                        break
                    airspace.review_ways_home(unit)


@cython.final
cdef class Airspace:
    cdef Campaign campaign
    cdef Weights* weights
    cdef Side side
    cdef Paths home, sortie
    cdef list warships, transports
    cdef int sighted  # how many enemies were charted when the ways home were found
    cdef unsigned char* interest  # by square: what a look at it is worth, until it has had one

    # By place in the window: the best of the shortest flights there.
    cdef unsigned char[WINDOW] steps
    cdef int[WINDOW] squares, sights
    cdef Course[WINDOW] courses

    def __cinit__(self, Campaign campaign not None):
        cdef Piece piece
        cdef Unit ship
        self.campaign, self.side, self.weights = campaign, campaign.side, campaign.weights
        self.home, self.sortie = campaign.land, campaign.sea
        self.transports = campaign.pieces(TRANSPORT)
        self.warships = [
            ship for piece in PIECES if piece.domain == SEA and piece is not TRANSPORT
            for ship in campaign.pieces(piece)
        ]
        self.interest = <unsigned char*>PyMem_Calloc(self.side.board.size, 1)
        if self.interest == NULL:
            raise MemoryError
        self.rate_the_ground()
        self.rate_what_was_seen()

    def __dealloc__(self):
        PyMem_Free(self.interest)

    @cython.cdivision(True)
    cdef rate_the_ground(self):
        cdef Board board = self.side.board
        cdef Weights* weights = self.weights
        cdef unsigned char* ground = self.side.chart.ground
        cdef unsigned char* seen = self.side.seen
        cdef int x, y, square, depth, front = 0
        for y in range(board.height):
            square = (y + MARGIN) * board.stride + MARGIN
            for x in range(board.width):
                if x == 0 or (x + MARGIN) % SECTOR == 0:
                    front = min(2, self.campaign.known.hostility(square))
                if ground[square] == UNEXPLORED:
                    depth = min(x, y, board.width - 1 - x, board.height - 1 - y, OPEN_WATER)
                    self.interest[square] = weights.unknown_interest * depth // OPEN_WATER
                elif ground[square] == WATER and not seen[square]:
                    self.interest[square] = 1 + front * weights.sea_interest
                square += 1

    cdef rate_what_was_seen(self):
        """Cities may have changed hands, and a transport cannot have gone far."""
        cdef Side side = self.side
        cdef Town town
        cdef Contact contact
        cdef Unit ship
        cdef int radius
        for town in side.towns.values():
            if not town.visible:
                self.interest[town.square] = max(0, min(side.turn - town.seen, STALE_CITY))
        for contact in side.contacts.values():
            if contact.piece is TRANSPORT and not contact.visible:
                radius = TRANSPORT.move * max(1, min(side.turn - contact.seen, 2))
                self.rate_waters(contact.square, radius, self.weights.wake_interest)
        for ship in self.transports:
            if ship.cargo:
                self.rate_waters(ship.square, DESTROYER.move + 2, self.weights.convoy_interest)

    cdef rate_waters(self, int square, int radius, int interest):
        cdef int across, down, near
        for down in range(-radius, radius + 1):
            for across in range(-radius, radius + 1):
                near = square + down * self.side.board.stride + across
                if self.side.chart.at(near) == WATER and not self.side.vision(near):
                    self.interest[near] = max(self.interest[near], interest)

    cdef find_ways_home(self, Unit aircraft):
        find_bases(self.campaign, self.home, aircraft)
        self.home.spread(aircraft.piece.fuel + UNSAFE_BASE)
        self.sighted = self.campaign.known.charted.count

    cdef review_ways_home(self, Unit aircraft):
        if self.campaign.known.charted.count > self.sighted:  # they may stand in the way
            self.find_ways_home(aircraft)

    cdef bint can_wait(self, Unit unit) except -1:
        """Whether it would be safe though others took every square that it might stop on."""
        if unit.square == NOWHERE or unit.moves == 0:
            return True
        cdef int distance = self.home.distance(unit.square)
        return distance <= unit.moves or distance + RESERVE <= unit.fuel - unit.moves

    cdef note_flight(self, Unit unit):
        cdef int across, down, sight = unit.piece.sight, stride = self.side.board.stride
        if self.side.board.holds(unit.square):
            for down in range(-sight, sight + 1):
                for across in range(-sight, sight + 1):
                    self.interest[unit.square + down * stride + across] = 0
            self.campaign.known.look_round(unit.square, sight + LEG - 1)

    cdef Course next_leg(self, Unit unit) except -1:
        """The best strike in reach, else the start of the best flight, else no course."""
        cdef Side side = self.side
        cdef Board board = side.board
        cdef int[WINDOW] queue
        cdef int[8] shifts
        cdef int head = 0, tail = 1, place = WINDOW // 2, direction, near, onward, steps, sights
        cdef int moves = min(unit.moves, unit.fuel, MOST_MOVES), score, square
        cdef int best = -1000 * SHORT_OF_FUEL, best_gain = 0, target = NOWHERE
        cdef Course flight = NO_COURSE, strike = NO_COURSE
        cdef Passage passage
        for direction in range(8):
            near = board.offset[direction] + board.stride + 1
            shifts[direction] = (near // board.stride - 1) * SPAN + near % board.stride - 1
        memset(self.steps, UNVISITED, WINDOW)
        queue[0], self.squares[place], self.courses[place] = place, unit.square, NO_COURSE
        self.steps[place] = self.sights[place] = 0
        while head < tail:
            place, head = queue[head], head + 1
            square, steps = self.squares[place], self.steps[place]
            passage = self.passage(unit, square) if steps else ENTER
            if is_fight(passage):
                score = self.strike_gain(unit, place) - steps
                if score > best_gain:
                    best_gain, strike, target = score, self.courses[place], square
            if passage == ENTER or passage == TOUCH_DOWN:
                score = self.sights[place] + self.prospect(
                    unit, square, passage == TOUCH_DOWN if steps else not side.aloft(unit)
                )
                if score > best:
                    best, flight = score, self.courses[place]
            if steps == moves or passage != ENTER and passage != OVERFLY:
                continue
            for direction in range(8):
                onward, near = place + shifts[direction], square + board.offset[direction]
                if self.steps[onward] <= steps or not board.holds(near):
                    continue
                if passage == OVERFLY and side.chart.at(near) == CITY and not is_ours(side, near):
                    continue  # a bomber stays where it was, which cannot be over a friend
                sights = self.sights[place] + self.revealed(near, shifts[direction])
                if self.steps[onward] == UNVISITED:
                    queue[tail], tail = onward, tail + 1
                elif sights <= self.sights[onward]:
                    continue
                self.steps[onward], self.squares[onward] = steps + 1, near
                self.sights[onward] = sights
                self.courses[onward] = self.courses[place] | one_step(direction) << 4 * steps
        if strike:
            self.campaign.explain(unit, target)
        elif unit.fuel <= unit.piece.move:
            self.campaign.explain(unit, self.home.goal(unit.square), "refuel")
        else:
            self.campaign.explain(unit, self.sortie.goal(unit.square))
        return self.first_leg(unit, strike or flight)

    cdef inline Passage passage(self, Unit unit, int square) except UNJUDGED:
        cdef Side side = self.side
        cdef bint taken = side.unit_grid.has(square) or side.contact_grid.has(square)
        return judge(side, unit, square, 1, None) if taken or side.town_grid.has(square) else ENTER

    cdef inline int revealed(self, int square, int shift) noexcept:
        """The interest of what comes into sight with a step onto a square of the map."""
        cdef int stride = self.side.board.stride, total = 0, along
        cdef int down = (shift > 1) - (shift < -1), across = shift - down * SPAN
        cdef unsigned char* centre = self.interest + square
        if down:
            for along in range(-MARGIN, MARGIN + 1):
                total += centre[MARGIN * down * stride + along]
        if across:
            for along in range(-MARGIN + (down < 0), MARGIN + 1 - (down > 0)):
                total += centre[MARGIN * across + along * stride]
        return total

    cdef int prospect(self, Unit unit, int square, bint landed) except? -1:
        """What it is worth to end the turn on a square."""
        cdef Weights* weights = self.weights
        cdef int fuel = unit.fuel - unit.moves
        cdef int lacking = 0 if landed else self.home.distance(square) + RESERVE - fuel
        return (
            -weights.air_pull * min(self.sortie.distance(square), self.sortie.level)
            - weights.air_caution * self.campaign.known.danger(square)
            - SHORT_OF_FUEL * max(0, min(lacking, 2 * unit.piece.fuel))
        )

    cdef int strike_gain(self, Unit unit, int place) except? -1:
        """Nothing, if it could not land afterwards or a warship would do it better."""
        cdef Unit ship
        cdef int square = self.squares[place], steps = self.steps[place], saved
        cdef Contact enemy = self.side.contact_at(square)
        if enemy is None:  # a bombing ends its turn, a step short of the city
            steps = unit.moves + 1
        if self.home.reach(square) + RESERVE > unit.fuel - steps + 1:
            return 0
        if enemy is not None and enemy.piece is TRANSPORT:
            for ship in self.warships:
                if self.side.board.distance(ship.square, square) <= ship.moves == ship.piece.move:
                    return 0
        if enemy is None or not (saved := self.at_stake(enemy)):
            return gain(self.campaign, unit, square)
        saved *= win_chance(foresee(self.side, unit, square))
        return gain(self.campaign, unit, square) + saved

    cdef int at_stake(self, Contact enemy) except -1:
        """What its death would save: troops threaten our cities, and aircraft our transports."""
        cdef Board board = self.side.board
        cdef Unit ship
        cdef int direction
        if enemy.piece.troop:
            for direction in range(8):
                if is_ours(self.side, enemy.square + board.offset[direction]):
                    return self.weights.rescue_worth
        elif enemy.piece.domain == AIR:
            for ship in self.transports:
                if board.distance(ship.square, enemy.square) <= enemy.piece.move:
                    return self.weights.escort_worth
        return 0

    cdef Course first_leg(self, Unit unit, Course course) except -1:
        """It looks again before its last step, which decides what it ends its turn beside."""
        cdef int square = unit.square, length = 0, most = LEG if unit.moves > LEG else 1
        cdef Course rest = course
        while rest and (length < most or self.side.unit_grid.has(square)):
            square += self.side.board.offset[first_step(rest)]
            rest, length = later_steps(rest), length + 1
        return course & ((1 << 4 * length) - 1)
