"""A power's phase as a learner plays it: one order for each unit, or each centre in winter."""

from functools import lru_cache

cimport cython

from .._planes cimport Planes, add, blank, fill
from .known._known cimport (
    ARMY, BUILD, Board, CAPITAL, CONVOY, DISBAND, FLEET, HOLD, LAND, MOVE, NEUTRAL, NOWHERE, Order,
    Position, Power, RETREAT, SEASONS, SUPPORT, Unit, WAIVE, WINTER, afloat, is_retreat, season,
)

from ..ruleset import Step
from .known import KINDS, VERBS

# The planes, in the order of `planes_for`. Those of each power come last, the seat's own first.
cdef enum:
    DECIDING, SEA, CENTER, DESTINATIONS, HELPED, HELPED_TO, TURNS_LEFT, DECIDING_KIND
    SEASON = DECIDING_KIND + 3
    ORDERED = SEASON + SEASONS
    FIRST_POWER = ORDERED + CAPITAL + 1

cdef enum:
    STANDING = 0
    DISLODGED = STANDING + 3
    OWNED = DISLODGED + 3
    HOME, SEAT_OF_POWER, PLANES_A_POWER


cdef dict planes_for(int powers):
    cdef dict planes = {
        "deciding": 1, "sea": 1, "center": 1, "destinations": 8, "helped": 8, "helped to": 8,
        "turns left": 255,
    }
    for kind in KINDS:
        planes[f"deciding {kind}"] = 1
    for name in ["spring", "spring retreats", "autumn", "autumn retreats", "winter"]:
        planes[name] = 1
    for verb in VERBS[:CAPITAL + 1]:
        planes[f"ordered to {verb}"] = 8
    for number in range(powers):
        whose = f"rival {number}" if number else "own"
        for state in ["", " dislodged"]:
            for kind in KINDS:
                planes[f"{whose}{state} {kind}"] = 8
        for name in ["center", "home", "capital"]:
            planes[f"{whose} {name}"] = 1
    return planes


cdef str action_of(Order order):
    """An order less its unit. Whatever a unit does with no order is a pass."""
    cdef Board board = order.board
    if order.verb == MOVE or order.verb == RETREAT:
        way = " by convoy" if order.via else " and board" if order.aboard else ""
        return f"move {board.codes[order.to]}{way}"
    if order.verb == SUPPORT or order.verb == CONVOY:
        other = board.codes[board.province[order.other]]
        if order.to == NOWHERE:
            return f"support {other}"
        goal = board.codes[board.province[order.to]]
        return f"{VERBS[order.verb]} {KINDS[afloat(order.other_kind)]} {other} - {goal}"
    if order.verb == BUILD or order.verb == DISBAND:
        return f"{VERBS[order.verb]} {KINDS[order.kind]}"
    return "pass" if order.verb == HOLD else VERBS[order.verb]


@lru_cache(maxsize=4)
def vocabulary(Board board not None, bint prototype):
    """The number of each action that any position on this board could call for."""
    cdef int site, goal, kind
    cdef list shores = [], names = ["pass", "build A", "build F", "disband A", "disband F"]
    codes = board.codes
    if prototype:
        names += ["disband A/F", "board", "land", "capital"]
    names += [f"move {code}" for code in codes]
    for goal in range(board.provinces):
        names.append(f"support {codes[goal]}")
        for site in range(board.site_count):
            if board.convoys[site] and not board.sea[goal] and board.reaches[FLEET][site][goal]:
                shores.append(codes[goal])
            for kind in range(2):
                if board.reaches[kind][site][goal]:
                    start = codes[board.province[site]]
                    names.append(f"support {KINDS[kind]} {start} - {codes[goal]}")
    shores = sorted(set(shores))
    if prototype:
        names += [f"move {code} and board" for code in codes[:board.provinces]]
    else:
        names += [f"move {code} by convoy" for code in shores]
        for verb in ["support", "convoy"]:
            names += [f"{verb} A {one} - {to}" for one in shores for to in shores if one != to]
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


