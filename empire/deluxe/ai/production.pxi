# What each city builds next. It chooses only when it has just finished, so no work is lost.

cdef enum:
    FRONT_RANGE = 12
    HABIT_FIGHTER = 6  # cities for each
    HABIT_WARSHIP = 7
    WHIM_TRANSPORT = 8
    WHIM_OTHER = 4
    NO_FRONT = 1000


def choose_production(Campaign campaign not None):
    cdef Town town
    cdef Piece choice
    cdef list ready = [town for town in campaign.towns if town.work == 0]
    if not ready:
        return
    cdef Yards yards = Yards(campaign)
    for town in ready:
        choice = yards.by_need(town) if campaign.doctrine.plans else yards.by_habit(town)
        if campaign.doctrine.whimsical and choice is INFANTRY and campaign.side.turn > 1:
            choice = yards.on_a_whim(town)
        if campaign.doctrine.masterly and is_too_late(campaign.side, choice):
            choice = INFANTRY
        yards.begin(town, choice)
        if town.building is not choice:
            yield Step("build", {"city": campaign.side.board.xy(town.square), "type": choice.name})


cdef bint is_too_late(Side side, Piece piece) except -1:
    """Whether the turn limit would come before a new piece could do anything."""
    return 0 < side.terms.max_turns < side.turn + piece.first + FRONT_RANGE // piece.move


@cython.final
cdef class Landmass:
    cdef int own, hostile  # cities
    cdef int waiting       # places of spare troops
    cdef int slips         # transports begun
    cdef int room          # eighths of troops that its frontier and neutral cities will use
    cdef int eighths       # of troops that it will have no use for


