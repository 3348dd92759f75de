# What each city builds next. It chooses only when it has just finished, so no work is lost.

cdef enum:
    FRONT_RANGE = 12
    HABIT_FIGHTER = 6  # cities for each
    HABIT_WARSHIP = 7
    WHIM_TRANSPORT = 8
    WHIM_OTHER = 4
    NO_FRONT = 1000
    ARMOR_TO_INFANTRY = 3  # at most
    ROOMY = 1200  # squares for each seat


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
    cdef int best_port     # the greatest centrality of those that build troops, for the master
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
        for town in campaign.towns if campaign.doctrine.masterly else ():
            if town.building.troop and side.chart.on_coast(town.square):
                land = self.under(town.square)
                land.best_port = max(land.best_port, self.centrality(town))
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
        cdef Weights* weights = self.weights
        cdef Piece piece
        cdef int front = self.front(town), cities = self.side.cities
        cdef bint port = self.side.chart.on_coast(town.square)
        if (
            port
            and (front > weights.safe_slip or not land.hostile)
            and self.needs_transport(town, land)
        ):
            return TRANSPORT
        # Troops that are stranded would be better replaced by anything that can leave.
        cdef int stranded = len(self.campaign.spare) if land.eighths >= 8 else 0
        cdef int means = cities + stranded * weights.spare_means // 8
        cdef bint masterly = self.campaign.doctrine.masterly
        if stranded or self.enemies:
            means += weights.cramped_means * self.cramp() // ROOMY
        if front > weights.rear or self.campaign.known.stalled and not land.hostile:
            piece = self.scarcest(town, port, means) if masterly else self.first_due(port, means)
            if piece is not None:
                return piece
        if masterly and self.lacks_infantry():
            return INFANTRY
        cdef int lean = (town.building is ARMOR) - (town.building is INFANTRY)
        lean *= weights.armor_habit * town.repeating
        if land.hostile:
            long_march = front + lean > weights.armor_front and cities >= weights.armor_cities
            return ARMOR if long_march else INFANTRY
        # Troops that must wait for a ship may as well take longer, and be quicker once ashore.
        waits = land.eighths >= 8 * (weights.armor_surplus - lean)
        return ARMOR if masterly and waits else INFANTRY

    cdef int cramp(self) except -1:
        """By how many squares each seat's share of the world is less than roomy."""
        cdef Board board = self.side.board
        return max(0, ROOMY - board.width * board.height // len(self.side.terms.seats))

    cdef bint lacks_infantry(self) noexcept:
        """Only infantry crosses mountains, and they may be what has stalled the war."""
        return (
            self.campaign.known.stalled
            or self.fleet[INFANTRY.index] < self.fleet[ARMOR.index] // ARMOR_TO_INFANTRY
        )

    cdef Piece first_due(self, bint port, int means):
        cdef Piece piece
        if self.price(FIGHTER) <= means and self.fleet[FIGHTER.index] <= self.side.cities // 2:
            return FIGHTER
        for piece in (DESTROYER, SUBMARINE, CRUISER, BOMBER):
            if self.price(piece) <= means and self.has_use_for(piece, port):
                return piece
        return None

    cdef Piece scarcest(self, Town town, bint port, int means):
        """The aircraft or warship that is furthest below its share, if any is."""
        cdef Piece piece, choice = None
        cdef int price, least = 100 * means + 1
        cdef int percent = 100 + self.weights.retool * (town.building.troop and town.repeating)
        for piece in (FIGHTER, BOMBER, DESTROYER, SUBMARINE, CRUISER, BATTLESHIP):
            price = self.price(piece) * (percent - self.weights.habit * (piece is town.building))
            if price < least and self.has_use_for(piece, port):
                choice, least = piece, price
        return choice

    cdef bint has_use_for(self, Piece piece, bint port) except -1:
        scouts = piece is FIGHTER or piece is DESTROYER
        return (port or piece.domain == AIR) and (scouts or len(self.enemies) > 0)

    cdef int price(self, Piece piece) noexcept:
        """The means that justify one more of an aircraft or a warship."""
        cdef Weights* weights = self.weights
        cdef int count = self.fleet[piece.index]
        if piece is FIGHTER:
            return weights.first_fighter + count * weights.each_fighter
        if piece is CRUISER:
            return weights.first_cruiser + count * weights.each_cruiser
        if piece is DESTROYER and self.campaign.doctrine.masterly:
            return weights.first_destroyer + count * weights.each_destroyer
        return (count + 1) * (
            weights.each_bomber if piece is BOMBER
            else weights.each_destroyer if piece is DESTROYER
            else weights.each_submarine if piece is SUBMARINE
            else weights.each_battleship
        )

    cdef bint needs_transport(self, Town town, Landmass land) except -1:
        cdef int ships = self.fleet[TRANSPORT.index], surplus = land.eighths // 8
        if self.side.cities < self.weights.first_cities and land.room:
            return False
        if (
            ships == 0
            and land.room < self.weights.first_room * self.side.cities
            and not land.hostile
        ):
            return True
        if not land.hostile and self.centrality(town) + self.weights.slip_detour < land.best_port:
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

    cdef int centrality(self, Town port) except -1:
        """It grows toward the middle of the world, from where voyages are shortest."""
        cdef Board board = self.side.board
        cdef int middle = board.square(board.width // 2, board.height // 2)
        return max(board.width, board.height) - board.distance(port.square, middle)

    cdef bint affords(self, Piece piece, int each, int means) noexcept:
        return (self.fleet[piece.index] + 1) * each <= means
