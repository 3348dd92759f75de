"""The master's moves: a search for an equilibrium among candidate plans, after Gray and others.

Every power begins with a few plain plans, made as the lower levels make theirs. In each round it
gains one more, its best answer to how the others mix theirs, and regret matching finds the mixes
again. Then the master draws a plan from its own mix, and betters it against draws from the others'.
"""

cdef enum:
    PLAIN = 6                  # the plans that every power begins with
    SCRATCH = MAX_GUESSES - 1  # a row that holds no candidates
    CERTAIN = 1 << 12          # the sum of the chances in a mix
    MAX_DRAWS = 128


def search_moves(
    Position position not None, int power, Dice dice not None, weights, Promises promises=None
):
    """The power's orders. They keep its own promises, and mostly trust the others'."""
    cdef Equilibrium equilibrium = Equilibrium(position, power, dice, weights, promises)
    equilibrium.find()
    equilibrium.choose()
    return equilibrium.search.orders(power)


@cython.final
@cython.nonecheck(False)
cdef class Equilibrium:
    cdef Search search  # each of its guesses is a *row*, which holds one plan for every power
    cdef Influence influence
    cdef Weights* weights
    cdef Dice dice
    cdef int powers, rows
    # By power, then row
    cdef long long regrets[MAX_POWERS][MAX_GUESSES]
    cdef int mixes[MAX_POWERS][MAX_GUESSES]     # what the regrets now call for
    cdef int averages[MAX_POWERS][MAX_GUESSES]  # of those, with the latest counting most

    def __cinit__(self, Position position, int power, Dice dice, weights, Promises promises):
        self.search, self.dice = Search(position, power, dice, promises), dice
        self.influence = Influence(position, weights, promises)
        self.weights, self.powers = &self.influence.weights, position.board.power_count
        if not 0 <= self.weights.rounds <= SCRATCH - PLAIN or not (
            0 < min(self.weights.guesses, self.weights.study_guesses)
            and max(self.weights.guesses, self.weights.study_guesses) <= MAX_DRAWS
        ):
            raise ValueError("there are too many rounds or guesses, or too few")

    cdef find(self):
        cdef int row, power
        for row in range(PLAIN + STUDIED_AGAINST):
            for power in range(self.powers):
                self.search.sketch(power, row)
                self.search.keep_promises(power, row, self.search.guesses[row])
        for row in range(PLAIN):
            for power in range(self.powers):
                self.search.improve(power, row, STUDIED_AGAINST + 1, self.weights.plain_study)
                self.search.keep_promises(power, 0, self.search.guesses[row])
                self.mixes[power][row] = self.averages[power][row] = CERTAIN // PLAIN
        self.rows = PLAIN
        for row in range(PLAIN, PLAIN + self.weights.rounds):
            for power in range(self.powers):
                self.adopt(self.search.guesses[row], power, self.draw(self.averages[power]))
                self.better(power, row, self.weights.study_guesses, self.weights.study, False)
            self.rows += 1
            for _ in range(self.weights.matchings):
                self.match_regrets()

    cdef choose(self):
        """The plan is left in the first row, where the others now hold."""
        cdef int unit, rival, power = self.search.planner, row = self.draw(self.averages[power])
        cdef Ideas ideas
        self.better(power, row, self.weights.guesses, self.weights.tries, True)
        self.adopt(self.search.guesses[0], power, row)
        for rival, ideas in enumerate(self.search.ideas):
            ideas.plan = self.search.guesses[0]
            for unit in ideas.own[:ideas.count * (rival != power)]:
                ideas.assign(unit, HOLD, NOWHERE)
            self.search.keep_promises(rival, 0, ideas.plan)

    # Regret matching

    cdef match_regrets(self):
        """Draw a plan for every power, and see how each would have done with its other plans."""
        cdef Battle battle = self.search.battle
        cdef long long values[MAX_GUESSES]
        cdef long long expected, total
        cdef int drawn[MAX_POWERS]
        cdef int power, row
        for power in range(self.powers):
            drawn[power] = self.draw(self.mixes[power])
            self.adopt(battle.tasks, power, drawn[power])
        for power in range(self.powers):
            if not (<Ideas>self.search.ideas[power]).count:
                continue
            expected = total = 0
            for row in range(self.rows):
                self.adopt(battle.tasks, power, row)
                battle.resolve()
                values[row] = self.value(battle, power)
                expected += values[row] * self.mixes[power][row]
                total += self.mixes[power][row]
            self.adopt(battle.tasks, power, drawn[power])
            self.regret(power, values, expected // total)

    cdef void regret(self, int power, long long* values, long long expected) noexcept:
        cdef long long* regrets = self.regrets[power]
        cdef long long total = 0
        cdef int row
        for row in range(self.rows):
            regrets[row] = max(0, regrets[row] + values[row] - expected)
            total += regrets[row]
        for row in range(self.rows):
            if total:
                self.mixes[power][row] = regrets[row] * CERTAIN // total
            self.averages[power][row] += self.mixes[power][row] - self.averages[power][row] // 32

    cdef int draw(self, int* chances) except -1:
        cdef int row, lot = 0
        for row in range(self.rows):
            lot += chances[row]
        lot, row = self.dice.below(lot), 0
        while lot >= chances[row]:
            lot, row = lot - chances[row], row + 1
        return row

    # Best answers

    cdef better(self, int power, int row, int count, int tries, bint wary):
        """Climb from the power's plan in a row, against `count` draws from the others' mixes.

        If it is `wary`, some draws are of worse play, since few rivals play an equilibrium.
        """
        cdef Ideas ideas = self.search.ideas[power]
        cdef Panel panel = self.search.panel
        cdef Task* plan = self.search.guesses[row]
        cdef Task trial[MAX_UNITS]
        cdef long long values[MAX_DRAWS]
        cdef int i, rival, idea
        panel.open(ideas)
        for i in range(count if ideas.count else 0):
            for rival in range(self.powers):
                if wary and self.dice.below(100) < self.weights.careless:
                    self.glance(trial, rival)
                elif wary and self.dice.below(100) < self.weights.plain:
                    self.adopt(trial, rival, self.dice.below(PLAIN))
                elif wary and self.dice.below(100) < self.weights.breadth:
                    self.adopt(trial, rival, self.dice.below(self.rows))
                else:
                    self.adopt(trial, rival, self.draw(self.averages[rival]))
            values[i] = self.value(panel.add(trial, plan).battle, power)
        for _ in range(<long long>tries * ideas.count):
            self.search.copy(trial, plan)
            ideas.plan = trial
            idea = self.dice.below(16)
            if idea < 2:
                borrow(ideas, self.search.guesses[self.draw(self.averages[power])])
            elif idea == 2:
                call_off(ideas)
            else:
                ideas.vary()
            self.search.keep_promises(power, 0, trial)
            mend(ideas)
            self.search.keep_promises(power, 0, trial)  # a pledged support may match no own order
            if panel.hears(plan, trial) and self.is_better(power, trial, values):
                self.search.copy(plan, trial)
        ideas.plan = NULL

    cdef bint is_better(self, int power, Task* trial, long long* values) except -1:
        """If so, the panel keeps it, and `values` become what it is worth in each guess."""
        cdef Panel panel = self.search.panel
        cdef long long fresh[MAX_DRAWS]
        cdef long long lead = 0, least = -self.weights.patience * WHOLE // 100
        cdef int heard = 0
        cdef Guess guess
        for guess in panel.guesses:
            if not heard:
                lead = care(panel.ideas, trial) - care(panel.ideas, guess.battle.tasks)
            guess.amend(trial, &panel.change)
            fresh[heard] = self.value(guess.battle, power) if guess.has_effect() else values[heard]
            lead += fresh[heard] - values[heard]
            heard += 1
            if lead < least:
                break
        panel.decide(lead >= 0, heard)
        if lead >= 0:
            memcpy(values, fresh, heard * sizeof(long long))
        return lead >= 0

    cdef glance(self, Task* plan, int power):
        """What a careless power might order, whatever it has promised."""
        self.search.sketch(power, SCRATCH)
        if not self.dice.below(3):
            self.search.storm(power, SCRATCH, self.search.planner)
        self.adopt(plan, power, SCRATCH)

    cdef void adopt(self, Task* plan, int power, int row) noexcept:
        cdef Ideas ideas = <Ideas>self.search.ideas[power]
        cdef int unit
        for unit in ideas.own[:ideas.count]:
            plan[unit] = self.search.guesses[row][unit]

    cdef inline long long value(self, Battle battle, int power) noexcept:
        self.influence.placement.follow(battle)
        return self.influence.value(power)
