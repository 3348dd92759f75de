"""Choosing moves: guess the rivals' orders several times over, and climb toward the plan that the
adjudicator says does best against all the guesses."""

cdef enum:
    MAX_GUESSES = 24
    STUDIED_AGAINST = 4
    BETRAYAL = 5      # the one guess in which no promise is kept
    FEWEST_UNITS = 6  # a smaller force gets as many tries, for it cannot afford a bad order


def plan_moves(
    Position position not None, int power, Dice dice, int guesses, int tries, int study,
    Promises promises=None,
):
    """`tries` is the plans to try for each unit, and `study` the same for each rival's in a guess.

    The first guess is always that everyone holds. The plan keeps the power's own promises.
    """
    cdef Search search = Search(position, power, dice, promises)
    search.run(guesses, tries, study)
    return search.orders(power)


def weigh_moves(
    Position position not None, int power, Dice dice, int guesses, int tries, Promises promises
):
    """What the best plan under some promises is worth, in hundredths of a centre, and its orders.

    The same dice give the same guesses and the same scale, whatever is promised.
    """
    cdef Search search = Search(position, power, dice, promises)
    search.run(guesses, tries, 0)
    search.appraisals[power] = Appraisal(position, power)
    cdef long long total = search.value(power, search.guesses[0], 0, guesses)
    return total * 100 // (CENTER * guesses), search.orders(power)


