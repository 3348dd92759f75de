"""The master's population. Each takes one errand, and only then do errands compete for a die.

An errand's profit falls by the same amount for each step, so every step taken confirms the choice.
Gain for distance, by which the other levels choose, can turn one back halfway.
"""


@cython.final
cdef class Roster(Workforce):
    cdef list profits, bids  # for each of the people: of its errand; and (merit, move), or None

    def __cinit__(self, Survey survey not None):
        self.profits, self.bids = [0] * len(self.people), [None] * len(self.people)

    cdef bint could_gain(self, int gain) noexcept:
        return gain > self.cheapest

    cdef recruit(self, int gain, bint bold, int within):
        cdef int index = self.best_for(gain, within)
        if index != -1:
            self.assign(index, gain, bold, None)

    cdef int best_for(self, int gain, int within) except? -1:
        """The one whose profit the errand would raise most, or -1."""
        cdef Unit unit
        cdef int index, steps, margin, best = -1, most = 0
        for index, unit in enumerate(self.people):
            steps = self.survey.route.cost[unit.square]
            if 0 < steps <= min(within, FAR - 1):
                margin = self.profit(index, gain, steps) - <int>self.profits[index]
                if margin > most:
                    best, most = index, margin
        return best

    cdef int profit(self, int index, int gain, int steps) except? -1:
        return 10 * (gain - <int>self.posts[index]) - steps * self.survey.weights.step_cost

    cdef assign(self, int index, int gain, bint bold, carry):
        cdef Survey survey = self.survey
        cdef Unit unit = self.people[index]
        cdef int steps = survey.route.cost[unit.square], profit = self.profit(index, gain, steps)
        if profit > <int>self.profits[index] and (move := survey.approach(unit, bold, carry)):
            merit = survey.merit_of(gain - <int>self.posts[index], steps)
            self.profits[index], self.bids[index] = profit, (merit, move)

    cdef haul(self, int good, int gain):
        """To fetch and to carry are one errand."""
        cdef Unit unit
        cdef int index, pile = self.find_pile(good)
        if pile == NOWHERE:
            return
        cdef int rest = self.survey.route.cost[pile] * self.survey.weights.step_cost // 10
        for index, unit in enumerate(self.people):
            if unit.square != pile:
                continue
            if self.profit(index, gain - rest, 0) > <int>self.profits[index]:
                return self.assign(index, gain, self.survey.covered, GOODS[good])
        self.send([pile], gain - rest)

    cdef bint is_idle(self, int index) except -1:
        return not self.posts[index] and self.bids[index] is None

    cdef dispatch(self):
        for bid in self.bids:
            if bid is not None and bid[0] > self.survey.merit:
                self.survey.merit, self.survey.moves = bid[0], [bid[1]]
