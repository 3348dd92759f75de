"""Errands for population. Each is worth the post that it fills, less the post that it leaves."""

cdef enum:
    GUARD = 1000
    FAMINE = 100    # wheat without which the next seven is lost
    PROSPECT = 120
    HAUL = 70
    BUILDER = 60
    SCARCE = 45     # the first mine of a good that is lacking
    SETTLE = 40
    FETCH = 38      # less than that, or miners would shuttle between the two
    RELIEF = 35     # holding a capital in place of an army, which can then march on
    GRANARY = 30    # wheat that will be needed later
    LOOT = 25
    MINE = 22

cdef enum:
    NEAR_HOME = 8  # goods from a farther mine cost more dice to haul than they are worth


cdef int post(Survey survey, int square) except -1:
    """What is lost if one population leaves a square."""
    cdef Side side
    cdef int resource = survey.board.resource[square]
    if survey.people[square] > 1:
        return 0
    if square == survey.side.capital:
        return capital_worth(survey)
    for side in survey.position.sides:
        if side.capital == square:
            return RELIEF if survey.troops[square] else CONQUEST
    if survey.troops[square] or survey.is_unsafe(square):
        return 0
    if survey.board.landmass[square] != survey.home:
        return SQUARE
    if resource == WHEAT:
        return wheat_worth(survey, survey.support - FED_PER_WHEAT)
    if resource < GOOD_KINDS:
        return mine_worth(survey, resource, survey.mines[resource] - 1)
    return SQUARE


cdef int capital_worth(Survey survey) except -1:
    if survey.needs_guard() and not survey.troops[survey.side.capital]:
        return GUARD
    return BUILDER if survey.project == ARMY and is_supplied(survey) else 0


cdef int wheat_worth(Survey survey, int support) except -1:
    """Of one more wheat square, to a side that has this support without it."""
    cdef int spare = support - survey.population - survey.temper.foresight
    return FAMINE if spare <= 0 else GRANARY if spare <= FED_PER_WHEAT else SQUARE + 1


cdef int mine_worth(Survey survey, int good, int others) noexcept:
    if others:
        return SQUARE + (6 if others == 1 else 1)
    return SCARCE + 3 * survey.want[good] if survey.want[good] else MINE


@cython.final
cdef class Workforce:
    def __cinit__(self, Survey survey not None):
        cdef Unit unit
        self.survey = survey
        self.people = [unit for unit in survey.own(POPULATION) if unit.ship is None]
        self.posts = [post(survey, unit.square) for unit in self.people]
        self.cheapest = min(self.posts, default=CONQUEST)

    cdef bint could_gain(self, int gain) noexcept:
        return self.survey.could_win(gain - self.cheapest)

    cdef send(self, list goals, int gain, bint bold=False, int within=FAR):
        cdef Survey survey = self.survey
        cdef Unit unit
        cdef int square, index
        if not goals or not self.could_gain(gain):
            return
        survey.route.begin(POPULATION)
        for square in goals:
            if bold or not survey.is_unsafe(square):
                survey.route.aim(square)
        survey.route.spread()
        for index, unit in enumerate(self.people):
            if survey.route.cost[unit.square] <= within:
                survey.offer(unit, gain - <int>self.posts[index], bold)

    cdef list vacant(self, int resource):
        cdef Survey survey = self.survey
        cdef int square
        return [
            square for square in survey.board.sites
            if survey.board.resource[square] == resource
            and survey.board.landmass[square] == survey.home
            and not survey.position.occupying[square] & survey.position.live
        ]

    cdef take_capitals(self):
        cdef Survey survey = self.survey
        cdef Side side
        cdef int capital = survey.side.capital
        if not survey.people[capital]:
            self.send([capital], capital_worth(survey), bold=True)
        for side in survey.position.sides:
            if side.capital == NOWHERE or side is survey.side or survey.people[side.capital]:
                continue
            if side in survey.rivals:
                self.send([side.capital], CONQUEST, bold=True, within=survey.reach())
            elif survey.troops[side.capital]:
                self.send([side.capital], RELIEF)

    cdef take_resources(self):
        cdef Survey survey = self.survey
        cdef int good
        self.send(self.vacant(WHEAT), wheat_worth(survey, survey.support * survey.side.settled))
        if survey.side.settled:
            for good in range(GOOD_KINDS):
                self.send(self.vacant(good), mine_worth(survey, good, survey.mines[good]))

    cdef prospect(self):
        """On doubles, spend the dice on mines first, so as to produce more or better."""
        cdef Survey survey = self.survey
        cdef Unit unit
        cdef int good, index, square, mined = best_product(survey)
        for index, unit in enumerate(self.people):
            if survey.board.resource[unit.square] == mined and survey.people[unit.square] == 1:
                self.posts[index] = max(self.posts[index], PROSPECT)
        self.send([
            square for good in range(GOOD_KINDS) for square in self.vacant(good)
            if good == mined or survey.want[good] > (0 if mined == -1 else survey.want[mined])
            if survey.board.distance(square, survey.side.capital) <= NEAR_HOME
        ], PROSPECT, bold=False, within=survey.reach())

    cdef supply(self):
        """Bring the project its goods, and someone to build it."""
        cdef Survey survey = self.survey
        cdef int good
        if survey.project == -1 or not survey.side.settled:
            return
        if is_ship(survey.project) and is_supplied(survey):
            self.send([survey.site], BUILDER)
        for good in range(GOOD_KINDS):
            if takes(survey.project, good) and survey.stock[good]:
                if not survey.side.stock(survey.site, good) and self.could_gain(HAUL):
                    self.haul(good)

    cdef haul(self, int good):
        cdef Survey survey = self.survey
        cdef Unit unit
        cdef int key, index, square, pile = NOWHERE, nearest = FAR
        survey.route.begin(POPULATION)
        survey.route.aim(survey.site)
        survey.route.spread()
        # Ties go to the first square, since a dictionary's order is not part of the position.
        for key in sorted(survey.side.goods):
            square = key // GOOD_KINDS
            if key % GOOD_KINDS == good and survey.route.cost[square] < nearest:
                if may_enter(survey.position, survey.side.seat, POPULATION, square):
                    pile, nearest = square, survey.route.cost[square]
        for index, unit in enumerate(self.people):
            if unit.square == pile and self.posts[index] < HAUL:
                return survey.offer(unit, HAUL - <int>self.posts[index], False, GOODS[good])
        if pile != NOWHERE:
            self.send([pile], FETCH)

    cdef loot(self):
        cdef Survey survey = self.survey
        cdef Unit unit
        self.send([
            unit.square for unit in survey.position.units
            if not survey.position.live >> unit.owner & 1
            and (unit.kind == AIRPLANE or is_ship(unit.kind))
        ], LOOT)

    cdef spread_out(self):
        """Only the idle go, and before most errands: squares are what wins, and each is one die."""
        cdef Survey survey = self.survey
        cdef Unit unit
        cdef int square, index
        if self.cheapest or not survey.could_win(SETTLE):
            return
        survey.route.begin(POPULATION)
        for square in range(survey.board.size):
            if not survey.position.occupying[square] and not survey.is_unsafe(square):
                if may_stop(survey.position, survey.side, square):
                    survey.route.aim(square)
        survey.route.spread()
        for index, unit in enumerate(self.people):
            if not self.posts[index]:
                survey.offer(unit, SETTLE)

    cdef employ(self):
        self.take_capitals()
        self.supply()
        self.take_resources()
        self.loot()
        self.spread_out()
