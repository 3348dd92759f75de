"""One guess at everyone's orders, adjudicated, in which a few orders can be changed cheaply.

Orders that touch the same provinces form a *knot*, and no knot affects another. So a change needs
only the knots that it touches to be adjudicated again: mostly under a third of the board.
"""

cdef enum:
    REMEMBERED = 1024  # plans that a panel has turned down


# The units whose orders differ between two plans.
cdef struct Change:
    int size
    int units[MAX_UNITS]


@cython.final
@cython.nonecheck(False)
cdef class Guess:
    """Set `battle.tasks` and `settle`. Then `amend` it, and either `keep` or `revert` that."""

    cdef Battle battle
    cdef int knot[MAX_SITES]      # by province: one that stands for all in its knot
    cdef bint touched[MAX_SITES]  # by knot, within `amend`
    cdef Task old_tasks[MAX_UNITS]    # by place in the change
    cdef Actor old_actors[MAX_UNITS]  # by place in the cast

    def __cinit__(self, Position position not None):
        self.battle = Battle(position)

    cdef void settle(self) noexcept:
        self.battle.resolve()
        self.keep()

    cdef void amend(self, Task* plan, Change* change) noexcept:
        cdef Battle battle = self.battle
        cdef int i, unit, size = 0
        for i in range(change.size):
            unit = change.units[i]
            self.old_tasks[i], battle.tasks[unit] = battle.tasks[unit], plan[unit]
            self.touch(unit, True)
        for unit in range(battle.count):
            battle.cast[size] = unit
            size += self.touched[self.knot[battle.actors[unit].post]]
        for unit in change.units[:change.size]:
            self.touch(unit, False)
        for i in range(size):
            self.old_actors[i] = battle.actors[battle.cast[i]]
        battle.cast_size = size
        battle.resolve_cast()

    cdef bint has_effect(self) noexcept:
        """Whether the amendment changes where any unit ends, or who dislodges it."""
        cdef Actor* old
        cdef Actor* new
        cdef int i
        for i in range(self.battle.cast_size):
            old, new = &self.old_actors[i], &self.battle.actors[self.battle.cast[i]]
            if old.end != new.end or old.ousted_by != new.ousted_by:
                return True
            if old.ferry != new.ferry or old.lands != new.lands:
                return True
        return False

    cdef void revert(self, Change* change) noexcept:
        cdef int i
        for i in range(change.size):
            self.battle.tasks[change.units[i]] = self.old_tasks[i]
        for i in range(self.battle.cast_size):
            self.battle.actors[self.battle.cast[i]] = self.old_actors[i]

    cdef void keep(self) noexcept:
        cdef int i, provinces = self.battle.board.provinces
        for i in range(provinces):
            self.knot[i] = i
        for i in range(self.battle.count):
            self.knot[self.root(self.link(i))] = self.root(self.battle.actors[i].post)
        for i in range(provinces):
            self.knot[i] = self.root(i)

    cdef inline int root(self, int province) noexcept:
        while self.knot[province] != province:
            province = self.knot[province]
        return province

    cdef inline int link(self, int unit) noexcept:
        """The province that an order touches besides the unit's own. Help goes through a unit."""
        cdef Task* task = &self.battle.tasks[unit]
        cdef int site = task.to if task.other == NOWHERE else task.other
        if site == NOWHERE:
            return self.battle.actors[unit].post
        return self.battle.board.province[site]

    cdef inline void touch(self, int unit, bint touched) noexcept:
        self.touched[self.knot[self.battle.actors[unit].post]] = touched
        self.touched[self.knot[self.link(unit)]] = touched


@cython.final
cdef class Panel:
    """The guesses against which one power's plan is being bettered."""

    cdef Position position
    cdef Ideas ideas
    cdef list guesses, spare
    cdef Change change                   # of the trial that it is hearing
    cdef uint64_t trial                  # a hash of that
    cdef uint64_t rejected[REMEMBERED]   # and of earlier ones, since ideas often recur

    def __cinit__(self, Position position not None):
        self.position, self.guesses, self.spare = position, [], []

    cdef open(self, Ideas ideas):
        self.ideas, self.spare, self.guesses = ideas, self.spare + self.guesses, []
        memset(self.rejected, 0, sizeof(self.rejected))

    cdef Guess add(self, Task* others, Task* plan):
        cdef Guess guess = self.spare.pop() if self.spare else Guess(self.position)
        cdef int unit
        memcpy(guess.battle.tasks, others, self.position.count * sizeof(Task))
        for unit in self.ideas.own[:self.ideas.count]:
            guess.battle.tasks[unit] = plan[unit]
        guess.settle()
        self.guesses.append(guess)
        return guess

    cdef bint hears(self, Task* plan, Task* trial) noexcept:
        """Whether a trial is new. If so, amend guesses by `change`, and then `decide`."""
        cdef Task* task
        cdef uint64_t code
        cdef int unit
        self.change.size, self.trial = 0, 1
        for unit in self.ideas.own[:self.ideas.count]:
            task, self.change.units[self.change.size] = &trial[unit], unit
            self.change.size += memcmp(&plan[unit], task, sizeof(Task)) != 0
            code = task.via + 2 * task.aboard + 4 * task.lands + 8 * task.takes_army
            code = ((16 * code + task.verb) * 4 + task.other_kind) * 512 + task.to + 1
            self.trial = (self.trial ^ (512 * code + task.other + 1)) * 0x9E3779B97F4A7C15ULL
            self.trial ^= self.trial >> 32
        return self.change.size and self.rejected[self.trial % REMEMBERED] != self.trial

    cdef int decide(self, bint accepted, int amended) except -1:
        """For the first so many guesses."""
        cdef int i
        for i in range(amended):
            if accepted:
                (<Guess>self.guesses[i]).keep()
            else:
                (<Guess>self.guesses[i]).revert(&self.change)
        if not accepted:
            self.rejected[self.trial % REMEMBERED] = self.trial
        return 0
