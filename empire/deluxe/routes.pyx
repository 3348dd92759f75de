"""Finding routes on a seat's own chart. The fold never does this, so it may be improved."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

from .board cimport EDGE, among, footing, slow_going
from .passage cimport BOARD, ENTER, OVERFLY, Passage, TOO_SLOW, TOUCH_DOWN, judge
from .pieces cimport AIR
from .side cimport Contact, NOWHERE, Town

from .board import DIRECTIONS

cdef enum:
    BARRED = FAR + 1
    MOST_COST = (1 << 14) - 1
    DETOUR = 2  # the extra steps that a unit will take to get round a friend on the move


cdef class Field:
    def __cinit__(self, Side side not None):
        self.chart, self.board = side.chart, side.board
        self.distances = <int*>PyMem_Malloc(4 * self.board.size * sizeof(int))
        if self.distances == NULL:
            raise MemoryError
        self.goals = self.distances + self.board.size
        self.queue = self.goals + self.board.size
        self.clear()

    def __dealloc__(self):
        PyMem_Free(self.distances)

    cdef clear(self):
        cdef int square, size = self.board.size
        cdef int* distances = self.distances
        for square in range(size):
            distances[square] = FAR
        self.aims = []

    cdef bar(self, int square):
        if self.chart.at(square) != EDGE:
            self.distances[square] = BARRED

    cdef aim(self, int square, int cost=0):
        """Add a goal, which may be barred or impassable. A cost makes it seem further away."""
        if self.chart.at(square) != EDGE:
            self.aims.append(max(0, min(cost, MOST_COST)) << 16 | square)

    cdef spread(self, int grounds, int slow=0):
        """Breadth first, a level at a time. The edge is never entered, so indexes stay inside."""
        cdef int* distances = self.distances
        cdef int* goals = self.goals
        cdef int* queue = self.queue
        cdef unsigned char* ground = self.chart.ground
        cdef int[8] offset = self.board.offset
        cdef int head = 0, tail = 0, level = 0, end, square, near, direction
        cdef list aims = self.aims
        grounds &= ~(1 << EDGE)
        self.slow = slow
        aims.sort(reverse=True)
        while head < tail or aims:
            if head == tail:
                level = <int>aims[-1] >> 16
            while aims and <int>aims[-1] >> 16 <= level:
                square = <int>aims.pop() & 0xFFFF
                if distances[square] >= FAR:
                    distances[square], goals[square] = level, square
                    queue[tail] = square
                    tail += 1
            end = tail
            while head < end:
                square = queue[head]
                head += 1
                if distances[square] == level and among(ground[square], slow):
                    queue[tail] = square
                    tail += 1
                    continue
                for direction in range(8):
                    near = square + offset[direction]
                    if distances[near] == FAR and among(ground[near], grounds):
                        distances[near], goals[near] = level + 1, goals[square]
                        queue[tail] = near
                        tail += 1
            level += 1

    cdef int distance(self, int square) noexcept:
        return min(self.distances[square], FAR) if 0 <= square < self.board.size else FAR

    cdef int goal(self, int square) noexcept:
        return self.goals[square] if self.distance(square) < FAR else NOWHERE

    cdef int via(self, int square) noexcept:
        """The cost of stepping onto a square and going on from there."""
        return min(FAR, self.distance(square) + 1 + among(self.chart.at(square), self.slow))

    cdef int best_neighbour(self, int square) noexcept:
        """Where the shortest route from a square begins, though the square be impassable."""
        cdef int direction, near, best = NOWHERE
        for direction in range(8):
            near = square + self.board.offset[direction]
            if self.via(near) < self.via(best):
                best = near
        return best


cdef bar_enemies(Field field, Side side):
    cdef Town town
    cdef Contact contact
    for town in side.towns.values():
        if town.owner != side.seat:
            field.bar(town.square)
    for contact in side.contacts.values():
        if contact.visible:
            field.bar(contact.square)


cdef list downhill(Side side, Unit unit, Field field, int slack=0):
    """The directions of a unit's next peaceful move along a field, or None if it is blocked.

    That is one step, or several for an aircraft that passes over friends. `slack` lets the step
    be that much worse than the best.
    """
    cdef int moves = min(unit.moves, unit.fuel) if unit.piece.domain == AIR else unit.moves
    return descend(side, unit, field, unit.square, moves, slack)


cdef list descend(Side side, Unit unit, Field field, int square, int moves, int slack):
    cdef int direction, near, chosen = -1
    cdef int limit = min(field.via(field.best_neighbour(square)) + slack, FAR - 1)
    cdef long long rank, best = 0
    cdef Passage passage
    cdef list rest, onward = []
    for direction in range(8):
        near = square + side.board.offset[direction]
        if field.via(near) > limit:
            continue
        rank = <long long>field.via(near) << 24 | side.board.spread(near, field.goal(near))
        if chosen >= 0 and rank >= best:
            continue
        passage = judge(side, unit, near, moves, unit.holder)
        if passage == ENTER or passage == BOARD or passage == TOUCH_DOWN:
            chosen, best, onward = direction, rank, []
        elif passage == OVERFLY and field.distance(near) < field.distance(square):
            rest = descend(side, unit, field, near, moves - 1, 0)
            if rest is not None:
                chosen, best, onward = direction, rank, rest
    return None if chosen < 0 else [DIRECTIONS[chosen], *onward]


cdef int chart_course(Field field, Side side, Unit unit, int goal, int care) except -1:
    """Spread a field from a goal, and give the unit's distance. More `care` avoids more friends."""
    cdef Unit friend
    cdef Town town
    cdef bint flying = unit.piece.domain == AIR
    field.clear()
    bar_enemies(field, side)
    if care and flying and not side.terms.touch_and_go:  # to land on the way would end its turn
        for town in side.towns.values():
            field.bar(town.square)
    for friend in side.units.values() if care else ():
        if friend is not unit and side.afield[friend.square] is friend:
            beside = side.board.distance(friend.square, unit.square) == 1
            if friend.goal == NOWHERE or care > 1 and beside:
                field.bar(friend.square)
    field.aim(goal)
    field.spread(footing(unit.piece), slow_going(unit.piece))
    return field.via(field.best_neighbour(unit.square))


def next_leg(Side side not None, Unit unit not None, int goal):
    """The length of a unit's route to a goal, its next move, and the square that it wants.

    The length is None if there is no route, and the move is None if something is in the way.
    """
    cdef Field field = Field(side)
    cdef int length = chart_course(field, side, unit, goal, 1)
    if length == FAR:
        length = chart_course(field, side, unit, goal, 0)
    if length == FAR:
        return None, None, NOWHERE
    cdef int wanted = field.best_neighbour(unit.square)
    directions = downhill(side, unit, field)
    if directions is None and side.afield[wanted] is not None and wanted != goal:
        if chart_course(field, side, unit, goal, 2) <= length + DETOUR:
            directions = downhill(side, unit, field)
    return length, directions, wanted


def open_next_turn(Side side not None, Unit unit not None, int square):
    """Whether only the moves already spent keep a unit from a square, as with armor and forest."""
    return judge(side, unit, square, unit.moves, unit.holder) == TOO_SLOW


def nearest_base(Side side not None, Unit aircraft not None, int square):
    """The nearest square on which an aircraft could land, as (distance, square), or None."""
    cdef Town town
    cdef Unit holder
    bases = [town.square for town in side.towns.values() if town.owner == side.seat]
    bases += [holder.square for holder in side.units.values() if side.has_room(holder, aircraft)]
    return min([(side.board.distance(square, base), base) for base in bases], default=None)
