"""Finding the way, for `goto` and for the computer. The fold never comes here."""

cdef enum:
    DETOUR = 4  # squares that an army on a `goto` will go round, to spare something of its own


@cython.final
cdef class Route:
    def __cinit__(self, Position position not None, Side side not None):
        self.position, self.board, self.seat = position, position.board, side.seat

    cdef void begin(self, int kind) noexcept:
        cdef int square
        self.kind, self.goals = kind, 0
        memset(self.toll, 0, self.board.size)
        for square in range(self.board.size):
            self.cost[square] = FAR

    cdef void aim(self, int square) noexcept:
        """Add a goal, if the unit could enter it."""
        if self.cost[square] and may_enter(self.position, self.seat, self.kind, square):
            self.cost[square], self.queue[self.goals] = 0, square
            self.goals += 1

    cdef void spread(self) noexcept:
        """Search outward from the goals. A square pays its toll by going round the queue again."""
        cdef Position position = self.position
        cdef Board board = self.board
        cdef int head = 0, waiting = self.goals, clock = 0, left_in_round = 0
        cdef int square, behind, edge, ground = footing(self.kind)
        while waiting:
            if not left_in_round:
                clock, left_in_round = min(clock + 1, FAR - 1), waiting
            square = self.queue[head]
            head = (head + 1) % <unsigned int>MOST_SQUARES
            waiting -= 1
            left_in_round -= 1
            if self.toll[square]:
                self.toll[square] -= 1
                self.queue[(head + waiting) % <unsigned int>MOST_SQUARES] = square
                waiting += 1
                continue
            for edge in range(4):
                behind = board.beside[square][edge]
                if behind == NOWHERE or self.cost[behind] != FAR:
                    continue
                if board.ground[behind] & ground:
                    if gatekeeper(position, self.seat, square, edge):
                        continue
                    self.cost[behind], self.heading[behind] = clock, edge ^ 2
                    # A unit may leave a square that it could not enter.
                    if may_enter(position, self.seat, self.kind, behind):
                        self.queue[(head + waiting) % <unsigned int>MOST_SQUARES] = behind
                        waiting += 1

    cdef list path(self, int start, int most):
        """The first squares on the way: none from a goal, or if there is no way."""
        cdef list squares = []
        while 0 < self.cost[start] < FAR and len(squares) < most:
            start = self.board.beside[start][self.heading[start]]
            squares.append(start)
        return squares

    cdef list directions(self, int start, int length):
        cdef int square
        return [
            DIRECTIONS[self.heading[square]] for square in [start, *self.path(start, length)][:-1]
        ]


def steps_toward(Position position not None, Unit unit not None, goals, str place, int most):
    """Directions for up to `most` squares toward the nearest goal, or OrderRefused."""
    cdef Side side = position.sides[unit.owner]
    cdef Board board = position.board
    cdef Route route = Route(position, side)
    cdef int square
    cdef set squares = {board.locate(goal) for goal in goals}
    if unit.square in squares:
        raise OrderRefused("no-route", f"{unit.id} is there already. Name another place.")
    cdef set precious = belongings(position, unit) - squares if unit.kind == ARMY else set()
    route.begin(unit.kind)
    for square in sorted(squares):
        route.aim(square)
    for square in precious:
        route.toll[square] = DETOUR
    route.spread()
    cdef list path = route.path(unit.square, most)
    if not path:
        raise OrderRefused(
            "no-route",
            f"{unit.id} has no way to {place}: the ground, forts or others' pieces bar it. "
            "`move` says what stops a given step.",
        )
    for index, square in enumerate(path):
        if square in precious:
            if index == 0:
                raise OrderRefused(
                    "no-route",
                    f"{unit.id} would destroy what you have at {board.label(square)}. "
                    "Clear the way, or use `move` if you mean it.",
                )
            del path[index:]
            break
    # Stop short of a mine on the way. If the mine is the goal, the rules say why not.
    while len(path) > 1 and path[-1] not in squares and not may_stop(position, side, path[-1]):
        path.pop()
    return route.directions(unit.square, len(path))


cdef set belongings(Position position, Unit army):
    """The squares on which an army would destroy something of its own side's."""
    cdef Unit unit
    cdef Side side = position.sides[army.owner]
    return {key // GOOD_KINDS for key in side.goods} | {
        unit.square for unit in position.units
        if unit.owner == army.owner and unit.kind != BATTLESHIP and unit.ship is None
    }
