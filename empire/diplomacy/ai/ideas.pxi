"""Random changes to a power's plan. Most change several orders that are of use only together."""


@cython.final
cdef class Ideas:
    def __cinit__(self, Position position not None, int power, Dice dice not None):
        cdef int i
        self.position, self.dice = position, dice
        for i in range(position.count):
            if position.units[i].power == power:
                self.own[self.count] = i
                self.count += 1

    cdef int vary(self) except -1:
        cdef int unit = self.own[self.dice.below(self.count)], idea = self.dice.below(10)
        cdef int kind = self.position.units[unit].kind
        if idea == 0:
            self.assign(unit, HOLD, NOWHERE)
            self.rally(unit)
        elif idea <= 2:
            self.assist(unit)
        elif idea <= 5 and kind == ARMY and (
            self.embark(unit) if self.position.prototype else self.convoy(unit)
        ):
            pass
        else:
            self.attack(unit)
            self.plan[unit].lands = kind == LADEN and idea % 2 and not (
                self.position.board.sea[self.province_of(unit)]
            )
        return 0

    cdef int wander(self, int unit) except -2:
        """Order a move to any neighbour, and give that province."""
        cdef Board board = self.position.board
        cdef int way = afloat(self.position.units[unit].kind), site = self.position.units[unit].site
        if not board.border_count[way][site]:
            return NOWHERE
        site = board.borders[way][site][self.dice.below(board.border_count[way][site])]
        self.assign(unit, MOVE, site)
        return board.province[site]

    cdef bint send(self, int unit, int province) noexcept:
        """Order a move there, if it is a neighbour."""
        cdef Board board = self.position.board
        cdef int way = afloat(self.position.units[unit].kind), site = self.position.units[unit].site
        cdef int i
        for i in range(board.border_count[way][site]):
            if board.province[board.borders[way][site][i]] == province:
                self.assign(unit, MOVE, board.borders[way][site][i])
                return True
        return False

    cdef int attack(self, int unit) except -1:
        """Move; then make way for the move, support it, or follow it up."""
        cdef int i, other, goal = self.wander(unit), then = self.dice.below(3)
        if goal == NOWHERE:
            return 0
        if then == 0:
            self.rally(unit)
        for i in range(self.count):
            other = self.own[i]
            if self.province_of(other) == goal and self.plan[other].verb != MOVE:
                self.wander(other)
            elif then == 1 and self.position.units[other].kind == ARMY:
                if self.reaches(other, self.province_of(unit)) and self.dice.below(2):
                    self.assign(other, MOVE, self.province_of(unit))
                    then = 2
        return 0

    cdef int rally(self, int unit) except -1:
        cdef int i
        for i in range(self.count):
            if self.plan[self.own[i]].verb != CONVOY and self.dice.below(3):
                self.support(self.own[i], unit)
        return 0

    cdef int assist(self, int unit) except -1:
        cdef int i, first = self.dice.below(self.count)
        for i in range(self.count):
            if self.support(unit, self.own[(first + i) % self.count]):
                break
        return 0

    cdef bint support(self, int helper, int unit) noexcept:
        cdef Task* task = &self.plan[unit]
        cdef int post = self.province_of(unit)
        cdef int goal = self.position.board.province[task.to] if task.verb == MOVE else NOWHERE
        if post == self.province_of(helper):
            return False
        if not self.reaches(helper, post if goal == NOWHERE else goal):
            return False
        self.assign(helper, SUPPORT, goal)
        self.plan[helper].other = self.position.units[unit].site
        self.plan[helper].other_kind = self.position.units[unit].kind
        return True

    cdef int convoy(self, int army) except -1:
        """Sail by the shortest chain of the power's fleets to any shore that they reach."""
        cdef Board board = self.position.board
        cdef int chain[MAX_SITES]     # fleets, nearest first
        cdef int previous[MAX_SITES]  # places in `chain`
        cdef int i, fleet, link, last, goal, length = 0, done = -1
        while done < length:
            last = self.province_of(army if done < 0 else chain[done])
            for i in range(self.count):
                fleet = self.own[i]
                if self.position.units[fleet].kind == ARMY:  # which may stand in a port
                    continue
                if board.convoys[self.province_of(fleet)] and self.reaches(fleet, last):
                    if length < MAX_SITES and not contains(chain, length, fleet):
                        chain[length], previous[length] = fleet, done
                        length += 1
            done += 1
        if not length:
            return False
        last = self.province_of(chain[self.dice.below(length)])
        link = self.dice.below(board.border_count[FLEET][last])
        goal = board.province[board.borders[FLEET][last][link]]
        if board.sea[goal] or goal == self.province_of(army) or self.reaches(army, goal):
            return False
        link = 0
        while not self.reaches(chain[link], goal):
            link += 1
        self.assign(army, MOVE, goal)
        self.plan[army].via = True
        if self.dice.below(2):
            self.rally(army)
        while link >= 0:
            self.assign(chain[link], CONVOY, goal)
            self.plan[chain[link]].other = self.province_of(army)
            link = previous[link]
        return True

    cdef int embark(self, int army) except -1:
        """Board an empty fleet in any of the three ways."""
        cdef int i, fleet, post = self.province_of(army), first = self.dice.below(self.count)
        for i in range(self.count):
            fleet = self.own[(first + i) % self.count]
            if self.position.units[fleet].kind != FLEET:
                continue
            if self.province_of(fleet) == post:
                self.assign(army, BOARD, NOWHERE)
                self.wander(fleet)
                self.plan[fleet].takes_army = True
                return True
            if self.reaches(army, self.province_of(fleet)) and self.dice.below(2):
                self.assign(army, MOVE, self.province_of(fleet))
                self.assign(fleet, HOLD, NOWHERE)
                self.plan[army].aboard = True
                return True
            if self.send(fleet, post):
                self.assign(army, BOARD, NOWHERE)
                return True
        return False

    cdef void assign(self, int unit, int verb, int to) noexcept:
        self.plan[unit] = Task(verb, to, NOWHERE, ARMY, False, False, False, False, unit)

    cdef int province_of(self, int unit) noexcept:
        return self.position.board.province[self.position.units[unit].site]

    cdef bint reaches(self, int unit, int province) noexcept:
        cdef Unit* piece = &self.position.units[unit]
        return self.position.board.reaches[afloat(piece.kind)][piece.site][province] > 0


cdef bint contains(int* values, int length, int value) noexcept:
    cdef int i
    for i in range(length):
        if values[i] == value:
            return True
    return False
