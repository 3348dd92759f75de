# Transports: which fetches which spare troops, and where each lands them.

cdef enum:
    FERRY_ROUNDS = 3
    CAMP_BLOCK = 5  # spare troops in one block of this size share their ships


def ferry(Campaign campaign not None):
    cdef Ferries ferries = Ferries(campaign)
    cdef Unit ship
    cdef list roomy = [], fleet = campaign.pieces(TRANSPORT)
    cdef bint masterly = campaign.doctrine.masterly
    yield from board(campaign)
    if masterly and (fleet or campaign.spare):
        campaign.known.chart_perils()  # with all that this turn has found
        ferries.plan_crossings()
    for ship in fleet:
        sound = ship.hits == ship.piece.hits
        if sound and campaign.side.in_city(ship):
            yield from ferries.load(ship)
        (roomy if sound and ferries.room(ship) else ferries.free).append(ship)
    if roomy or masterly:
        ferries.count_camps()
        yield from ferries.fetch(roomy)
    yield from muster(campaign)
    if masterly:  # a ship that has filled or emptied sails again with the moves it has left
        ferries.free += [
            ship for ship in roomy
            if ship.moves and not ferries.room(ship) and ship not in ferries.free
        ]
    empty, laden = [], {INFANTRY: [], ARMOR: []}
    for ship in ferries.free:
        armored = ship.places_taken() > len(ship.cargo)
        (laden[ARMOR if armored else INFANTRY] if ship.cargo else empty).append(ship)
    for piece, ships in laden.items():
        if ships:
            yield from ferries.deliver(ships, piece)
    if masterly:
        ferries.free = []
        yield from ferries.fetch([
            ship for ship in laden[INFANTRY] + laden[ARMOR]
            if ship.moves and not ship.cargo and ship.hits == TRANSPORT.hits
        ])
        empty += ferries.free
    if empty:
        yield from ferries.wait(empty)


