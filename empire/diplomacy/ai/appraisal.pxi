"""What a position is worth to one power: its centres, and its units' nearness to more."""

cdef enum:
    CENTER = 10000
    DISLODGED = 2000    # lost with a unit that is dislodged
    DISLODGING = 600    # gained with a rival's
    BLOCKED_BUILD = 2500
    HELPING = 4         # so that a unit with nothing better to do gives support
    HORIZON = 16

# The percent of a centre's lure that is felt so many moves away.
cdef int[HORIZON] FADE = [100, 70, 47, 33, 24, 18, 14, 11, 9, 7, 6, 5, 4, 3, 2, 1]


@cython.final
@cython.nonecheck(False)
cdef class Appraisal:
    def __cinit__(self, Position position not None, int power, Promises promises=None):
        cdef Board board = position.board
        cdef int center, owner
        if not 0 <= power < board.power_count:
            raise ValueError("the board has no such power")
        self.position, self.power, self.promises = position, power, promises
        for center in range(board.provinces):
            if not board.center[center]:
                continue
            self.centers[self.center_count], owner = center, position.owner[center]
            self.center_count += 1
            self.worth[center] = CENTER + CENTER // 5 * (board.home[center] == power)
            if position.prototype and center == board.capital[power]:
                self.worth[center] += CENTER // 2
            if owner not in (NEUTRAL, power) and position.center_count(owner) + 4 >= board.victory:
                self.worth[center] += CENTER // 3
            if promises is not None and owner != NEUTRAL and promises.hunts[power][owner]:
                self.worth[center] += CENTER // 2
        self.spread()

    cdef int lure(self, int center) noexcept:
        """How much a centre draws units: one to take, or one of its own under threat."""
        cdef Position position = self.position
        cdef int i, threats = 0, owner = position.owner[center]
        if self.promises is not None and self.promises.barred[self.power][center]:
            return 0
        if owner == NEUTRAL:
            return 120
        if owner != self.power:  # and the weak are easier prey
            return self.worth[center] // 100 + max(0, 40 - 5 * position.unit_count(owner))
        for i in range(position.count):
            if self.promises is not None and self.promises.barred[position.units[i].power][center]:
                continue
            if position.units[i].power != self.power:
                threats += position.board.reaches[afloat(position.units[i].kind)][
                    position.units[i].site
                ][center] > 0
        return 30 * min(threats, 3)

    cdef void spread(self) noexcept:
        """Each site feels its best centre most, and all the others a little."""
        cdef Board board = self.position.board
        cdef int best[3][MAX_SITES]
        cdef int total[3][MAX_SITES]
        cdef int moves[MAX_SITES]
        cdef int center, lure, way, site, pull, overseas
        memset(best, 0, sizeof(best))
        memset(total, 0, sizeof(total))
        for center in range(board.provinces):
            lure = self.lure(center) if board.center[center] else 0
            for way in range(3 if lure else 0):
                board.count_moves(way, center, moves)
                for site in range(board.site_count):
                    if moves[site] != FAR:
                        pull = lure * FADE[min(moves[site], HORIZON - 1)]
                        best[way][site] = max(best[way][site], pull)
                        total[way][site] += pull
        for site in range(board.site_count):
            for way in range(3):
                self.field[way][site] = (2 * best[way][site] + total[way][site] // 3) // 10
            # An army with no road to a centre is better aboard; one with a road, ashore.
            overseas = self.field[LADEN][site]
            self.stranded[site] = self.field[ARMY][site] < overseas // 4
            self.field[ARMY][site] = max(self.field[ARMY][site], overseas // 4)
            self.field[LADEN][site] = self.field[FLEET][site] + overseas * 3 // 4
        self.call_fleets()

    cdef void call_fleets(self) noexcept:
        """Draw fleets to the seas near an army that has no road to a centre."""
        cdef Position position = self.position
        cdef Board board = position.board
        cdef int call[MAX_SITES]
        cdef int moves[MAX_SITES]
        cdef int i, sea, post
        memset(call, 0, sizeof(call))
        for i in range(position.count):
            post = position.units[i].site
            if position.units[i].power != self.power or position.units[i].kind != ARMY:
                continue
            if not self.stranded[post]:
                continue
            board.count_moves(FLEET, post, moves)
            for sea in range(board.provinces):
                if board.sea[sea] and 0 < moves[sea] <= HORIZON:
                    call[sea] = max(call[sea], self.field[ARMY][post] * FADE[moves[sea] - 1] // 75)
        for sea in range(board.provinces):
            self.field[FLEET][sea] += call[sea]

    cdef int score(self, Battle battle) noexcept:
        cdef int holder[MAX_SITES]
        cdef int i, units = 0, total = 0
        cdef Actor* actor
        memset(holder, NEUTRAL, battle.board.provinces * sizeof(int))
        for i in range(battle.count):
            actor = &battle.actors[i]
            if actor.ousted_by == NO_UNIT and actor.ferry == NO_UNIT:
                holder[battle.board.province[actor.end]] = actor.power
            if actor.power != self.power:
                if actor.ousted_by != NO_UNIT:
                    total += DISLODGING * (battle.actors[actor.ousted_by].power == self.power)
                continue
            units += 1 + (self.position.units[i].kind == LADEN)
            if actor.ousted_by != NO_UNIT:
                total -= DISLODGED
            elif actor.ferry != NO_UNIT:
                total += self.field[LADEN][battle.actors[actor.ferry].end]
                total -= self.field[FLEET][battle.actors[actor.ferry].end]
            elif actor.lands:
                holder[actor.post] = actor.power
                total += self.field[ARMY][actor.post] + self.field[FLEET][actor.end]
            else:
                total += self.field[self.position.units[i].kind][actor.end]
            if battle.tasks[i].verb in (SUPPORT, CONVOY):
                total += HELPING if actor.standing == COUNTS else -HELPING
        return total + self.score_centers(holder, units)

    cdef int score_centers(self, int* holder, int units) noexcept:
        cdef Position position = self.position
        cdef int center, total = 0, builds = -units
        for center in self.centers[:self.center_count]:
            if holder[center] == self.power:
                total, builds = total + self.worth[center], builds + 1
            elif holder[center] == NEUTRAL and position.owner[center] == self.power:
                total += self.worth[center]
                builds += not position.builds_in(self.power, center)  # or it takes one build
        if season(position) != AUTUMN:
            return total // 3  # in spring a centre is only a promise
        return total if position.prototype else total - BLOCKED_BUILD * max(0, builds)

    def rate(self, Order order not None):
        """How good an order is, among those of one retreat or winter phase."""
        cdef Position position = self.position
        cdef int i, province, alike = 0
        if order.board is not position.board or order.at < 0:
            return 0
        if order.verb == CAPITAL:
            return 100 * CENTER + self.field[ARMY][order.at] if (
                position.capital(self.power) < 0
            ) else -1
        if order.kind > LADEN:
            return 0
        if order.verb == RETREAT:
            province = position.board.province[order.to]
            if season(position) == AUTUMN_RETREATS and position.owner[province] != self.power:
                return 1 + self.field[order.kind][order.to] + self.worth[province]
            return 1 + self.field[order.kind][order.to]
        if order.verb == BUILD:
            for i in range(position.count):
                if position.units[i].power == self.power:
                    alike += afloat(position.units[i].kind) == order.kind
            return 1 + self.field[order.kind][order.at] * (12 - 3 * order.kind) // (alike + 2)
        if order.verb == DISBAND and season(position) == WINTER:
            return 100 * CENTER - self.field[order.kind][order.at]
        return 0
