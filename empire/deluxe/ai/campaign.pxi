# The forces under command, and what they all plan from.

cdef enum:
    BEAT_TURNS = 15  # how long a set of squares to patrol lasts
    BEAT_SPACING = 37  # one square in this many is patrolled


@cython.freelist(256)
cdef class Goal:
    cdef bint wants(self, bint last) noexcept:
        return self.need > 0 or last and self.boundless


cdef Goal new_goal(int cost, int need, bint boundless=False):
    cdef Goal goal = Goal.__new__(Goal)
    goal.cost, goal.need, goal.boundless = cost, need, boundless
    return goal


cdef class Campaign:
    def __cinit__(
        self, Side side not None, Doctrine doctrine not None, Intelligence known not None,
        bint delegated,
    ):
        cdef Unit unit
        self.side, self.doctrine, self.known, self.delegated = side, doctrine, known, delegated
        self.weights = &doctrine.weights
        self.land, self.sea = Paths(side), Paths(side)
        self.goals, self.spare, self.berths = Grid(side.board), [], []
        self.forces = [[] for _ in range(PIECE_COUNT)]
        for unit in side.units.values():
            if self.commands(unit):
                (<list>self.forces[unit.piece.index]).append(unit)
        self.take_stock()

    def take_stock(self):
        """Look at the chart and the cities again."""
        cdef Town town
        self.survey = survey_of(self.side)
        self.towns = [
            town for town in self.side.towns.values()
            if town.building is not None and (town.delegated or not self.delegated)
        ]

    def is_hopeless(self):
        """With no city, no ship and nothing within walking distance, a seat can only wait."""
        return (
            self.side.cities == 0
            and len(self.spare) == self.side.troops
            and not self.pieces(TRANSPORT)
        )

    cdef explain(self, Unit unit, int goal, str purpose=None):
        """Tell a hint where a unit is bound. `orders/advice.py` lists the purposes."""
        if self.errands is not None:
            self.errands.append((unit.id, goal, purpose))

    cdef bint commands(self, Unit unit) noexcept:
        return unit.standing == DELEGATED and not unit.skipped or not self.delegated

    cdef list pieces(self, Piece piece):
        cdef Unit unit
        return [unit for unit in <list>self.forces[piece.index] if unit.square != NOWHERE]

    cdef Squares beats(self, int grounds):
        """Some explored squares out of sight. They change now and then, so as to sweep all."""
        cdef Side side = self.side
        cdef int square = (side.turn // BEAT_TURNS * 11 + side.seat) % BEAT_SPACING
        cdef Squares squares = no_squares(side.board)
        while square < side.board.size:
            if among(side.chart.ground[square], grounds) and not side.vision(square):
                squares.add(square)
            square += BEAT_SPACING
        return squares

    cdef inline int dullness(self, int square, int radius, int most) noexcept:
        return self.survey.dullness(square, radius, most) if self.doctrine.curious else 0

    cdef add_frontier(self, Grid goals, Squares edge, int block, int cost, int radius, int most):
        """A goal for one explorer in each block of each landmass, whose squares come together.

        The curious make for its best square alone.
        """
        cdef Survey survey = self.survey
        cdef Grid blocks = Grid(self.side.board)
        cdef list found = []
        cdef Goal goal
        cdef int square, key, dullness
        for square in edge.items[:edge.count]:
            key, dullness = survey.block(square, block), self.dullness(square, radius, most)
            goal = <Goal>blocks.at(key)
            if goal is None or survey.landmass(goal.square) != survey.landmass(square):
                goal = new_goal(cost + dullness, 1)
                goal.square = square
                blocks.put(key, goal)
                found.append(goal)
            elif cost + dullness < goal.cost:
                goal.cost, goal.square = cost + dullness, square
            if not self.doctrine.curious:
                goals.put(square, goal)
        for goal in found:
            goals.put(goal.square, goal)

    cdef aim_at_cities(self, Paths paths, int cost, bint ports_only):
        cdef Town town
        for town in self.side.towns.values():
            if town.owner == self.side.seat:
                if not ports_only or self.side.chart.on_coast(town.square):
                    paths.aim(town.square, cost)