@cython.final
cdef class Ferries:
    cdef Campaign campaign
    cdef Weights* weights
    cdef Side side
    cdef Paths land, sea
    cdef list free  # the ships that are not fetching
    cdef dict camps  # by block: the places that still wait there
    cdef Crossings crossings  # None unless troops are staged

    def __cinit__(self, Campaign campaign not None):
        self.campaign, self.side, self.weights = campaign, campaign.side, campaign.weights
        self.land, self.sea = campaign.land, campaign.sea
        self.free, self.camps = [], {}

    cdef plan_crossings(self):
        self.aim_at_goals(INFANTRY, True)
        self.spread_afloat([], True)
        self.crossings = Crossings(self.campaign)
        self.campaign.berths += self.crossings.stages()

    cdef inline int detour(self, int square) noexcept:
        if self.crossings is None:
            return 0
        return self.crossings.detour(square) * self.weights.detour_cost // 4

    cdef spread_afloat(self, list ships, bint exploring):
        """Spread the land paths, and from its distances on the shore, the sea paths."""
        cdef Paths land = self.land, sea = self.sea
        cdef Intelligence known = self.campaign.known
        cdef Squares shore = self.campaign.survey.shore
        cdef int square, walk, cost
        land.spread()
        sea.clear(footing(TRANSPORT))
        for square in shore.items[:shore.count]:
            if (walk := land.distance(square)) < FAR:
                cost = MARCH * walk + self.weights.beach_peril * known.danger(square)
                sea.aim(square, cost if exploring else cost + self.detour(square))
        if exploring:
            self.aim_at_frontier(self.weights.explore_cost)
        self.spread_to(ships)

    cdef aim_at_frontier(self, int cost):
        cdef Squares frontier = self.campaign.survey.sea_frontier
        cdef int square, dullness
        for square in frontier.items[:frontier.count]:
            dullness = self.campaign.dullness(
                square, self.weights.ferry_lookout, self.weights.ferry_dullness
            )
            self.sea.aim(square, cost + dullness)

    cdef spread_to(self, list ships):
        cdef Unit ship
        for ship in ships:
            self.sea.seek(ship.square)
        self.sea.spread()

    cdef int room(self, Unit ship) except -1:
        return self.side.capacity(ship) - ship.places_taken()

    def load(self, Unit ship):
        cdef Unit unit
        if ship.square != NOWHERE and self.side.in_city(ship):
            if boarding := loadable(self.side, ship, self.campaign.spare):
                yield Step("load", {"unit": ship.id, "cargo": [unit.id for unit in boarding]})
                keep_the_spare(self.campaign)

    cdef count_camps(self):
        cdef Unit unit
        for unit in self.campaign.spare:
            camp = self.campaign.survey.block(unit.square, CAMP_BLOCK)
            self.camps[camp] = self.camps.get(camp, 0) + unit.piece.places

    def fetch(self, list ships):
        """Send ships with room to spare troops, if those are near enough to wait for."""
        cdef Campaign campaign = self.campaign
        cdef Unit ship
        cdef int camp, berth, distance
        cdef dict camps = self.camps
        for _ in range(FERRY_ROUNDS):
            if not ships or not self.aim_at_camps(camps):
                break
            self.spread_afloat(ships, False)
            candidates, ships = nearest_first(ships, self.sea), []
            for ship in candidates:
                distance = self.sea.distance(ship.square)
                furthest = self.weights.ferry_patience * (self.room(ship) - 1)
                if distance == FAR or ship.cargo and distance > furthest:
                    self.free.append(ship)
                    continue
                berth = self.sea.heading(ship.square)
                camp = campaign.survey.block(self.land.goal(berth), CAMP_BLOCK)
                if camps.get(camp, 0) <= 0:
                    ships.append(ship)
                    continue
                camps[camp] -= self.room(ship)
                campaign.explain(ship, self.land.goal(berth), "fetch")
                yield from sail(campaign, ship, 0)
                yield from self.load(ship)
                distance = self.side.board.distance(ship.square, berth)
                if ship.square != NOWHERE and distance > 1:
                    campaign.berths.append((berth, 1 + distance // MARCH))
        self.free += ships

    cdef bint aim_at_camps(self, dict camps) except -1:
        cdef Unit unit
        cdef int waiting
        self.land.clear(DRY)
        for unit in self.campaign.spare:
            waiting = camps.get(self.campaign.survey.block(unit.square, CAMP_BLOCK), 0)
            if waiting > 0:
                self.land.aim(
                    unit.square, max(0, TRANSPORT.hold - waiting) * self.weights.lone_troop_cost
                )
        return self.land.aims > 0

    def deliver(self, list ships, Piece piece):
        """Send each laden ship to a goal that wants troops, and that `piece` could reach."""
        cdef Campaign campaign = self.campaign
        cdef Unit ship
        cdef Goal goal
        cdef int round, beach, wanted, rounds = min(FERRY_ROUNDS, campaign.doctrine.rounds)
        cdef bint last
        for round in range(rounds):
            last = round == rounds - 1
            if not ships:
                return
            self.aim_at_goals(piece, last)
            self.spread_afloat(ships, True)
            candidates, ships = nearest_first(ships, self.sea), []
            for ship in candidates:
                beach = self.sea.heading(ship.square)
                goal = campaign.goals.at(self.land.goal(beach))
                if not last and (beach == NOWHERE or goal is not None and not goal.wants(last)):
                    ships.append(ship)
                    continue
                wanted = 0
                if goal is not None:
                    wanted = (
                        TRANSPORT.hold
                        if goal.boundless
                        else max(1, goal.need) + self.weights.extra_landed
                    )
                    goal.need -= ship.places_taken()
                    campaign.explain(ship, self.land.goal(beach), "deliver")
                else:
                    campaign.explain(ship, beach)
                yield from sail(campaign, ship, wanted)

    cdef aim_at_goals(self, Piece piece, bint last):
        cdef Goal goal
        cdef Town town
        cdef Grid goals = self.campaign.goals
        cdef int place, square, cost
        cdef set footholds = {
            self.campaign.survey.landmass(town.square) for town in self.campaign.towns
        } if self.campaign.doctrine.wary else set()
        self.land.clear(footing(piece) & DRY)
        for place in range(1, goals.count + 1):
            square, goal = goals.squares[place], goals.things[place]
            if not goal.wants(last):
                continue
            if self.side.chart.at(square) != CITY:
                self.land.aim(square, goal.cost + self.weights.landing_cost)
            elif self.side.town_at(square).owner != self.side.seat:
                cost = self.weights.war_cost
                if footholds and self.campaign.survey.landmass(square) not in footholds:
                    cost += self.weights.cold_cost
                self.land.aim(square, goal.cost + cost * goal.boundless)

    def wait(self, list ships):
        """Empty ships with nobody to fetch explore, or go home for repair and for troops."""
        cdef Unit ship
        for damaged in (True, False):
            chosen = [ship for ship in ships if (ship.hits < ship.piece.hits) == damaged]
            if not chosen:
                continue
            self.sea.clear(footing(TRANSPORT))
            self.campaign.aim_at_cities(self.sea, self.weights.ferry_port_cost, True)
            if not damaged:
                self.aim_at_frontier(0)
            self.spread_to(chosen)
            for ship in nearest_first(chosen, self.sea):
                goal = self.sea.goal(ship.square)
                self.campaign.explain(ship, goal, "repair" if damaged else None)
                yield from sail(self.campaign, ship, 0)
