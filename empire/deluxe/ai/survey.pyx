"""Reading the chart: where the frontier and the shores are, and what wants troops."""

from ..board cimport CITY, DRY, Ground, UNEXPLORED, WATER, among
from ..pieces cimport LAND, TRANSPORT
from ..side cimport Contact, NEUTRAL, Town, Unit

cdef enum:
    FRONTIER_BLOCK = 5  # one explorer for each block of this many squares a side
    BEAT_TURNS = 15     # how long a set of squares to patrol lasts
    BEAT_SPACING = 37   # one square in this many is patrolled


cdef class Goal:
    def __cinit__(self, int cost, int need, bint war=False):
        self.cost, self.need, self.war = cost, need, war


cdef class Survey:
    def __cinit__(self, Side side not None):
        self.side = side
        self.shore, self.land_frontier, self.sea_frontier, self.spare = [], [], [], []
        self.goals = {}
        trace_edges(self)
        list_goals(self)

    def is_hopeless(self):
        """With no city, no ship and nothing within walking distance, a seat can only wait."""
        return (
            self.side.cities == 0
            and len(self.spare) == self.side.troops
            and not self.pieces(TRANSPORT)
        )

    cdef list pieces(self, Piece piece):
        cdef Unit unit
        return [unit for unit in self.side.units.values() if unit.piece is piece]

    cdef list beats(self, int grounds):
        """Some explored squares out of sight. They change now and then, so as to sweep all."""
        cdef Side side = self.side
        cdef int square = (side.turn // BEAT_TURNS * 11 + side.seat) % BEAT_SPACING
        cdef list squares = []
        while square < side.board.size:
            if among(side.chart.ground[square], grounds) and not side.vision(square):
                squares.append(square)
            square += BEAT_SPACING
        return squares

    cdef int block(self, int square, int size) noexcept:
        cdef int stride = self.side.board.stride
        return square // stride // size * stride + square % stride // size

    cdef bint wants(self, int square, bint any_war) except -1:
        cdef Goal goal = self.goals.get(square)
        if goal is None:
            return False
        if self.side.chart.at(square) == CITY and self.side.towns[square].owner == self.side.seat:
            return False  # taken earlier in this turn
        return goal.need > 0 or any_war and goal.war

    cdef bint aim_at_goals(self, Field field, int grounds, bint any_war) except -1:
        """Aim a field at the goals that still want troops. False if there are none."""
        cdef Goal goal
        cdef int square
        for square, goal in self.goals.items():
            if among(self.side.chart.at(square), grounds) and self.wants(square, any_war):
                field.aim(square, goal.cost)
        return len(field.aims) > 0

    cdef aim_at_cities(self, Field field, int cost, bint ports_only):
        cdef Town town
        for town in self.side.towns.values():
            if town.owner == self.side.seat:
                if not ports_only or self.side.chart.on_coast(town.square):
                    field.aim(town.square, cost)


cdef trace_edges(Survey survey):
    cdef unsigned char* ground = survey.side.chart.ground
    cdef int[8] offset = survey.side.board.offset
    cdef int square, direction, around
    for square in range(survey.side.board.size):
        if not among(ground[square], DRY | 1 << WATER):  # which leaves out the margin
            continue
        around = 0
        for direction in range(8):
            around |= 1 << ground[square + offset[direction]]
        if ground[square] == <Ground>WATER:
            if among(UNEXPLORED, around):
                survey.sea_frontier.append(square)
            continue
        if among(WATER, around):
            survey.shore.append(square)
        if among(UNEXPLORED, around):
            survey.land_frontier.append(square)


cdef list_goals(Survey survey):
    cdef Side side = survey.side
    cdef Town town
    cdef Contact contact
    cdef dict blocks = {}
    for square in survey.land_frontier:
        block = survey.block(square, FRONTIER_BLOCK)
        if block not in blocks:
            blocks[block] = Goal(cost=4, need=1)
        survey.goals[square] = blocks[block]
    for contact in side.contacts.values():
        if contact.piece.domain == LAND:
            survey.goals[contact.square] = Goal(cost=1, need=2)
    for town in side.towns.values():
        if town.owner == NEUTRAL:
            survey.goals[town.square] = Goal(cost=0, need=2)
        elif town.owner != side.seat:
            survey.goals[town.square] = Goal(cost=2, need=8, war=True)
    if not survey.goals:  # whoever is left is hiding
        for square in survey.beats(DRY):
            survey.goals[square] = Goal(cost=0, need=1)
