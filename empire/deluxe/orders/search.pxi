# A* from one unit. It reads only the squares that it comes to, and keeps all the best first steps.

# Whom a route goes round, beside enemies and foreign cities.
cdef enum Care:
    NO_FRIENDS, PARKED_FRIENDS, AND_THOSE_BESIDE

# How much a search must find out.
cdef enum Want:
    ANY_ROUTE, LENGTH, FIRST_STEPS

cdef enum:
    # Having found a route, a search looks at so many more squares for a better. They are shared out
    # among the seat's pieces, which keeps a crowd from searching itself once for each member.
    SECOND_THOUGHTS = 1_500_000
    FEWEST_THOUGHTS = 300
    POCKET = 24  # squares round a goal that are always tried, to see if it is shut in

ctypedef struct Ways:
    int length    # of the best route, with its aim's cost; FAR if there is none
    int[8] goals  # by direction: where a route of that length that begins so ends, or NOWHERE
    int[8] costs

ctypedef struct Mark:
    int search            # the last to come here; the rest is stale if that is not this one
    short distance, least, cost
    unsigned char firsts  # a bit for each direction in which a shortest way here begins
    unsigned char is_open, is_queued

ctypedef struct Entry:
    int square, below


@cython.final
cdef class Search:
    cdef Side side
    cdef Mark* marks      # by square
    cdef int* tops        # by least possible length: the top of a stack in `entries`, or 0
    cdef Entry* entries
    cdef int room, used, lowest, highest, number
    cdef long long work   # squares come to, in all searches

    # The question, which `ask` sets.
    cdef Unit unit
    cdef Aims aims
    cdef Paths leads      # its guide, if that also tells which aim is best from each square
    cdef Care care
    cdef int grounds, slow
    cdef Ways ways

    def __cinit__(self, Side side not None):
        self.side = side
        self.marks = <Mark*>PyMem_Calloc(side.board.size, sizeof(Mark))
        self.tops = <int*>PyMem_Calloc(FAR, sizeof(int))
        if self.marks == NULL or self.tops == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.marks)
        PyMem_Free(self.tops)
        PyMem_Free(self.entries)

    cdef ask(self, Unit unit, Aims aims, bint charted, Care care):
        """Unless `charted`, a route may cross unexplored squares."""
        self.unit, self.aims, self.care = unit, aims, care
        self.grounds = footing(unit.piece) & ~(charted << UNEXPLORED)
        self.leads = aims.guide if aims.fixed else None
        self.slow = slow_going(unit.piece)

    cdef bint is_open(self, int square) noexcept:
        """Whether a route may pass through a square. It may end on any aim."""
        cdef Side side = self.side
        cdef Ground ground = side.chart.at(square)
        if not among(ground, self.grounds):
            return False
        if ground == CITY:
            # To land on the way would end an aircraft's turn.
            lands = self.care and self.unit.piece.domain == AIR and not side.terms.touch_and_go
            return not lands and side.town_at(square).owner == side.seat
        if side.contact_grid.has(square) and side.contact_at(square).visible:
            return False
        if self.care == NO_FRIENDS or not side.unit_grid.has(square):
            return True
        cdef Unit friend = side.unit_at(square)
        if self.care == AND_THOSE_BESIDE and side.board.distance(square, self.unit.square) == 1:
            return False
        if self.unit.piece.domain == AIR and not friend.piece.hold:  # which it flies over
            return True
        if friend.standing == ESCORT == self.unit.standing:  # or each would search the whole crowd
            return True
        return friend is self.unit or friend.under_way()

    cdef bint is_straight(self, int square, int goal) noexcept:
        """Whether the most direct way between two squares is open, which spares a search."""
        cdef Board board = self.side.board
        cdef int across, down
        if not (board.holds(square) and board.holds(goal)):
            return False
        while board.distance(square, goal) > 1:
            across = board.column(goal) - board.column(square)
            down = board.row(goal) - board.row(square)
            square += (across > 0) - (across < 0) + ((down > 0) - (down < 0)) * board.stride
            if not self.is_open(square):
                return False
        return True

    cdef Ways run(self, int origin, Want want, int limit=FAR - 1) except *:
        """The best ways from a square, though it be impassable, of no more than `limit`."""
        cdef Board board = self.side.board
        cdef long long before = self.work, found = before
        cdef int thoughts = max(SECOND_THOUGHTS // (len(self.side.units) + 1), FEWEST_THOUGHTS)
        cdef int direction, square, level
        cdef Mark* mark
        self.ways.length = limit + 1
        for direction in range(8):
            self.ways.goals[direction] = NOWHERE
        if board.holds(origin) and not self.is_shut_in(origin):
            self.begin()
            for direction in range(8):
                self.offer(origin + board.offset[direction], 0, 1 << direction)
            while self.lowest <= min(self.highest, limit, self.ways.length - (want == LENGTH)):
                if self.ways.length > limit:
                    found = self.work
                elif want == ANY_ROUTE or self.work - found > thoughts:
                    break
                level = self.lowest
                if self.tops[level] == 0:
                    self.lowest += 1
                    continue
                square = self.pop(level)
                mark = &self.marks[square]
                if mark.is_queued and not (level == self.ways.length and self.is_settled(square)):
                    self.go_on(square, mark.distance, mark.firsts)
                mark.is_queued = False
            if self.ways.length > limit:
                self.aims.wasted = max(self.aims.wasted, self.work - before)
        self.aims.spent += self.work - before
        if self.ways.length > limit:
            self.ways.length = FAR
        return self.ways

    cdef void begin(self) noexcept:
        cdef int level
        for level in range(self.lowest, self.highest + 1):
            self.tops[level] = 0
        self.number += 1
        self.used, self.lowest, self.highest = 0, FAR - 1, 0

    cdef inline int go_on(self, int square, int distance, int firsts) except -1:
        """The way to the best aim is offered last, so is tried first, and spares the others."""
        cdef int direction, near, lead = NOWHERE
        for direction in range(8):
            near = square + self.side.board.offset[direction]
            if lead == NOWHERE and self.leads is not None and self.leads_on(square, near):
                lead = near
            else:
                self.offer(near, distance, firsts)
        return 0 if lead == NOWHERE else self.offer(lead, distance, firsts)

    cdef inline bint leads_on(self, int square, int near) noexcept:
        cdef bint nearer = self.leads.distance(near) < self.leads.distance(square)
        return nearer and self.leads.goal(near) == self.leads.goal(square)

    cdef inline int offer(self, int square, int distance, int firsts) except -1:
        """Step onto a square. The edge is never open, so its neighbours are all on the board."""
        cdef Mark* mark = &self.marks[square]
        cdef Ground ground = <Ground>self.side.chart.ground[square]
        cdef bint far
        distance += 1 + among(ground, self.slow)
        if mark.search != self.number:
            self.work += 1
            mark.search, mark.distance, mark.is_open = self.number, FAR, self.is_open(square)
            mark.least = self.least(square)
            far = ground == EDGE or mark.least and not self.aims.graded
            mark.cost = NO_AIM if far else self.aims.cost(square)
        if distance < mark.distance:
            mark.distance, mark.firsts, mark.is_queued = distance, firsts, False
        elif distance == mark.distance < FAR and firsts & ~mark.firsts:
            mark.firsts |= firsts
        else:
            return 0
        if mark.cost != NO_AIM and distance + mark.cost <= self.ways.length:
            self.arrive(square, distance + mark.cost, mark.cost, firsts)
        if mark.is_open and not mark.is_queued:
            mark.is_queued = True
            distance += mark.least
            if distance <= min(self.ways.length, FAR - 1):
                self.push(square, distance)
        return 0

    cdef inline int least(self, int square) noexcept:
        """A length that no way on from a square can beat."""
        if self.aims.guide is not None:
            return self.aims.guide.distance(square)
        if self.aims.centre == NOWHERE:
            return 0
        return self.side.board.distance(square, self.aims.centre)

    cdef int arrive(self, int square, int length, int cost, int firsts) except -1:
        cdef int direction
        for direction in range(8):
            if length < self.ways.length:
                self.ways.goals[direction] = NOWHERE
            if firsts >> direction & 1 and self.betters(square, cost, direction):
                self.ways.goals[direction], self.ways.costs[direction] = square, cost
        self.ways.length = length
        return 0

    cdef bint betters(self, int aim, int cost, int direction) except -1:
        """Whether an aim is to be preferred to one as near that was found in some direction."""
        cdef int rival = self.ways.goals[direction]
        if rival == NOWHERE or rival == aim:
            return rival == NOWHERE
        if cost != self.ways.costs[direction]:
            return cost < self.ways.costs[direction]
        return self.aims.ordered().place(aim) < self.aims.ordered().place(rival)

    cdef bint is_settled(self, int square) except -1:
        """Whether no way through a square could better those of the same length that are found."""
        cdef int direction, best = self.aims.centre, cost = 0
        if self.leads is not None:
            best = self.leads.goal(square)
            cost = self.leads.distance(best)
        if best == NOWHERE:
            return False
        for direction in range(8):
            if self.marks[square].firsts >> direction & 1 and self.betters(best, cost, direction):
                return False
        return True

    cdef bint is_shut_in(self, int origin) except -1:
        """Whether a lone goal is walled off. From outside, that takes the whole map to learn."""
        cdef Board board = self.side.board
        cdef int square, near, direction, budget = POCKET + self.aims.wasted
        if type(self.aims) is not Aims:
            return False
        if not board.holds(self.aims.centre):
            return True
        self.begin()
        self.push(self.aims.centre, 0)
        while self.tops[0]:
            square = self.pop(0)
            if board.distance(square, origin) <= 1:
                return False
            if self.used > budget:
                self.aims.wasted = 0
                return False
            for direction in range(8):
                near = square + board.offset[direction]
                if self.marks[near].search != self.number:
                    self.marks[near].search = self.number
                    self.work += 1
                    if self.is_open(near):
                        self.push(near, 0)
        return True

    cdef inline int push(self, int square, int level) except -1:
        """The last in is the first out, so that a search runs straight on while it can."""
        cdef void* more
        self.used += 1
        if self.used >= self.room:
            more = PyMem_Realloc(self.entries, (2 * self.used + 256) * sizeof(Entry))
            if more == NULL:
                raise MemoryError
            self.entries, self.room = <Entry*>more, 2 * self.used + 256
        self.entries[self.used] = Entry(square, self.tops[level])
        self.tops[level] = self.used
        self.lowest, self.highest = min(self.lowest, level), max(self.highest, level)
        return 0

    cdef inline int pop(self, int level) noexcept:
        cdef Entry entry = self.entries[self.tops[level]]
        self.tops[level] = entry.below
        return entry.square
