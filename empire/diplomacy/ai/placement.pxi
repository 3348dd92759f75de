"""Where the master expects the units to stand, once a phase and its retreats are over."""


@cython.final
@cython.nonecheck(False)
cdef class Placement:
    cdef Position position  # before the phase
    cdef Board board
    cdef list appraisals    # by power
    cdef bint settled       # centres change hands before the next move

    cdef int count
    cdef Unit units[2 * MAX_UNITS]  # an A/F may become two. `exits` is 1 if a retreat was guessed
    cdef int holder[MAX_SITES]      # by province

    def __cinit__(self, Position position not None, Promises promises):
        self.position, self.board = position, position.board
        self.appraisals = [Appraisal(position, i, promises) for i in range(self.board.power_count)]
        self.settled = season(position) >= AUTUMN

    cdef void follow(self, Battle battle) noexcept:
        """The outcome of a battle, with each dislodged unit in its likeliest retreat."""
        cdef int i, kind, dislodged = 0
        cdef int places[MAX_UNITS]
        cdef Actor* actor
        self.clear()
        for i in range(battle.count):
            actor, places[i] = &battle.actors[i], self.count
            kind = FLEET if actor.lands else self.position.units[i].kind
            if actor.ferry == NO_UNIT and (actor.lands or actor.ousted_by == NO_UNIT):
                self.put(actor.power, kind, actor.end, False)
            if actor.lands and actor.ousted_by == NO_UNIT:
                self.put(actor.power, ARMY, actor.post, False)
            dislodged += actor.ousted_by != NO_UNIT and actor.ferry == NO_UNIT
        for i in range(battle.count if dislodged or self.position.prototype else 0):
            actor = &battle.actors[i]
            if actor.ferry != NO_UNIT:
                if battle.actors[actor.ferry].ousted_by == NO_UNIT:
                    self.units[places[actor.ferry]].kind = LADEN
            elif actor.ousted_by != NO_UNIT:
                kind = ARMY if actor.lands else self.position.units[i].kind
                self.retreat(
                    Unit(actor.power, kind, actor.post if actor.lands else actor.site, -1),
                    battle.actors[actor.ousted_by].post,
                )

    cdef suppose(self, Position position, int power, list retreats):
        """The power's units are those of another position, and make these retreats.

        Its other dislodged units are lost, and its rivals' go where seems best for them.
        """
        cdef Order order
        cdef Unit unit
        if position.board is not self.board or not 0 <= power < self.board.power_count:
            raise ValueError("the position is on another board, or has no such power")
        self.clear()
        for unit in position.units[:position.count]:
            if unit.power == power and not unit.exits:
                self.put(power, unit.kind, unit.site, False)
        for order in retreats[:MAX_UNITS - self.count]:
            if order is None or order.board is not self.board or not vet(position, order):
                raise ValueError("a retreat is not legal")
            if order.verb == RETREAT:
                self.put(power, order.kind, order.to, False)
        for unit in self.position.units[:self.position.count]:
            if unit.power != power and not unit.exits:
                self.put(unit.power, unit.kind, unit.site, False)
        for unit in self.position.units[:self.position.count]:
            if unit.power != power and unit.exits:
                self.retreat(unit, NOWHERE)

    cdef inline void clear(self) noexcept:
        self.count = 0
        memset(self.holder, NEUTRAL, self.board.provinces * sizeof(int))

    cdef inline void put(self, int power, int kind, int site, bint retreated) noexcept:
        self.units[self.count] = Unit(power, kind, site, retreated)
        self.holder[self.board.province[site]] = power
        self.count += 1

    cdef void retreat(self, Unit unit, int closed) noexcept:
        """To the best of its exits that is empty and not the `closed` province, if there is one."""
        cdef Appraisal appraisal = <Appraisal>self.appraisals[unit.power]
        cdef int i, site, province, worth, most = -1, best = NOWHERE, way = afloat(unit.kind)
        for i in range(self.board.border_count[way][unit.site]):
            site = self.board.borders[way][unit.site][i]
            province = self.board.province[site]
            if unit.exits >> i & 1 and self.holder[province] == NEUTRAL and province != closed:
                worth = appraisal.field[unit.kind][site]
                if self.settled and self.position.owner[province] != unit.power:
                    worth += appraisal.worth[province]
                if worth > most:
                    most, best = worth, site
        if best != NOWHERE:
            self.put(unit.power, unit.kind, best, True)
