"""Resolving a movement phase.

Every open question is asked again and again, with each strength known only to lie between two
bounds, until none changes. Nothing is guessed, so no order of asking changes the answer and the
work is polynomial. What is then left is circular, and `break_deadlock` rules on it.
"""


@cython.final
@cython.nonecheck(False)  # its position and board are never None
cdef class Battle:
    """Set `tasks`, call `resolve`, and read `actors`; as often as wanted. Nothing moves."""

    def __cinit__(self, Position position not None):
        cdef int i
        self.position, self.board, self.count = position, position.board, position.count
        for i in range(self.count):
            self.tasks[i] = Task(HOLD, NOWHERE, NOWHERE, ARMY, False, False, False, False, i)

    cdef void resolve(self) noexcept:
        cdef int i
        for i in range(self.board.provinces):
            self.first_here[i] = self.first_comer[i] = self.first_guard[i] = NO_UNIT
        for i in range(self.count):
            self.cast[i] = i
        self.cast_size = self.count
        self.resolve_cast()

    cdef void resolve_cast(self) noexcept:
        """The units outside the cast keep their last outcome."""
        cdef int questions[2 * MAX_UNITS]
        cdef int i, question, left, count = 0
        cdef Actor* actor
        deploy(self)
        for i in self.cast[:self.cast_size]:
            actor = &self.actors[i]
            self.verdicts[i], self.verdicts[MAX_UNITS + i] = NO, YES
            if actor.convoyed:
                self.verdicts[MAX_UNITS + i], questions[count] = MAYBE, MAX_UNITS + i
                count += 1
            if actor.moves or self.tasks[i].verb == SUPPORT and actor.standing == COUNTS:
                if is_unopposed(self, i):
                    self.verdicts[i] = YES
                else:
                    self.verdicts[i], questions[count] = MAYBE, i
                    count += 1
        while count:
            left = 0
            for i in range(count):
                question = questions[i]
                if self.verdicts[question] == MAYBE:
                    self.verdicts[question] = self.judge(question)
                if self.verdicts[question] == MAYBE:
                    questions[left] = question
                    left += 1
            if left == count:
                self.break_deadlock(questions, count)
            count = left
        self.conclude()

    # Circles

    cdef void break_deadlock(self, int* questions, int count) noexcept:
        """Settle at least one question, in a circle that depends on nothing outside itself."""
        cdef int i, question, core = questions[0], smallest = 2 * MAX_UNITS + 1
        cdef bint convoys = False, supports = False
        for i in range(count):
            self.trace(questions[i])
            if self.doubt_count < smallest:
                core, smallest = questions[i], self.doubt_count
        self.trace(core)
        for i in range(self.doubt_count):
            question = self.doubts[i]
            convoys |= question >= MAX_UNITS
            supports |= question < MAX_UNITS and not self.actors[question].moves
        for i in range(self.doubt_count):
            question = self.doubts[i]
            if convoys:  # a paradox: by Szykman's rule, its convoys fail
                if question >= MAX_UNITS:
                    self.verdicts[question] = NO
            elif supports:  # only between stacks that attack each other: the supports are cut
                if not self.actors[question].moves:
                    self.verdicts[question] = NO
            else:  # a ring of moves
                self.verdicts[question] = YES
        self.forget(0)

    cdef void trace(self, int question) noexcept:
        cdef int done = 0
        self.forget(0)
        self.tracing = True
        self.ask(question)
        while done < self.doubt_count:
            self.judge(self.doubts[done])
            done += 1
        self.tracing = False

    cdef inline void forget(self, int kept) noexcept:
        while self.doubt_count > kept:
            self.doubt_count -= 1
            self.doubted[self.doubts[self.doubt_count]] = False

    cdef inline int ask(self, int question) noexcept:
        if self.tracing and self.verdicts[question] == MAYBE and not self.doubted[question]:
            self.doubted[question], self.doubts[self.doubt_count] = True, question
            self.doubt_count += 1
        return self.verdicts[question]

    # The three questions

    cdef inline int judge(self, int question) noexcept:
        if question >= MAX_UNITS:
            return self.judge_convoy(question - MAX_UNITS)
        if self.actors[question].moves:
            return self.judge_move(question)
        return self.judge_support(question)

    cdef int judge_move(self, int unit) noexcept:
        cdef Actor* actor = &self.actors[unit]
        if actor.ferry != NO_UNIT:
            return YES - self.falls(actor.goal, actor.power)
        cdef int verdict = self.ask(MAX_UNITS + unit)
        if verdict == NO:
            return NO

        cdef int mark, staying, held = NO, defender = NO_UNIT, i = self.first_here[actor.goal]
        while i != NO_UNIT and held != YES:
            staying = self.stays(i, unit)
            if staying > held:
                held, defender = staying, i
            i = self.actors[i].next_here

        # No power dislodges its own unit, or helps another to.
        cdef Strength resistance, against, attack = self.backing(actor.first_backer, NEUTRAL)
        if held != NO:
            against = Strength(0, 0)
            if self.actors[defender].power != actor.power:
                against = self.backing(actor.first_backer, self.actors[defender].power)
                if self.position.betrays and actor.convoyed and self.tasks[unit].via:
                    against = attack
            attack = Strength(against.least, against.most if held == YES else attack.most)
            mark = self.doubt_count
            resistance = self.backing(self.first_guard[actor.goal], NEUTRAL)
            if held == MAYBE:
                resistance.least = 0
            verdict = min(verdict, self.contest(attack, resistance, defender, mark))

        i = self.first_here[actor.goal]
        while i != NO_UNIT:
            if self.head_on(unit, i):
                mark = self.doubt_count
                resistance = self.backing(self.actors[i].first_backer, NEUTRAL)
                verdict = min(verdict, self.contest(attack, resistance, i, mark))
            i = self.actors[i].next_here

        i = self.first_comer[actor.goal]
        while i != NO_UNIT and verdict != NO:
            if i != unit and not (actor.joins and alike(self, i, unit, self.tasks[i].to)):
                mark = self.doubt_count
                staying = self.bars(i)
                if staying != NO:
                    resistance = self.backing(self.actors[i].first_backer, NEUTRAL)
                    if staying == MAYBE:
                        resistance.least = 0
                    verdict = min(verdict, self.contest(attack, resistance, i, mark))
            i = self.actors[i].next_comer
        return verdict

    cdef int judge_support(self, int unit) noexcept:
        cdef Actor* actor = &self.actors[unit]
        cdef int cut = NO, i = self.first_comer[actor.post]
        while i != NO_UNIT:
            if self.actors[i].power != actor.power:
                cut = max(cut, self.ask(MAX_UNITS + i if self.cuts(i) else i))
            i = self.actors[i].next_comer
        return YES - cut

    cdef int judge_convoy(self, int unit) noexcept:
        """The best route is as sure as the least sure of its fleets."""
        cdef Actor* army = &self.actors[unit]
        cdef int seas[MAX_UNITS]
        cdef int safe[MAX_UNITS]
        cdef int reached[MAX_UNITS]
        cdef int j, count = 0, verdict = NO, i = army.first_carrier
        cdef bint spreading = True
        while i != NO_UNIT:
            seas[count] = self.actors[i].site
            safe[count] = YES - self.falls(self.actors[i].post, self.actors[i].power)
            reached[count] = safe[count] * (self.board.reaches[FLEET][seas[count]][army.post] > 0)
            count += 1
            i = self.actors[i].next_helper
        while spreading:
            spreading = False
            for i in range(count):
                for j in range(count):
                    if min(reached[i], safe[j]) > reached[j]:
                        if self.board.reaches[FLEET][seas[i]][seas[j]]:
                            reached[j], spreading = min(reached[i], safe[j]), True
        for i in range(count):
            if self.board.reaches[FLEET][seas[i]][army.goal]:
                verdict = max(verdict, reached[i])
        return verdict

    # What they rest on

    cdef inline int contest(self, Strength attack, Strength resistance, int by, int mark) noexcept:
        if attack.least > resistance.most:
            self.forget(mark)  # what is unknown about the resistance makes no difference
            return YES
        if attack.most > resistance.least:
            return MAYBE
        self.obstacle, self.attack, self.resistance = by, attack.most, resistance.least
        return NO

    cdef inline Strength backing(self, int helper, int ignored) noexcept:
        """One, and a list of supports, less those of the `ignored` power."""
        cdef Strength strength = Strength(1, 1)
        cdef int verdict
        while helper != NO_UNIT:
            if self.actors[helper].power != ignored:
                verdict = self.ask(helper)
                strength.least += verdict == YES
                strength.most += verdict != NO
            helper = self.actors[helper].next_helper
        return strength

    cdef int falls(self, int province, int power) noexcept:
        cdef int verdict = NO, i = self.first_comer[province]
        while i != NO_UNIT:
            if self.actors[i].power != power:
                verdict = max(verdict, self.ask(i))
            i = self.actors[i].next_comer
        return verdict

    cdef inline int stays(self, int unit, int comer) noexcept:
        """Whether a unit is still in the way of one that comes to its province."""
        cdef Actor* actor = &self.actors[unit]
        cdef Actor* other = &self.actors[comer]
        if actor.embarked:
            return NO
        if self.head_on(unit, comer):
            return YES
        if actor.lands and not (other.joins and other.kind == ARMY and other.power == actor.power):
            return YES
        if other.joins and alike(self, unit, comer, actor.site):
            return NO
        if actor.waits and collects(self, comer):
            return NO
        return YES - self.ask(unit) if actor.moves else YES

    cdef int bars(self, int unit) noexcept:
        """Whether a move keeps others out of its goal. One beaten head on does not."""
        if self.actors[unit].ferry != NO_UNIT:
            return NO
        cdef int verdict = self.ask(MAX_UNITS + unit), i = self.first_here[self.actors[unit].goal]
        while i != NO_UNIT:
            if self.head_on(unit, i):
                verdict = min(verdict, YES - self.ask(i))
            i = self.actors[i].next_here
        return verdict

    cdef bint cuts(self, int attacker) noexcept:
        """An attack cuts no support against its own province; but if it cuts one, it cuts all."""
        cdef int i = self.first_here[self.actors[attacker].goal]
        while i != NO_UNIT:
            if self.tasks[i].verb == SUPPORT and self.actors[i].standing == COUNTS:
                if self.actors[i].goal != self.actors[attacker].post:
                    return True
            i = self.actors[i].next_here
        return False

    cdef inline bint head_on(self, int unit, int other) noexcept:
        cdef Actor* a = &self.actors[unit]
        cdef Actor* b = &self.actors[other]
        if not (a.moves and b.moves and a.goal == b.post and b.goal == a.post):
            return False
        if a.convoyed or b.convoyed or a.ferry != NO_UNIT or b.ferry != NO_UNIT:
            return False
        if self.position.prototype and a.kind != ARMY and b.kind != ARMY:  # the coastal crawl
            return self.tasks[unit].to == b.site and self.tasks[other].to == a.site
        return True

    cdef void conclude(self) noexcept:
        cdef Actor* actor
        cdef int i, comer
        for i in self.cast[:self.cast_size]:
            actor = &self.actors[i]
            actor.end, actor.ousted_by = actor.site, NO_UNIT
            if actor.moves and self.verdicts[i] == YES:
                actor.end = self.tasks[i].to
                if not actor.lands:  # or else it is the army left ashore that may be dislodged
                    continue
            elif actor.moves:
                actor.ferry, actor.lands = NO_UNIT, False
            comer = self.first_comer[actor.post]
            while comer != NO_UNIT:
                if self.verdicts[comer] == YES and self.actors[comer].power != actor.power:
                    actor.ousted_by = comer
                elif self.verdicts[comer] == YES and actor.waits and actor.ferry == NO_UNIT:
                    if self.actors[comer].kind == FLEET and not is_ferry(self, comer):
                        actor.ferry = comer
                comer = self.actors[comer].next_comer


