# Shortest paths to many goals at once, which standing orders and computers steer by.

cdef enum:
    UNREACHED = 0x7F  # in both bytes of a distance, this is more than FAR
    SQUARE_BITS = 16
    SQUARE_MASK = (1 << SQUARE_BITS) - 1
    NO_AIM = -1
    SPARE_LEVELS = 3  # spread beyond the last seeker, so that it can step aside


cdef class Paths:
    def __cinit__(self, Side side not None):
        self.side, self.chart, self.board = side, side.chart, side.board
        cdef int size = self.board.size
        if size > 32767:
            raise ValueError("a square must fit a short")
        # The margin is never queued, which leaves room for what `list_fan` writes in vain.
        self.queue = <int*>PyMem_Malloc(size * (2 * sizeof(int) + 5 * sizeof(short) + 2))
        if self.queue == NULL:
            raise MemoryError
        self.distances = <short*>(self.queue + 2 * size)
        self.goals = self.distances + size
        self.next_aim = self.goals + size
        self.aim_squares = self.next_aim + size
        self.sought = self.aim_squares + size
        self.ahead = <unsigned char*>(self.sought + size)
        self.fans = self.ahead + size
        self.dearest = MOST_COST
        self.clear(0)

    def __dealloc__(self):
        PyMem_Free(self.queue)

    cdef clear(self, int grounds, int slow=0):
        """Begin afresh, for a piece that can cross `grounds` but no enemy or foreign city."""
        cdef Grid towns = self.side.town_grid, contacts = self.side.contact_grid
        cdef int place, size = self.board.size
        memset(self.distances, UNREACHED, size * sizeof(short))
        flag_grounds(self.chart, grounds, self.ahead)
        for place in range(1, towns.count + 1):
            if (<Town>PyList_GET_ITEM(towns.things, place)).owner != self.side.seat:
                self.bar(towns.squares[place])
        for place in range(1, contacts.count + 1):
            if (<Contact>PyList_GET_ITEM(contacts.things, place)).visible:
                self.bar(contacts.squares[place])
        memset(self.first_aim, NO_AIM, (self.dearest + 1) * sizeof(short))
        self.aims = self.dearest = self.seekers = self.level = 0
        self.head = self.tail = self.queue
        self.slow = slow

    cdef void bar(self, int square) noexcept:
        if 0 <= square < self.board.size:
            self.ahead[square] = 0

    cdef void aim(self, int square, int cost=0) noexcept:
        """Add a goal, which may be barred or impassable. A cost makes it seem further away."""
        cdef int aim = self.aims
        if self.chart.at(square) != EDGE and aim < self.board.size:
            cost = max(0, min(cost, MOST_COST))
            self.aims, self.dearest = aim + 1, max(self.dearest, cost)
            self.aim_squares[aim], self.next_aim[aim] = square, self.first_aim[cost]
            self.first_aim[cost] = aim

    cdef void seek(self, int square) noexcept:
        """Let `spread` stop early, once it has reached every square that is sought."""
        if self.chart.at(square) != EDGE and self.seekers < self.board.size:
            self.sought[self.seekers] = square
            self.seekers += 1

    cdef void spread(self, int limit=FAR) noexcept:
        """Breadth first, a level at a time. The edge is never entered, so indexes stay inside."""
        cdef short* distances = self.distances
        cdef short* goals = self.goals
        cdef int* head = self.head
        cdef int* tail = self.tail
        cdef int* end
        cdef int aim, square, level = self.level
        cdef int last = min(limit, FAR - 2), stride = self.board.stride
        while (head < tail or level <= self.dearest) and level < last:
            aim = self.first_aim[level] if level <= self.dearest else NO_AIM
            while aim != NO_AIM:
                square, aim = self.aim_squares[aim], self.next_aim[aim]
                if distances[square] >= FAR:
                    distances[square], goals[square], self.ahead[square] = level, square, 0
                    tail[0] = square << SQUARE_BITS | square
                    tail += 1
            end = tail
            if self.slow:
                tail = self.wade(head, tail, level)
            else:
                tail = self.advance(head, tail)
            head, level = end, level + 1
            while end < tail:
                square = end[0] & SQUARE_MASK
                distances[square] = min(distances[square], level)
                goals[square] = end[0] >> SQUARE_BITS
                end += 1
            while self.seekers and is_near(distances + self.sought[self.seekers - 1], stride):
                self.seekers -= 1
                if self.seekers == 0:
                    last = min(last, level + SPARE_LEVELS)
        self.head, self.tail, self.level = head, tail, level

    cdef int* advance(self, int* head, int* tail) noexcept:
        """Queue the new neighbours of one level. With two passes, no read waits for a write."""
        cdef unsigned char* ahead = self.ahead
        cdef unsigned char* fans = self.fans
        cdef Fans* table = &self.board.fans
        cdef Py_ssize_t index, count = tail - head, stride = self.board.stride
        for index in range(count):
            fans[index] = take_fan(ahead + (head[index] & SQUARE_MASK), stride)
        for index in range(count):
            tail = list_fan(table, fans[index], head[index], tail)
        return tail

    cdef int* wade(self, int* head, int* tail, int level) noexcept:
        """The same, but a slow square that has just been reached is itself queued again."""
        cdef int entry, square, fan
        for entry in head[:tail - head]:
            square = entry & SQUARE_MASK
            if self.chart.kinds[square] & self.slow and self.distances[square] == level:
                tail[0] = entry
                tail += 1
            else:
                fan = take_fan(self.ahead + square, self.board.stride)
                tail = list_fan(&self.board.fans, fan, entry, tail)
        return tail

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