@cython.final
cdef class Search:
    cdef Position position
    cdef int planner
    cdef Promises promises  # or None
    cdef Battle battle
    cdef Panel panel
    cdef list appraisals, ideas  # by power
    cdef Task guesses[MAX_GUESSES][MAX_UNITS]

    def __cinit__(
        self, Position position not None, int planner, Dice dice not None, Promises promises
    ):
        cdef int guess
        powers = range(position.board.power_count)
        if planner not in powers or promises is not None and promises.position is not position:
            raise ValueError("there is no such power, or the promises are for another position")
        self.position, self.planner, self.promises = position, planner, promises
        self.battle, self.panel = Battle(position), Panel(position)
        self.appraisals = [
            Appraisal(position, power, promises if power == planner else None) for power in powers
        ]
        self.ideas = [Ideas(position, power, dice) for power in powers]
        for guess in range(MAX_GUESSES):
            self.copy(self.guesses[guess], self.battle.tasks)

    cdef run(self, int guesses, int tries, int study):
        cdef int guess, rival, powers = self.position.board.power_count
        if not 1 <= guesses <= MAX_GUESSES:
            raise ValueError("there are too many guesses, or none")
        for guess in range(guesses):
            for rival in range(powers):
                if guess:
                    self.sketch(rival, guess)
                if guess % 4 == 1 and rival != self.planner:
                    self.storm(rival, guess, self.planner)
                self.keep_promises(rival, guess, self.guesses[guess])
        # Then each power in a guess answers the guesses after it, which have been studied already.
        for guess in reversed(range(2, guesses - STUDIED_AGAINST + 1 if study else 0)):
            for rival in range(powers):
                self.improve(rival, guess, STUDIED_AGAINST, study)
        self.improve(self.planner, 0, guesses, tries)

    cdef void keep_promises(self, int power, int guess, Task* plan) noexcept:
        if self.promises is not None and guess != BETRAYAL:
            self.promises.enforce(power, plan)

    cdef void copy(self, Task* target, Task* source) noexcept:
        memcpy(target, source, self.position.count * sizeof(Task))

    cdef sketch(self, int power, int guess):
        """Plausible orders at a glance: each unit takes the best of a few moves, or helps."""
        cdef Ideas ideas = self.ideas[power]
        cdef Appraisal appraisal = self.appraisals[power]
        cdef int i, unit, best
        cdef int* field
        ideas.plan = self.guesses[guess]
        for i in range(ideas.count):
            unit = ideas.own[i]
            field, best = appraisal.field[self.position.units[unit].kind], NOWHERE
            for _ in range(3):
                if ideas.wander(unit) != NOWHERE:
                    if best == NOWHERE or field[ideas.plan[unit].to] > field[best]:
                        best = ideas.plan[unit].to
            if best == NOWHERE or ideas.dice.below(4) == 0:
                ideas.assign(unit, HOLD, NOWHERE)
            else:
                ideas.assign(unit, MOVE, best)
        for i in range(ideas.count):
            if ideas.plan[ideas.own[i]].verb == HOLD or ideas.dice.below(5) == 0:
                ideas.assist(ideas.own[i])

    cdef storm(self, int power, int guess, int victim):
        """The worst: the power throws all that it can at one of the victim's centres."""
        cdef Ideas ideas = self.ideas[power]
        cdef int i, center, force, most = 0, target = NOWHERE, leader = NO_UNIT
        for center in range(self.position.board.provinces):
            if self.position.owner[center] == victim:
                force = 0
                for i in range(ideas.count):
                    force += ideas.reaches(ideas.own[i], center)
                force = force and 4 * force + ideas.dice.below(6)
                if force > most:
                    most, target = force, center
        for i in range(ideas.count if most else 0):
            if leader != NO_UNIT:
                ideas.support(ideas.own[i], leader)
            elif ideas.send(ideas.own[i], target):
                leader = ideas.own[i]

    cdef improve(self, int power, int first, int count, int tries):
        """Better the power's orders in guess `first`, against `count` guesses from that one."""
        cdef Ideas ideas = self.ideas[power]
        cdef Appraisal appraisal = self.appraisals[power]
        cdef Task trial[MAX_UNITS]
        cdef Guess guess
        cdef long long value, best = 0
        cdef int i
        self.panel.open(ideas)
        for i in range(first, first + count if ideas.count else first):
            best += appraisal.score(self.panel.add(self.guesses[i], self.guesses[first]).battle)
        ideas.plan = trial
        for _ in range(<long long>tries * (ideas.count and max(ideas.count, FEWEST_UNITS))):
            self.copy(trial, self.guesses[first])
            ideas.vary()
            self.keep_promises(power, first, trial)
            if not self.panel.hears(self.guesses[first], trial):
                continue
            value = 0
            for guess in self.panel.guesses:
                guess.amend(trial, &self.panel.change)
                value += appraisal.score(guess.battle)
            self.panel.decide(value >= best, count)
            if value >= best:
                best = value
                self.copy(self.guesses[first], trial)
        ideas.plan = NULL

    cdef long long value(self, int power, Task* plan, int first, int count) except? -1:
        cdef Ideas ideas = self.ideas[power]
        cdef Appraisal appraisal = self.appraisals[power]
        cdef long long total = 0
        cdef int guess, i
        for guess in range(first, first + count):
            self.copy(self.battle.tasks, self.guesses[guess])
            for i in range(ideas.count):
                self.battle.tasks[ideas.own[i]] = plan[ideas.own[i]]
            self.battle.resolve()
            total += appraisal.score(self.battle)
        return total

    cdef list orders(self, int power):
        cdef Ideas ideas = self.ideas[power]
        cdef Task* task
        cdef Order order
        cdef int i, unit
        cdef list orders = []
        ideas.plan = self.guesses[0]
        for _ in range(2):  # dropping a move may leave its supports with nothing to do
            self.value(power, ideas.plan, 0, 1)
            for i in range(ideas.count):
                if self.is_pointless(ideas.own[i]):
                    ideas.assign(ideas.own[i], HOLD, NOWHERE)
        for i in range(ideas.count):
            unit = ideas.own[i]
            task = &ideas.plan[unit]
            laden = task.takes_army and self.battle.actors[unit].kind == LADEN
            order = new_order(
                self.position.board, power, task.verb,
                LADEN if laden else self.position.units[unit].kind,
                self.position.units[unit].site,
            )
            order.to, order.other, order.via = task.to, task.other, task.via
            order.aboard = task.aboard and self.battle.actors[unit].ferry != NO_UNIT
            if task.other != NOWHERE:
                order.other_kind = task.other_kind
            if task.lands:
                orders.append(new_order(self.position.board, power, LAND, ARMY, order.at))
            orders.append(order)
        return [order for order in orders if vet(self.position, order)]

    cdef bint is_pointless(self, int unit) noexcept:
        """Whether an order is left over from a plan that was since changed."""
        cdef Actor* actor = &self.battle.actors[unit]
        cdef int verb = self.battle.tasks[unit].verb
        if self.promises is not None and self.promises.pledged[unit]:
            return False
        if verb == SUPPORT or verb == CONVOY:
            return actor.standing != COUNTS
        return not got_through(self.battle, unit) or verb == BOARD and actor.ferry == NO_UNIT