@cython.nonecheck(False)
cdef inline bint is_unopposed(Battle battle, int unit) noexcept:
    """Whether nothing is in the way of a move or a support, so that there is no need to ask."""
    cdef Actor* actor = &battle.actors[unit]
    if not actor.moves:
        return battle.first_comer[actor.post] == NO_UNIT
    return not actor.convoyed and battle.first_comer[actor.goal] == unit and (
        actor.next_comer == NO_UNIT == battle.first_here[actor.goal]
    )


cdef inline bint alike(Battle battle, int unit, int joiner, int site) noexcept:
    """Whether a unit at `site` is of the stack that another is joining."""
    return (
        battle.actors[unit].power == battle.actors[joiner].power
        and afloat(battle.actors[unit].kind) == afloat(battle.actors[joiner].kind)
        and site == battle.tasks[joiner].to
    )


cdef bint collects(Battle battle, int fleet) noexcept:
    """Whether a fleet comes with room, its own or its stack's, for every army that waits."""
    cdef Actor* actor = &battle.actors[fleet]
    cdef int room = 0, i = battle.first_comer[actor.goal]
    while i != NO_UNIT:
        if i == fleet or actor.joins and alike(battle, i, fleet, battle.tasks[i].to):
            room += battle.actors[i].kind == FLEET
        i = battle.actors[i].next_comer
    i = battle.first_here[actor.goal]
    while i != NO_UNIT:
        if battle.actors[i].power != actor.power:
            return False
        room -= battle.actors[i].waits
        i = battle.actors[i].next_here
    return room >= 0


cdef bint is_ferry(Battle battle, int fleet) noexcept:
    cdef int i = battle.first_here[battle.actors[fleet].goal]
    while i != NO_UNIT and battle.actors[i].ferry != fleet:
        i = battle.actors[i].next_here
    return i != NO_UNIT
