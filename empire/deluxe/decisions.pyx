"""A seat's turn as a learner plays it: each unit a step at a time, and then the cities."""

cimport cython

from .._planes cimport Planes, add, blank, fill
from .known._known cimport (
    Board, Contact, Course, MARGIN, MOUNTAIN, NEUTRAL, NO_COURSE, NOWHERE, OVERFLY, PIECE_COUNT,
    Passage, Side, Town, Unit, check_move, is_barred, joined, judge_now, length_of, move_of,
    needs_orders, objection, objection_to_building, one_step,
)

from ..errors import OrderRefused
from ..ruleset import Step
from .known import DIRECTIONS, PIECES, TERRAIN

cdef tuple DEEDS = ("load", "unload", "airbase")
cdef dict NO_DATA = {}
cdef tuple BUILT = tuple([piece for piece in PIECES if piece.first])
cdef tuple ACTIONS = (
    "pass",
    *[f"move {direction}" for direction in DIRECTIONS],
    *DEEDS,
    *[f"build {piece.name}" for piece in BUILT],
)

cdef enum:
    PASS = 0
    FIRST_MOVE = 1
    FIRST_DEED = FIRST_MOVE + 8
    LOADINGS = 2  # the first deeds, which are not worth asking of a piece with no hold
    FIRST_BUILD = FIRST_DEED + 3

# The planes, in the order of PLANES. The first are the grounds, up to MOUNTAIN.
cdef enum:
    OWN_PIECE = 7
    ENEMY_PIECE = OWN_PIECE + PIECE_COUNT
    DECIDING_PIECE = ENEMY_PIECE + PIECE_COUNT
    DECIDING = DECIDING_PIECE + PIECE_COUNT
    MOVES, FUEL, HITS, ABOARD
    IN_SIGHT, OWN_CITY, ENEMY_CITY, NEUTRAL_CITY, BUILDING, READY_IN, EFFICIENCY
    OWN_HITS, ENEMY_HITS, RIVAL, AGE, TURNS_LEFT

cdef int MOST_HITS = max([piece.hits for piece in PIECES])
cdef dict PLANES = {
    **dict.fromkeys(["unexplored", *TERRAIN.values()], 1),
    **{f"own {piece.name}": 8 for piece in PIECES},
    **{f"enemy {piece.name}": 1 for piece in PIECES},
    **{f"deciding {piece.name}": 1 for piece in PIECES},
    "deciding": 1,
    "moves": max([piece.move for piece in PIECES]),
    "fuel": max([piece.fuel for piece in PIECES]),
    "hits": MOST_HITS,
    "aboard": 1,
    **dict.fromkeys(["in sight", "own city", "enemy city", "neutral city"], 1),
    "building": PIECE_COUNT,
    "ready in": 255,
    "efficiency": 255,
    "own hits": 2 * MOST_HITS,
    "enemy hits": MOST_HITS,
    "rival": 5,
    "age": 255,
    "turns left": 255,
}
cdef bytes MOST = bytes(PLANES.values())


@cython.final
cdef class Decider:
    cdef readonly tuple shape, actions
    cdef readonly dict planes
    cdef readonly bytearray mask
    cdef Side side
    cdef Unit unit         # what is being decided: this, or else `town`
    cdef Town town
    cdef Course[8] courses  # what each direction would be for `unit`
    cdef list waiting      # units, with the next one last
    cdef set done          # this turn: the cities asked, and each unit's deeds, which come once

    def __cinit__(self, Side side not None):
        self.side, self.waiting, self.done = side, [], set()
        self.shape, self.actions = (side.board.height, side.board.width), ACTIONS
        self.planes, self.mask = PLANES, bytearray(len(ACTIONS))

    @property
    def subject(self):
        if self.unit is not None:
            return self.unit.id
        return "" if self.town is None else self.town.name

    def advance(self):
        cdef int action
        for action in range(len(ACTIONS)):
            self.mask[action] = 0
        self.mask[PASS] = 1
        self.unit, self.town = self.next_unit(), None
        if self.unit is not None:
            return self.offer_unit()
        self.town = self.next_town()
        if self.town is not None:
            return self.offer_town()
        self.done.clear()
        return Step("end", {})

    cdef Unit next_unit(self):
        """Oldest first, but passengers last, when they know where their ships have gone."""
        cdef Unit unit
        while self.waiting:
            unit = self.waiting[-1]
            if unit.square != NOWHERE and needs_orders(self.side, unit):
                return unit
            self.waiting.pop()
        cdef list passengers = []
        for unit in self.side.units.values():
            if needs_orders(self.side, unit):
                (self.waiting if unit.holder is None else passengers).append(unit)
        self.waiting += passengers
        self.waiting.reverse()
        return self.waiting[-1] if self.waiting else None

    cdef Town next_town(self):
        """A city is asked when it has no work to lose: it is new, or has just built."""
        cdef Town town
        for town in self.side.towns.values():
            if town.building is not None and town.work == 0 and town not in self.done:
                self.done.add(town)
                return town
        return None

    cdef offer_unit(self):
        cdef int i
        for i in range(8):
            self.courses[i] = course_toward(self.side, self.unit, i)
            self.mask[FIRST_MOVE + i] = min(self.courses[i], 1)
        for i in range(0 if self.unit.piece.carries else LOADINGS, len(DEEDS)):
            deed = DEEDS[i]
            if objection(self.side, self.unit, deed, NO_DATA) is None:
                self.mask[FIRST_DEED + i] = (self.unit, deed) not in self.done

    cdef offer_town(self):
        cdef int i
        for i, piece in enumerate(BUILT):
            self.mask[FIRST_BUILD + i] = objection_to_building(self.side, self.town, piece) is None

    def choose(self, int action):
        if action < 0 or not self.mask[action]:
            raise ValueError("the action is not open")
        if self.town is not None:
            if action == PASS:
                return None
            city = self.side.board.xy(self.town.square)
            return Step("build", {"city": city, "type": BUILT[action - FIRST_BUILD].name})
        if action == PASS:
            return Step("skip", {"unit": self.unit.id})
        if action < FIRST_DEED:
            return move_of(self.unit, self.courses[action - FIRST_MOVE])
        deed = DEEDS[action - FIRST_DEED]
        self.done.add((self.unit, deed))
        return Step(deed, {"unit": self.unit.id})

    def observe(self, bint deciding, int turns_left):
        cdef Planes planes
        cdef Board board = self.side.board
        cells = blank(&planes, MOST, board.width * board.height)
        draw_chart(&planes, self.side)
        draw_forces(&planes, self.side)
        fill(&planes, TURNS_LEFT, turns_left)
        if deciding and self.unit is not None:
            draw_deciding(&planes, place(board, self.unit.square), self.unit)
        elif deciding and self.town is not None:
            add(&planes, DECIDING, place(board, self.town.square), 1)
        return cells


