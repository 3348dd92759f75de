# Shortest paths to many goals at once, which standing orders and computers steer by.

cdef enum:
    BARRED = FAR + 1
    NO_AIM = -1
    SPARE_LEVELS = 3  # spread beyond the last seeker, so that it can step aside


cdef class Paths:
    def __cinit__(self, Side side not None):
        self.side, self.chart, self.board = side, side.chart, side.board
        cdef int size = self.board.size
        if size > 32767:
            raise ValueError("a square must fit a short")
        self.distances = <short*>PyMem_Malloc(7 * size * sizeof(short))
        if self.distances == NULL:
            raise MemoryError
        self.goals = self.distances + size
        self.next_aim = self.goals + size
        self.aim_squares = self.next_aim + size
        self.sought = self.aim_squares + size
        self.queue = self.sought + size
        self.dearest = MOST_COST
        self.clear(0)

    def __dealloc__(self):
        PyMem_Free(self.distances)

    cdef clear(self, int grounds, int slow=0):
        """Begin afresh, for a piece that can cross `grounds` but no enemy or foreign city."""
        cdef short[EDGE + 1] fresh
        cdef short* distances = self.distances
        cdef unsigned char* ground = self.chart.ground
        cdef int index, size = self.board.size
        cdef Town town
        cdef Contact contact
        for index in range(EDGE + 1):
            fresh[index] = FAR if index != EDGE and among(index, grounds) else BARRED
        for index in range(size):
            distances[index] = fresh[ground[index]]
        for town in self.side.towns.values():
            if town.owner != self.side.seat:
                self.bar(town.square)
        for contact in self.side.contacts.values():
            if contact.visible:
                self.bar(contact.square)
        for index in range(self.dearest + 1):
            self.first_aim[index] = NO_AIM
        self.aims = self.dearest = self.seekers = 0
        self.slow = slow

    cdef void bar(self, int square) noexcept:
        if 0 <= square < self.board.size:
            self.distances[square] = BARRED

    cdef void aim(self, int square, int cost=0) noexcept:
        """Add a goal, which may be barred or impassable. A cost makes it seem further away."""
        if self.chart.at(square) != EDGE and self.aims < self.board.size:
            cost = max(0, min(cost, MOST_COST))
            self.dearest = max(self.dearest, cost)
            self.aim_squares[self.aims], self.next_aim[self.aims] = square, self.first_aim[cost]
            self.first_aim[cost] = self.aims
            self.aims += 1

    cdef void seek(self, int square) noexcept:
        """Let `spread` stop early, once it has reached every square that is sought."""
        if self.chart.at(square) != EDGE and self.seekers < self.board.size:
            self.sought[self.seekers] = square
            self.seekers += 1

    cdef void spread(self, int limit=FAR) noexcept:
        """Breadth first, a level at a time. The edge is never entered, so indexes stay inside."""
        cdef short* distances = self.distances
        cdef short* goals = self.goals
        cdef short* queue = self.queue
        cdef unsigned char* ground = self.chart.ground
        cdef int[8] offset = self.board.offset
        cdef int head = 0, tail = 0, level = 0, last = min(limit, FAR - 2), slow = self.slow
        cdef int end, aim, square, near, direction
        while (head < tail or level <= self.dearest) and level < last:
            aim = self.first_aim[level] if level <= self.dearest else NO_AIM
            while aim != NO_AIM:
                square, aim = self.aim_squares[aim], self.next_aim[aim]
                if distances[square] >= FAR:
                    distances[square], goals[square], queue[tail] = level, square, square
                    tail += 1
            end = tail
            while head < end:
                square = queue[head]
                head += 1
                if slow and distances[square] == level and among(ground[square], slow):
                    queue[tail] = square
                    tail += 1
                    continue
                for direction in range(8):
                    near = square + offset[direction]
                    if distances[near] == FAR:
                        distances[near], goals[near], queue[tail] = level + 1, goals[square], near
                        tail += 1
            level += 1
            while self.seekers and self.reach(self.sought[self.seekers - 1]) < FAR:
                self.seekers -= 1
                if self.seekers == 0:
                    last = min(last, level + SPARE_LEVELS)

    cdef int best_neighbour(self, int square) noexcept:
        """Where the shortest route from a square begins, though the square be impassable."""
        cdef int direction, near, best = NOWHERE, least = FAR
        for direction in range(8):
            near = square + self.board.offset[direction]
            if self.via(near) < least:
                best, least = near, self.via(near)
        return best

    cdef int reach(self, int square) noexcept:
        """The distance from a square, though it be impassable, as a passenger's is."""
        cdef int distance = self.distance(square)
        return distance if distance < FAR else self.via(self.best_neighbour(square))

    cdef int heading(self, int square) noexcept:
        """The goal of the route from a square, though it be impassable."""
        cdef int goal = self.goal(square)
        return goal if goal != NOWHERE else self.goal(self.best_neighbour(square))


cdef list downhill(Unit unit, Paths paths, int slack=0, int stretch=1):
    """The directions of a unit's next peaceful move along the paths, or None if it is blocked.

    That is one step, or several for an aircraft that passes over friends. `slack` lets the step
    be that much worse than the best. A `stretch` of several steps goes on over open, known squares.
    """
    cdef int moves = min(unit.moves, unit.fuel) if unit.piece.domain == AIR else unit.moves
    cdef int square = unit.square
    cdef list directions = descend(unit, paths, square, moves, slack), more = directions
    while more is not None and len(directions) < min(stretch, moves):
        for direction in more:
            square = paths.board.beside(square, direction)
        if paths.goal(square) == square or not is_open(paths.side, unit, square):
            break
        if (more := descend(unit, paths, square, moves - len(directions), slack)) is not None:
            directions = directions + more
    return directions


cdef bint is_open(Side side, Unit unit, int square) except -1:
    """Whether there is no reason to stop on a square: to land, to unload or to look."""
    if side.unit_at(square) is not None or side.chart.at(square) in (CITY, UNEXPLORED):
        return False
    return unit.piece.domain == AIR or not side.chart.borders(square, DRY | 1 << UNEXPLORED)


cdef list descend(Unit unit, Paths paths, int square, int moves, int slack):
    cdef int direction, near, via, chosen = -1
    cdef int limit = min(paths.via(paths.best_neighbour(square)) + slack, FAR - 1)
    cdef long long rank, best = 0
    cdef Passage passage
    cdef list rest, onward = None
    for direction in range(8):
        near = square + paths.board.offset[direction]
        via = paths.via(near)
        if via > limit:
            continue
        rank = <long long>via << 24 | paths.board.spread(near, paths.goal(near))
        if chosen >= 0 and rank >= best:
            continue
        passage = judge(paths.side, unit, near, moves, unit.holder)
        if passage == ENTER or passage == BOARD or passage == TOUCH_DOWN:
            chosen, best, onward = direction, rank, None
        elif passage == OVERFLY and paths.distance(near) < paths.distance(square):
            rest = descend(unit, paths, near, moves - 1, 0)
            if rest is not None:
                chosen, best, onward = direction, rank, rest
    if chosen < 0:
        return None
    return [DIRECTIONS[chosen]] if onward is None else [DIRECTIONS[chosen], *onward]