@cython.final
cdef class Yards:
    cdef Campaign campaign
    cdef Weights* weights
    cdef Side side
    cdef int[PIECE_COUNT] fleet  # in service or begun
    cdef int aboard              # troops
    cdef int lift                # troops that want ships, with those
    cdef list landmasses, enemies

    def __cinit__(self, Campaign campaign not None):
        cdef Side side = campaign.side
        cdef Unit unit
        cdef Town town
        cdef Landmass land
        self.campaign, self.side, self.enemies = campaign, side, []
        self.weights = campaign.weights
        self.landmasses = [Landmass() for _ in range(campaign.survey.landmasses + 1)]
        cdef Squares frontier = campaign.survey.land_frontier
        cdef int square
        for square in frontier.items[:frontier.count]:
            land = self.under(square)
            land.eighths -= self.weights.frontier_demand
            land.room += self.weights.frontier_demand
        for unit in side.units.values():
            self.fleet[unit.piece.index] += 1
            if unit.piece.troop and unit.holder is not None:
                self.aboard += 1
            elif unit.piece.troop:
                land = self.under(unit.square)
                land.eighths += 8 * unit.piece.places
        for town in side.towns.values():
            self.count(town, self.under(town.square))
        for unit in campaign.spare:
            if unit.square != NOWHERE:
                land = self.under(unit.square)
                land.waiting += unit.piece.places
        self.lift = self.aboard
        for land in self.landmasses:
            self.lift += max(0, land.eighths // 8) if land.own else 0

    cdef inline Landmass under(self, int square):
        return self.landmasses[self.campaign.survey.landmass(square)]

    cdef count(self, Town town, Landmass land):
        if town.owner == NEUTRAL:
            land.eighths -= self.weights.neutral_demand
            land.room += self.weights.neutral_demand
        elif town.owner != self.side.seat:
            land.hostile += 1
            land.eighths -= self.weights.hostile_demand
            self.enemies.append(town)
        else:
            land.own += 1
            land.eighths += self.weights.own_supply
            if town.work:
                self.begin(town, town.building)

    cdef begin(self, Town town, Piece piece):
        cdef Landmass land = self.under(town.square)
        self.fleet[piece.index] += 1
        land.slips += piece is TRANSPORT

    cdef int front(self, Town town) except -1:
        """How far it is to the nearest enemy city."""
        cdef Town other
        cdef int nearest = NO_FRONT
        for other in self.enemies:
            nearest = min(nearest, self.side.board.distance(town.square, other.square))
        return nearest

    cdef Piece by_habit(self, Town town):
        cdef Side side = self.side
        cdef Unit unit
        cdef list spare = self.campaign.spare
        cdef int cities = side.cities, ships = self.fleet[TRANSPORT.index]
        cdef bint port = side.chart.on_coast(town.square), rear = self.front(town) > FRONT_RANGE
        if port and ships == 0 and (cities > 1 or len(spare) > 1):
            return TRANSPORT  # the first takes so long that it must be begun before it is needed
        wanted = (len(spare) + self.aboard) // TRANSPORT.hold + 1 + cities // 6
        if self.campaign.doctrine.whimsical:
            wanted = 1 + cities // WHIM_TRANSPORT
        if port and 0 < ships < min(wanted, 1 + cities * 2 // 3):
            for unit in spare:
                if side.board.distance(unit.square, town.square) <= FRONT_RANGE:
                    return TRANSPORT
        cdef int glut = 1 + (len(spare) > 2 * cities + TRANSPORT.hold)
        rotation = (DESTROYER, DESTROYER, SUBMARINE, CRUISER)
        warships = sum([self.fleet[(<Piece>piece).index] for piece in rotation[1:]])
        if port and rear and warships < cities // HABIT_WARSHIP * glut:
            return rotation[sum([side.numbered[(<Piece>piece).index] for piece in rotation]) % 4]
        if rear and self.fleet[FIGHTER.index] < (cities + 2) // HABIT_FIGHTER * glut:
            return FIGHTER
        return INFANTRY

    cdef Piece on_a_whim(self, Town town):
        """A little of everything, with no thought for the repeat discount."""
        whims = (INFANTRY, ARMOR, INFANTRY, BOMBER, INFANTRY, ARMOR, DESTROYER)
        cdef Piece piece = whims[(self.side.turn + town.square) % len(whims)]
        if piece is DESTROYER and not self.side.chart.on_coast(town.square):
            return INFANTRY
        affordable = piece.troop or self.affords(piece, WHIM_OTHER, self.side.cities)
        return piece if affordable else INFANTRY

    cdef Piece by_need(self, Town town):
        cdef Landmass land = self.under(town.square)
        cdef int front = self.front(town), cities = self.side.cities
        cdef bint port = self.side.chart.on_coast(town.square)
        if (
            port
            and (front > self.weights.safe_slip or not land.hostile)
            and self.needs_transport(town, land)
        ):
            return TRANSPORT
        # Troops that are stranded would be better replaced by anything that can leave.
        cdef int means = cities + (len(self.campaign.spare) if land.eighths >= 8 else 0)
        if front > self.weights.rear or self.campaign.known.stalled and not land.hostile:
            if (
                self.fleet[FIGHTER.index] * self.weights.each_fighter + self.weights.first_fighter
                <= means
            ):
                if self.fleet[FIGHTER.index] <= cities // 2:
                    return FIGHTER
            if port and self.affords(DESTROYER, self.weights.each_destroyer, means):
                return DESTROYER
            if (
                port
                and self.enemies
                and self.affords(SUBMARINE, self.weights.each_submarine, means)
            ):
                return SUBMARINE
            if port and self.enemies and self.affords(CRUISER, self.weights.each_cruiser, means):
                return CRUISER
            if self.enemies and self.affords(BOMBER, self.weights.each_bomber, means):
                return BOMBER
        if self.campaign.doctrine.masterly and not land.hostile:
            if port and self.enemies and front > self.weights.rear:
                if self.affords(BATTLESHIP, self.weights.each_battleship, means):
                    return BATTLESHIP
            if land.waiting >= self.weights.glut + land.slips * self.weights.slip_glut:
                return self.scarcest(town, port)
            if land.eighths >= 8 * self.weights.armor_surplus:
                return ARMOR
        long_march = land.hostile and front > self.weights.armor_front
        return ARMOR if long_march and cities >= self.weights.armor_cities else INFANTRY

    cdef Piece scarcest(self, Town town, bint port):
        """Of the pieces that need no ferry, the one that is furthest below its share."""
        cdef Piece piece, choice = None
        cdef int each, plenty, least = 0
        for piece, each in (
            (FIGHTER, self.weights.each_fighter),
            (BOMBER, self.weights.each_bomber),
            (DESTROYER, self.weights.each_destroyer),
            (SUBMARINE, self.weights.each_submarine),
            (CRUISER, self.weights.each_cruiser),
            (BATTLESHIP, self.weights.each_battleship),
        ):
            plenty = (self.fleet[piece.index] + 1) * each
            plenty *= 100 + self.weights.habit * (piece is not town.building)
            if (port or piece.domain == AIR) and (choice is None or plenty < least):
                choice, least = piece, plenty
        return choice

    cdef bint needs_transport(self, Town town, Landmass land) noexcept:
        cdef int ships = self.fleet[TRANSPORT.index], surplus = land.eighths // 8
        if self.side.cities < self.weights.first_cities and land.room:
            return False
        if (
            ships == 0
            and land.room < self.weights.first_room * self.side.cities
            and not land.hostile
        ):
            return True
        if self.voyage(town) > self.least_voyage(land) + self.weights.slip_detour:
            return False
        cdef int due = self.weights.first_transport + ships * self.weights.each_transport
        if 0 < ships < self.weights.most_early and not land.hostile and self.side.cities >= due:
            return True
        if ships == 0 and (
            self.side.cities >= self.weights.first_transport or surplus > self.weights.first_surplus
        ):
            return True
        return (
            surplus > self.weights.least_surplus + land.slips * self.weights.slip_surplus
            and ships * self.weights.ship_lift
            < self.lift + self.weights.repeat_bonus * (town.building is TRANSPORT)
        )

    cdef int voyage(self, Town port) noexcept:
        cdef Board board = self.side.board
        return board.distance(port.square, board.square(board.width // 2, board.height // 2))

    cdef int least_voyage(self, Landmass land) noexcept:
        cdef Town town
        cdef int least = NO_FRONT
        for town in self.campaign.towns:
            if self.under(town.square) is land and self.side.chart.on_coast(town.square):
                if town.building.troop or town.work == 0 and town.building is not TRANSPORT:
                    least = min(least, self.voyage(town))
        return least

    cdef bint affords(self, Piece piece, int each, int means) noexcept:
        return (self.fleet[piece.index] + 1) * each <= means