cdef Course course_toward(Side side, Unit unit, int direction) except -1:
    """One step, or none. An aircraft cannot stop over a friend, so it flies straight on."""
    cdef Course course = NO_COURSE
    cdef int square = unit.square
    cdef Passage passage = OVERFLY
    while passage == OVERFLY and length_of(course) < unit.moves:
        square += side.board.offset[direction]
        course, passage = joined(course, one_step(direction)), judge_now(side, unit, square)
    if course == NO_COURSE or is_barred(passage):  # which spares the wording of a refusal
        return NO_COURSE
    try:
        check_move(side, unit, course)
    except OrderRefused:
        return NO_COURSE
    return course


cdef inline int place(Board board, int square) noexcept:
    return (board.row(square) - MARGIN) * board.width + board.column(square) - MARGIN


cdef int draw_chart(Planes* planes, Side side) except -1:
    """This is most of an observation's work, so it writes straight to the cells."""
    cdef Py_ssize_t x, places = planes.places, width = side.board.width
    cdef int y, start
    cdef unsigned char* row
    cdef unsigned char* ground
    cdef unsigned char* seen
    for y in range(side.board.height):
        row, start = planes.cells + y * width, side.board.square(0, y)
        ground, seen = side.chart.ground + start, side.seen + start
        for x in range(width):
            if ground[x] <= MOUNTAIN:
                row[ground[x] * places + x] = 1
            if seen[x]:
                row[IN_SIGHT * places + x] = 1
    return 0


cdef int draw_forces(Planes* planes, Side side) except -1:
    cdef Unit unit
    cdef Town town
    cdef Contact contact
    cdef int at
    for unit in side.units.values():
        at = place(side.board, unit.square)
        add(planes, OWN_PIECE + unit.piece.index, at, 1)
        add(planes, OWN_HITS, at, unit.hits if unit.holder is None else 0)
    for town in side.towns.values():
        at = place(side.board, town.square)
        add(planes, AGE, at, 0 if town.visible else side.turn - town.seen)
        if town.building is not None:
            add(planes, OWN_CITY, at, 1)
            add(planes, BUILDING, at, 1 + town.building.index)
            add(planes, READY_IN, at, side.build_time(town) - town.work)
            add(planes, EFFICIENCY, at, town.efficiency)
        elif town.owner == NEUTRAL:
            add(planes, NEUTRAL_CITY, at, 1)
        else:
            add(planes, ENEMY_CITY, at, 1)
            add(planes, RIVAL, at, (town.owner - side.seat) % len(side.terms.seats))
    for contact in side.contacts.values():
        at = place(side.board, contact.square)
        add(planes, ENEMY_PIECE + contact.piece.index, at, 1)
        add(planes, ENEMY_HITS, at, contact.hits)
        add(planes, RIVAL, at, (contact.owner - side.seat) % len(side.terms.seats))
        add(planes, AGE, at, 0 if contact.visible else side.turn - contact.seen)
    return 0


cdef void draw_deciding(Planes* planes, int at, Unit unit) noexcept:
    add(planes, DECIDING, at, 1)
    add(planes, DECIDING_PIECE + unit.piece.index, at, 1)
    add(planes, MOVES, at, unit.moves)
    add(planes, FUEL, at, unit.fuel)
    add(planes, HITS, at, unit.hits)
    add(planes, ABOARD, at, unit.holder is not None)
