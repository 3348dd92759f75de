"""A seat's turn as a learner plays it: the capital, then each unit until it passes.

A move is chosen a square at a time, and is made when the unit passes or can go no farther.
"""

cimport cython

from .._planes cimport Planes, add, blank, fill
from .known._known cimport (
    Board, GOOD_KINDS, LAND, NOWHERE, Position, SEA, Side, UNIT_KINDS, Unit, WHEAT, allows,
)

from ..ruleset import Step
from .known import CORNERS, DIRECTIONS, GOODS, KINDS, RESOURCES, UNITS, rate_capitals

# Each action is a verb and its word, or "".
cdef list VERBS = [("pass", "")]
for verb, words in [
    ("move", DIRECTIONS), ("carry", GOODS), ("produce", GOODS), ("build", KINDS[1:-1]),
    ("fortify", CORNERS), ("scrap", GOODS),
]:
    VERBS += [(verb, word) for word in words]
VERBS += [(verb, "") for verb in ["load", "unload", "bomb", "steal", "capital"]]
cdef tuple ACTIONS = tuple([" ".join(pair).strip() for pair in VERBS])
cdef dict FIELDS = {"produce": "good", "scrap": "good", "build": "type", "fortify": "corner"}

# The planes, in the order of `planes_for`. Those of each seat come last, its own first.
cdef enum:
    DECIDING, IS_LAND, IS_SEA, START, WALKED, SMALL_DIE, LARGE_DIE, DOUBLES, TURNS_LEFT, RESOURCE
    DECIDING_KIND = RESOURCE + WHEAT + 1
    CARRYING = DECIDING_KIND + UNIT_KINDS
    FIRST_SEAT = CARRYING + GOOD_KINDS

cdef enum:
    CAPITAL, BOMBS, NORTH_FORT, SOUTH_FORT, SETTLED, LIVE, PIECES
    STOCK = PIECES + UNIT_KINDS
    PLANES_A_SEAT = STOCK + GOOD_KINDS


cdef dict planes_for(int seats):
    cdef dict planes = {
        "deciding": 1, "land": 1, "sea": 1, "start": 1, "walked": 12, "small die": 6,
        "large die": 6, "doubles": 1, "turns left": 255,
    }
    for prefix, names in [("", RESOURCES), ("deciding ", UNITS), ("carrying ", GOODS)]:
        for name in names:
            planes[prefix + name] = 1
    for number in range(seats):
        whose = f"rival {number}" if number else "own"
        for name in ["capital", "bomb", "fort nw", "fort sw", "settled", "live"]:
            planes[f"{whose} {name}"] = 1
        for name in UNITS + GOODS:
            planes[f"{whose} {name}"] = 16
    return planes