cdef inline bint is_near(short* distance, int stride) noexcept:
    """Whether the search has come to a square on the map, or to any beside it."""
    cdef int down
    cdef short* row
    for down in range(-1, 2):
        row = distance + down * stride
        if min(row[-1], row[0], row[1]) < FAR:
            return True
    return False


cdef Course downhill(Unit unit, Paths paths, int slack=0, int stretch=1) except -1:
    """A unit's next peaceful move along the paths, or no course if it is blocked.

    That is one step, or several for an aircraft that passes over friends. `slack` lets the step
    be that much worse than the best. A `stretch` of several steps goes on over open, known squares.
    """
    cdef int moves = min(unit.moves, unit.fuel) if unit.piece.domain == AIR else unit.moves
    cdef int square = unit.square
    cdef Course course = descend(unit, paths, square, moves, slack), more = course
    while more and length_of(course) < min(stretch, moves):
        while more:
            square, more = square + paths.board.offset[first_step(more)], later_steps(more)
        if paths.goal(square) == square or not is_open(paths.side, unit, square):
            break
        more = descend(unit, paths, square, moves - length_of(course), slack)
        course = joined(course, more)
    return course


cdef bint is_open(Side side, Unit unit, int square) except -1:
    """Whether there is no reason to stop on a square: to land, to unload or to look."""
    if side.unit_grid.has(square) or side.chart.at(square) in (CITY, UNEXPLORED):
        return False
    return unit.piece.domain == AIR or not side.chart.borders(square, DRY | 1 << UNEXPLORED)


cdef Course descend(Unit unit, Paths paths, int square, int moves, int slack) except -1:
    cdef int[8] vias
    cdef int direction, near, least = FAR
    for direction in range(8):
        vias[direction] = paths.via(square + paths.board.offset[direction])
        least = min(least, vias[direction])
    cdef int limit = min(least + slack, FAR - 1)
    cdef long long rank, best = 0
    cdef Passage passage
    cdef Course rest, chosen = 0
    for direction in range(8):
        if vias[direction] > limit:
            continue
        near = square + paths.board.offset[direction]
        rank = <long long>vias[direction] << 24 | paths.board.spread(near, paths.goal(near))
        if chosen and rank >= best:
            continue
        passage = judge(paths.side, unit, near, moves, unit.holder)
        if passage == ENTER or passage == BOARD or passage == TOUCH_DOWN:
            chosen, best = one_step(direction), rank
        elif passage == OVERFLY and paths.distance(near) < paths.distance(square):
            if rest := descend(unit, paths, near, moves - 1, 0):
                chosen, best = joined(one_step(direction), rest), rank
    return chosen
