"""Errands for population. Each is worth the post that it fills, less the post that it leaves."""

cdef enum:
    GUARD = 1000
    FETCH = 38   # less than a mine, or miners would shuttle between the two
    RELIEF = 35  # holding a capital in place of an army, which can then march on
    LOOT = 25


cdef int post(Survey survey, int square) except -1:
    """What is lost if one population leaves a square."""
    cdef Side side
    cdef int value = SQUARE, resource = survey.board.resource[square]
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
        value = wheat_worth(survey, survey.support - FED_PER_WHEAT)
    elif resource < GOOD_KINDS:
        value = mine_worth(survey, resource, survey.mines[resource] - 1)
    if survey.temper.masterly and square == survey.site:
        if is_supplied(survey):
            value = max(value, survey.weights.builder)
        elif survey.clutter[square] > 2 * SQUARE:
            value = max(value, survey.weights.sentry)
    return value + survey.hindrance[square]


cdef int capital_worth(Survey survey) except -1:
    if survey.needs_guard() and not survey.troops[survey.side.capital]:
        return GUARD
    if survey.project == ARMY and survey.site == survey.side.capital and is_supplied(survey):
        return survey.weights.builder
    return 0


cdef int wheat_worth(Survey survey, int support) except -1:
    """Of one more wheat square, to a side that has this support without it."""
    cdef int spare = support - survey.population - survey.weights.foresight
    if spare <= 0:
        return survey.weights.famine
    return survey.weights.granary if spare <= FED_PER_WHEAT else SQUARE + 1


cdef int mine_worth(Survey survey, int good, int others) noexcept:
    if others:
        if survey.temper.masterly and survey.lack[good] > others:
            return survey.weights.extra_mine
        return SQUARE + (6 if others == 1 else 1)
    if survey.want[good]:
        if survey.temper.masterly and has_other_work(survey, good):
            return survey.weights.variety + survey.weights.urgency * survey.want[good]
        return survey.weights.scarce + survey.weights.urgency * survey.want[good]
    return survey.weights.mine


cdef bint has_other_work(Survey survey, int good) noexcept:
    """Whether doubles would be as well spent on another of its mines."""
    cdef int other
    for other in range(GOOD_KINDS):
        if other != good and survey.mines[other] and survey.want[other] >= survey.want[good]:
            return True
    return False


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
        cdef int square
        if not goals or not self.could_gain(gain):
            return
        survey.route.begin(POPULATION)
        for square in goals:
            if bold or not survey.is_unsafe(square):
                survey.route.aim(square)
        survey.route.spread()
        self.recruit(gain, bold, within)

    cdef recruit(self, int gain, bint bold, int within):
        """Offer the errand of the present route."""
        cdef Unit unit
        cdef int index
        for index, unit in enumerate(self.people):
            if self.survey.route.cost[unit.square] <= within:
                self.survey.offer(unit, gain - <int>self.posts[index], bold)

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
                self.posts[index] = max(self.posts[index], survey.weights.prospect)
        self.send([
            square for good in range(GOOD_KINDS) for square in self.vacant(good)
            if good == mined or survey.want[good] > (0 if mined == -1 else survey.want[mined])
            if survey.board.distance(square, survey.side.capital) <= survey.weights.near_home
        ], survey.weights.prospect, bold=False, within=survey.reach())

    cdef supply(self):
        """Bring the project its goods, and someone to build it."""
        cdef Survey survey = self.survey
        cdef bint unattended
        cdef int good, gain = survey.weights.haul + survey.weights.last_haul * survey.covered
        if survey.project == -1 or not survey.side.settled:
            return
        if survey.temper.masterly:
            unattended = not survey.people[survey.site]
        else:
            unattended = is_ship(survey.project)
        if unattended and is_supplied(survey):
            self.send([survey.site], survey.weights.builder)
        for good in range(GOOD_KINDS):
            if takes(survey.project, good) and survey.stock[good]:
                if not survey.side.stock(survey.site, good) and self.could_gain(gain):
                    self.haul(good, gain)

    cdef haul(self, int good, int gain):
        cdef Unit unit
        cdef int index, pile = self.find_pile(good)
        for index, unit in enumerate(self.people):
            if unit.square == pile and self.posts[index] < gain:
                return self.survey.offer(unit, gain - <int>self.posts[index], False, GOODS[good])
        if pile != NOWHERE:
            self.send([pile], FETCH)

    cdef int find_pile(self, int good) except? -1:
        """The nearest to the site, or NOWHERE. The route then leads to the site."""
        cdef Survey survey = self.survey
        cdef int key, square, pile = NOWHERE, nearest = FAR
        survey.route.begin(POPULATION)
        survey.route.aim(survey.site)
        survey.route.spread()
        # Ties go to the first square, since a dictionary's order is not part of the position.
        for key in sorted(survey.side.goods):
            square = key // GOOD_KINDS
            if key % GOOD_KINDS == good and survey.route.cost[square] < nearest:
                if may_enter(survey.position, survey.side.seat, POPULATION, square):
                    pile, nearest = square, survey.route.cost[square]
        return pile

    cdef blockade(self):
        """A rival can use neither a mine nor its own goods while another's population is there."""
        cdef Survey survey = self.survey
        cdef int square
        for square in survey.obstructions:
            if not survey.position.standing[square]:
                self.send([square], survey.hindrance[square])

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
        if self.cheapest or not survey.could_win(survey.weights.settle):
            return
        survey.route.begin(POPULATION)
        for square in range(survey.board.size):
            if not survey.position.occupying[square] and not survey.is_unsafe(square):
                if may_stop(survey.position, survey.side, square):
                    survey.route.aim(square)
        survey.route.spread()
        for index, unit in enumerate(self.people):
            if self.is_idle(index):
                survey.offer(unit, survey.weights.settle)

    cdef bint is_idle(self, int index) except -1:
        return not self.posts[index]

    cdef employ(self):
        self.take_capitals()
        self.supply()
        self.take_resources()
        self.blockade()
        self.loot()
        self.spread_out()

    cdef dispatch(self):
        """Every errand has now been named."""