@cython.final
cdef class Decider:
    cdef readonly tuple shape, actions
    cdef readonly dict planes
    cdef readonly bytearray mask
    cdef Position position
    cdef Side side
    cdef bytes most
    cdef set done    # this turn: what has passed, and each ship's `load` and `unload`
    cdef Unit unit   # what is being decided, or None for the capital
    cdef int square  # where it is, or would be by now
    cdef dict move   # the data of its move so far

    def __cinit__(self, Position position not None, Side side not None):
        self.position, self.side, self.done, self.square = position, side, set(), NOWHERE
        self.shape, self.actions = (position.board.height, position.board.width), ACTIONS
        self.planes, self.move = planes_for(len(position.sides)), {}
        self.most, self.mask = bytes(self.planes.values()), bytearray(len(ACTIONS))

    @property
    def subject(self):
        return "capital" if self.unit is None else self.unit.id

    def advance(self):
        cdef Unit unit
        if self.position.choosing():
            return self.offer_capital()
        if self.move:
            return None if self.offer() else self.finish_move()
        for unit in [None, *self.position.units]:
            if unit not in self.done and (unit is None or unit.owner == self.side.seat):
                self.unit, self.square = unit, self.side.capital if unit is None else unit.square
                if self.offer():
                    return None
                self.done.add(unit)
        self.done.clear()
        return Step("end", {})

    cdef offer_capital(self):
        """The squares come best first. A seat that passes them all is given the best."""
        squares = [square for _, square in rate_capitals(self.position)]
        for square in squares:
            if square not in self.done:
                self.square = square
                self.offer()
                return None
        return Step("capital", {"at": self.position.board.xy(squares[0])})

    cdef bint offer(self) except -1:
        """Make the mask. False if there is nothing to do but pass."""
        self.mask = bytearray([self.is_open(verb, word) for verb, word in VERBS])
        return self.mask.count(1) > 1

    cdef bint is_open(self, str verb, str word) except -1:
        if verb == "pass":
            return True
        if (verb == "capital") != self.position.choosing() or self.move and verb != "move":
            return False
        if verb != "carry":
            data = self.data_for(verb, word)
            return (
                data is not None
                and (self.unit, verb) not in self.done
                and allows(self.position, verb, data)
            )
        if self.unit is not None and self.side.stock(self.square, GOODS.index(word)):
            for way in DIRECTIONS:
                if allows(self.position, "move", self.data_for("move", way) | {"carry": word}):
                    return True
        return False

    cdef dict data_for(self, str verb, str word):
        """None if the step is not for this kind of subject."""
        cdef dict data = {FIELDS[verb]: word} if verb in FIELDS else {}
        if verb == "produce":
            return data
        if verb in ("build", "fortify", "steal", "capital"):
            return data | {"at": self.position.board.xy(self.square)}
        if self.unit is None:
            return None
        if verb == "move":
            data = self.move | {"steps": self.move.get("steps", []) + [word]}
        return data | {"unit": self.unit.id}

    cdef finish_move(self):
        move, self.move = self.move, {}
        if "steps" in move:
            return Step("move", move)
        self.done.add(self.square if self.position.choosing() else self.unit)
        return None

    def choose(self, int action):
        if action < 0 or not self.mask[action] or self.square == NOWHERE:
            raise ValueError("the action is not open")
        verb, word = VERBS[action]
        if verb == "pass":
            return self.finish_move()
        if verb == "carry":
            self.move = {"carry": word}
        elif verb == "move":
            self.move = self.data_for(verb, word)
            self.square = self.position.board.beside[self.square][<int>DIRECTIONS.index(word)]
        else:
            if verb == "load" or verb == "unload":  # or they could go on for ever
                self.done.add((self.unit, verb))
            return Step(verb, self.data_for(verb, word))
        return None

    def observe(self, bint deciding, int turns_left):
        cdef Planes planes
        cells = blank(&planes, self.most, self.position.board.size)
        draw_board(&planes, self.position)
        draw_forces(&planes, self.position, self.side.seat)
        fill(&planes, TURNS_LEFT, turns_left)
        if not deciding:
            return cells
        add(&planes, DECIDING, self.square, 1)
        if self.unit is not None:
            add(&planes, DECIDING_KIND + self.unit.kind, self.square, 1)
            add(&planes, START, self.unit.square, 1)
            add(&planes, WALKED, self.square, len(self.move.get("steps", ())))
        if "carry" in self.move:
            add(&planes, CARRYING + GOODS.index(self.move["carry"]), self.square, 1)
        return cells


cdef int draw_board(Planes* planes, Position position) except -1:
    cdef Board board = position.board
    cdef int square
    for square in range(board.size):
        add(planes, IS_LAND, square, board.ground[square] & LAND)
        add(planes, IS_SEA, square, board.ground[square] & SEA)
        add(planes, RESOURCE + board.resource[square], square, board.resource[square] <= WHEAT)
    if position.dice:
        fill(planes, SMALL_DIE, position.dice[0] if len(position.dice) > 1 else 0)
        fill(planes, LARGE_DIE, position.dice[-1])
    fill(planes, DOUBLES, bool(position.throw) and position.doubles())
    return 0


cdef int draw_forces(Planes* planes, Position position, int seat) except -1:
    cdef Side side
    cdef Unit unit
    cdef int first, square, good, key, seats = len(position.sides), width = position.board.width
    for side in position.sides:
        first = FIRST_SEAT + PLANES_A_SEAT * ((side.seat - seat) % seats)
        add(planes, first + CAPITAL, side.capital, 1)
        fill(planes, first + SETTLED, side.settled)
        fill(planes, first + LIVE, position.live >> side.seat & 1)
        for key, count in side.goods.items():
            add(planes, first + STOCK + key % GOOD_KINDS, key // GOOD_KINDS, count)
        for square in range(position.board.size + width):
            if position.forts[square] >> side.seat & 1:
                add(planes, first + NORTH_FORT, square, 1)
                add(planes, first + SOUTH_FORT, square - width, 1)
    for unit in position.units:
        first = FIRST_SEAT + PLANES_A_SEAT * ((unit.owner - seat) % seats)
        add(planes, first + PIECES + unit.kind, unit.square, 1)
        add(planes, first + BOMBS, unit.square, unit.armed)
        for good in range(GOOD_KINDS):
            add(planes, first + STOCK + good, unit.square, unit.hold[good])
    return 0
