"""Reading the position, and choosing among errands."""


cdef int worth(Unit unit) noexcept:
    if unit.kind == POPULATION:
        return 2 * SQUARE
    if unit.kind == ARMY:
        return 15 * SQUARE
    return (5 + 3 * unit.armed) * SQUARE if unit.kind == AIRPLANE else 4 * SQUARE


@cython.final
cdef class Survey:
    def __cinit__(self, Position position not None, Temper temper not None):
        cdef Side side
        self.position, self.board = position, position.board
        self.side = position.sides[position.mover]
        if self.side.capital == NOWHERE:
            raise ValueError("there is nothing to survey without a capital")
        self.temper, self.weights = temper, &temper.weights
        self.route, self.moves, self.obstructions = Route(position, self.side), [], []
        self.rivals = [
            side for side in position.sides
            if side is not self.side and position.live >> side.seat & 1 and side.capital != NOWHERE
        ]
        self.home = self.board.landmass[self.side.capital]
        self.population, self.support = position.population(self.side), position.support(self.side)
        self.count_units()
        self.count_resources()
        if temper.masterly:
            study_rivals(self)
        self.find_port()
        self.find_target()
        self.find_keeper()

    cdef count_units(self):
        cdef Unit unit
        cdef int distance
        self.units = [[] for _ in range(UNIT_KINDS)]
        self.stranger = self.invader = FAR
        for unit in self.position.units:
            if unit.owner == self.side.seat:
                self.own(unit.kind).append(unit)
                if stands(unit):
                    self.people[unit.square] += unit.kind == POPULATION
                    self.troops[unit.square] |= unit.kind == ARMY
                if unit.kind != BATTLESHIP and unit.ship is None:
                    self.clutter[unit.square] += worth(unit)
            elif self.position.live >> unit.owner & 1:
                self.prey[unit.square] += worth(unit)
                distance = self.board.distance(unit.square, self.side.capital)
                if unit.kind == POPULATION:
                    if not (self.temper.masterly and self.is_stranded(unit)):
                        self.stranger = min(self.stranger, distance)
                elif unit.kind == ARMY:
                    self.sight_army(unit, distance)
                elif unit.kind == AIRPLANE:
                    self.dread[unit.square] = self.weights.dread

    cdef bint is_stranded(self, Unit unit) noexcept:
        return unit.ship is None and self.board.landmass[unit.square] != self.home

    cdef void sight_army(self, Unit army, int distance) noexcept:
        if army.ship is None:
            self.menace(army.square)
        if self.position.battleships[army.square] >> army.owner & 1:
            distance = distance * 2 // 7  # a ship makes seven squares a turn to an army's two
        elif self.board.landmass[army.square] != self.home:
            distance += self.weights.overseas
        self.invader = min(self.invader, distance)

    cdef void menace(self, int camp) noexcept:
        """Mark the squares within two steps. Forts and bays are ignored, to be on the safe side."""
        cdef int x = camp % self.board.width, y = camp // self.board.width
        cdef int across, down, square
        for down in range(max(-2, -y), min(3, self.board.height - y)):
            for across in range(abs(down) - 2, 3 - abs(down)):
                square = (y + down) * self.board.width + (x + across) % self.board.width
                if self.board.landmass[square] == self.board.landmass[camp]:
                    self.peril[square] = min(self.peril[square] + 1, 100)

    cdef count_resources(self):
        cdef int square, good, key, count
        for square in self.board.sites:
            good = self.board.resource[square]
            if good < GOOD_KINDS and self.board.landmass[square] == self.home:
                self.deposits[good] += 1
                self.mines[good] += self.position.occupying[square] >> self.side.seat & 1
        for key, count in self.side.goods.items():
            square, count = key // GOOD_KINDS, min(count, 100)
            self.clutter[square] += min(count, 2) * self.weights.goods_worth
            if self.board.landmass[square] == self.home:
                if may_enter(self.position, self.side.seat, POPULATION, square):
                    self.stock[key % GOOD_KINDS] += count

    cdef find_port(self):
        cdef int square, distance, least = FAR
        cdef unsigned char[MOST_SQUARES] leads_abroad
        for square in self.board.seaports:
            leads_abroad[self.board.waters[square]] = False
        for square in self.board.seaports:
            leads_abroad[self.board.waters[square]] |= self.board.landmass[square] != self.home
        self.port = NOWHERE
        for square in self.board.seaports:
            if self.board.landmass[square] == self.home and leads_abroad[self.board.waters[square]]:
                distance = self.board.distance(square, self.side.capital)
                if may_enter(self.position, self.side.seat, POPULATION, square):
                    if distance < least:
                        least, self.port = distance, square

    cdef find_target(self):
        cdef Side rival
        cdef int distance, least = FAR, score = self.position.score(self.side)
        for rival in self.rivals:
            self.lead[rival.seat] = self.position.score(rival) - score
            distance = self.remoteness(rival, self.side.capital)
            if distance < least:
                least, self.target = distance, rival

    cdef int remoteness(self, Side rival, int square) noexcept:
        """Only the leader stands between it and a win, so a lead makes a rival seem nearer."""
        cdef int distance = self.board.distance(rival.capital, square) - self.lead[rival.seat]
        if self.board.landmass[rival.capital] != self.board.landmass[square]:
            return distance + self.weights.overseas
        return distance

    cdef find_keeper(self):
        cdef Unit army
        cdef int distance, least = FAR
        if self.invader > self.weights.alarm:
            return
        for army in self.own(ARMY):
            if army.ship is not None or self.board.landmass[army.square] != self.home:
                continue
            distance = self.board.distance(army.square, self.side.capital)
            # One that is too far off to come back in time had better press on.
            if distance < least and distance <= self.invader + 2 and not self.is_holding(army):
                least, self.keeper = distance, army

    cdef int quarry(self, int square) except? -1:
        """The capital for an army on a square to march on; NOWHERE if it had better sail."""
        cdef Side rival
        cdef int distance, least = FAR, best = NOWHERE
        for rival in self.rivals:
            distance = self.remoteness(rival, square)
            if self.board.landmass[rival.capital] == self.board.landmass[square]:
                if distance < least:
                    least, best = distance, rival.capital
        if best != NOWHERE and self.board.landmass[square] == self.home and self.own(BATTLESHIP):
            if self.remoteness(self.target, square) < least:  # so the target is overseas
                return NOWHERE
        return best

    cdef bint is_holding(self, Unit army) except -1:
        """Whether a rival would come to life if the army left."""
        cdef Side side
        for side in self.position.sides:
            if side.capital == army.square and side is not self.side:
                return not self.people[army.square]
        return False

    cdef list own(self, int kind):
        return self.units[kind]

    cdef bint is_unsafe(self, int square) noexcept:
        return self.temper.wary and self.peril[square]

    cdef bint needs_guard(self) except -1:
        return self.stranger <= self.weights.watch

    cdef int reach(self) except -1:
        return sum(self.position.dice)

    cdef bint could_win(self, int gain) noexcept:
        """Whether a search is worth making: from next door, would the errand be the best?"""
        return 100 * gain // (1 + self.weights.patience) > self.merit

    cdef offer(self, Unit unit, int gain, bint bold=False, carry=None):
        """Weigh sending a unit along the present route. Only a bold one stops in peril."""
        cdef int distance = self.route.cost[unit.square], merit
        if distance == 0 or distance == FAR:
            return
        merit = self.merit_of(gain, distance)
        if merit > self.merit and (move := self.approach(unit, bold, carry)):
            self.merit, self.moves = merit, [move]

    cdef int merit_of(self, int gain, int distance) noexcept:
        if self.temper.masterly:  # the first die of a long journey is as needful as the rest
            distance = min(distance, self.weights.long_way)
        return 100 * gain // (distance + self.weights.patience)

    cdef dict approach(self, Unit unit, bint bold, carry):
        """One die's move along the present route, or None."""
        cdef int die = self.position.dice[0]
        if die < self.route.cost[unit.square]:
            die = self.position.dice[-1]
        cdef list path = self.route.path(unit.square, die)
        while path and not (
            may_stop(self.position, self.side, path[-1]) and (bold or not self.is_unsafe(path[-1]))
        ):
            path.pop()
        if not path:
            return None
        move = {"unit": unit.id, "steps": self.route.directions(unit.square, len(path))}
        return move if carry is None else move | {"carry": carry}

    cdef propose(self, Unit unit, int merit, list steps):
        if merit > self.merit:
            self.merit, self.moves = merit, [{"unit": unit.id, "steps": steps}]