@cython.final
cdef class Decider:
    cdef readonly tuple shape, actions
    cdef readonly dict planes
    cdef readonly bytearray mask
    cdef Power power
    cdef bytes most
    cdef dict numbers   # of `actions`, by name
    cdef dict offered   # the orders open now, by action
    cdef int phase      # the one that `waiting` is for
    cdef list waiting   # (site, kind, choices) for each decision, with the next one last
    cdef int site, kind  # what is being decided; in winter, `kind` is NOWHERE

    def __cinit__(self, Power power not None):
        cdef Board board = power.position.board
        self.power, self.phase, self.site, self.offered = power, -1, NOWHERE, {}
        self.numbers = vocabulary(board, power.position.prototype)
        self.shape, self.actions = (board.site_count,), tuple(self.numbers)
        self.planes = planes_for(board.power_count)
        self.most, self.mask = bytes(self.planes.values()), bytearray(len(self.actions))

    @property
    def subject(self):
        labels = self.power.position.board.labels[self.kind]  # the last have no kind
        return labels[self.site] if 0 <= self.site < len(labels) else ""

    def advance(self):
        cdef Position position = self.power.position
        if self.phase != position.phase:
            self.phase, self.site = position.phase, 0
            self.waiting = [] if season(position) == WINTER else self.line_up()
        if season(position) == WINTER:
            self.waiting = self.next_adjustment()
        if not self.waiting:
            return Step("end", {})
        self.site, self.kind, choices = self.waiting.pop()
        self.offered, self.mask = {}, bytearray(len(self.actions))
        for order in choices:
            self.offered.setdefault(self.numbers[action_of(order)], order)
        self.mask[0] = True
        for action in self.offered:
            self.mask[action] = True
        return None

    cdef list line_up(self):
        """By site. An army that could land decides before the fleet that carries it."""
        cdef Position position = self.power.position
        cdef Order order
        cdef Unit* unit
        cdef int i
        cdef dict choices = {}
        cdef list keys = []
        for order in self.power.choices():
            if order.verb != DISBAND:
                key = order.at, order.kind, order.verb == LAND
                choices.setdefault(key, []).append(order)
        for i in range(position.count):
            unit = &position.units[i]
            if unit.power == self.power.number and (unit.exits != 0) == is_retreat(position):
                keys.append((unit.site, unit.kind, False))
                if unit.kind > FLEET:
                    keys.append((position.board.province[unit.site], ARMY, True))
        keys.sort(reverse=True)
        return [(key[0], key[1], choices[key]) for key in keys if key in choices]

    cdef list next_adjustment(self):
        """Each order changes what is open, so a site is asked again until it passes."""
        cdef Order order
        cdef dict choices = {}
        for order in self.power.choices():
            if order.verb != WAIVE and order.at >= self.site:
                choices.setdefault(order.at, []).append(order)
        return [(min(choices), NOWHERE, choices[min(choices)])] if choices else []

    def choose(self, int action):
        if action:
            return Step(*self.offered[action].step())
        self.site += season(self.power.position) == WINTER
        return None

    def observe(self, bint deciding, int turns_left):
        cdef Planes planes
        cdef Order order
        cdef Position position = self.power.position
        cells = blank(&planes, self.most, position.board.site_count)
        draw_position(&planes, position, self.power.number)
        fill(&planes, TURNS_LEFT, turns_left)
        for order in self.power.orders:
            add(&planes, ORDERED + order.verb, order.at, 1)
            add(&planes, HELPED, order.other, 1)
            add(&planes, DESTINATIONS if order.other == NOWHERE else HELPED_TO, order.to, 1)
        if deciding:
            add(&planes, DECIDING, self.site, 1)
            add(&planes, DECIDING_KIND + self.kind, self.site, self.kind != NOWHERE)
        return cells


cdef void draw_position(Planes* planes, Position position, int seat) noexcept:
    cdef Board board = position.board
    cdef Unit* unit
    cdef int i, first
    fill(planes, SEASON + season(position), 1)
    for i in range(board.provinces):
        add(planes, SEA, i, board.sea[i])
        add(planes, CENTER, i, board.center[i])
        if position.owner[i] != NEUTRAL:
            add(planes, planes_of(board, position.owner[i], seat) + OWNED, i, 1)
        if board.home[i] != NEUTRAL:
            add(planes, planes_of(board, board.home[i], seat) + HOME, i, 1)
    for i in range(board.power_count):
        add(planes, planes_of(board, i, seat) + SEAT_OF_POWER, position.capital(i), 1)
    for i in range(position.count):
        unit = &position.units[i]
        first = planes_of(board, unit.power, seat) + (DISLODGED if unit.exits else STANDING)
        add(planes, first + unit.kind, unit.site, 1)


cdef inline int planes_of(Board board, int power, int seat) noexcept:
    return FIRST_POWER + PLANES_A_POWER * (power - seat + board.power_count * (power < seat))
