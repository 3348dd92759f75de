"""An order, and its three forms: canonical notation, a logged step and a result."""

from .board cimport ARMY, FLEET, LADEN, NOWHERE, UNSAID, Board

from .board import KINDS

VERBS = (
    "hold", "move", "support", "convoy", "board", "land",
    "retreat", "disband", "build", "waive", "capital", "b",
)
cdef tuple SIGNS = ("H", "-", "S", "C", "B", "L", "R", "D", "B", "WAIVE", "CAPITAL", "B")
cdef dict BY_SIGN = {sign: verb for verb, sign in enumerate(SIGNS)}
cdef dict BY_LETTER = {"A": ARMY, "F": FLEET, "A/F": LADEN}


cdef class Order:
    def __cinit__(self, Board board not None, int power):
        if not 0 <= power < board.power_count:
            raise ValueError("the board has no such power")
        self.board, self.power, self.verb = board, power, WAIVE
        self.kind = self.other_kind = UNSAID
        self.at = self.other = self.to = NOWHERE

    cdef Order copy(self):
        """The order as it was given, not yet judged."""
        cdef Order twin = new_order(self.board, self.power, self.verb, self.kind, self.at)
        twin.other_kind, twin.other, twin.to = self.other_kind, self.other, self.to
        twin.via, twin.aboard = self.via, self.aboard
        return twin

    cdef bint refuse(self, str fault, str reason) noexcept:
        """Always False, so that a check can end with it."""
        self.fault, self.result, self.reason = fault, "void", reason
        return False

    cdef void settle(self, str result, str reason) noexcept:
        self.result, self.reason = result, reason

    cpdef str text(self):
        if self.typed is not None:
            return self.typed
        return spell(
            self.verb,
            label(self.board, self.kind, self.at),
            label(self.board, self.other_kind, self.other),
            label(self.board, UNSAID, self.to),
            self.via,
            self.aboard,
        )

    def step(self):
        return VERBS[self.verb], self.data()

    cpdef dict data(self):
        fields = {
            "type": None if self.kind == UNSAID else KINDS[self.kind],
            "at": label(self.board, UNSAID, self.at),
            "other_type": None if self.other_kind == UNSAID else KINDS[self.other_kind],
            "other": label(self.board, UNSAID, self.other),
            "to": label(self.board, UNSAID, self.to),
            "via": self.via,
            "aboard": self.aboard,
        }
        return {name: value for name, value in fields.items() if value}

    cpdef dict outcome(self):
        cdef Board board = self.board
        cdef dict fields = {
            "power": board.powers[self.power],
            "order": self.text(),
            "unit": None if self.verb == CAPITAL else label(board, self.kind, self.at),
            "from": label(board, UNSAID, self.at),
            "to": label(board, UNSAID, self.to),
            "result": self.result,
            "reason": self.reason,
        }
        if self.other != NOWHERE:
            fields["helps"] = label(board, self.other_kind, self.other)
        if self.convoyed:
            fields["convoyed"] = True
        if self.implied:
            fields["implied"] = True
        if self.destroyed:
            fields["destroyed"] = True
        return fields


cdef Order new_order(Board board, int power, int verb, int kind, int at):
    cdef Order order = Order.__new__(Order, board, power)
    order.verb, order.kind, order.at = verb, kind, at
    return order


cdef inline str label(Board board, int kind, int site):
    return None if site == NOWHERE else (<tuple>board.labels[kind])[site]


cdef str spell(int verb, str unit, str other, str to, bint via, bint aboard):
    sign = <str>SIGNS[verb]
    if verb == WAIVE:
        return sign
    if verb == CAPITAL:
        return f"{sign} {unit}"
    if other is not None:
        return f"{unit} {sign} {other}" if to is None else f"{unit} {sign} {other} - {to}"
    if to is None:
        return f"{unit} {sign}"
    return f"{unit} {sign} {to}{' VIA' if via else ''}{' B' if aboard else ''}"


def phrase(str verb, dict data not None):
    """A logged step in canonical notation."""
    unit = f"{data.get('type', '')} {data.get('at', '')}".strip()
    other = f"{data.get('other_type', '')} {data.get('other', '')}".strip() or None
    return spell(VERBS.index(verb), unit, other, data.get("to"), "via" in data, "aboard" in data)


cpdef Order from_step(Board board, int power, str verb, dict data):
    """It raises LookupError, TypeError or ValueError if the step is malformed."""
    cdef Order order = Order(board, power)
    order.verb = VERBS.index(verb)
    if order.verb == WAIVE:
        return order
    order.at = board.site(data["at"])
    if "type" in data and order.verb != CAPITAL:
        order.kind = BY_LETTER[data["type"]]
    if order.verb in (SUPPORT, CONVOY):
        order.other = board.site(data["other"])
        if "other_type" in data:
            order.other_kind = BY_LETTER[data["other_type"]]
    if order.verb in (MOVE, CONVOY, RETREAT) or order.verb == SUPPORT and "to" in data:
        order.to = board.site(data["to"])
    if order.verb == MOVE:
        order.via, order.aboard = "via" in data, "aboard" in data
    return order


def unreadable(Board board not None, int power, str text not None, str reason not None):
    cdef Order order = Order(board, power)
    order.typed = text
    order.refuse("bad-syntax", reason)
    return order


def read_orders(Board board not None, int power, list texts not None, interpret):
    """Canonical notation is read here, for speed. `interpret` gives the orders in other text."""
    cdef list orders = []
    cdef Order order
    for text in texts:
        order = read_canonical(board, power, (<str>text).split()) if type(text) is str else None
        if order is None:
            orders += interpret(power, text)
        else:
            orders.append(order)
    return orders


cdef Order read_canonical(Board board, int power, list words):
    cdef Py_ssize_t length = len(words)
    if length < 3:
        return None
    cdef int kind = BY_LETTER.get(words[0], UNSAID), verb = BY_SIGN.get(words[2], WAIVE)
    cdef Order order = new_order(board, power, verb, kind, locate(board, words[1]))
    cdef bint whole = False
    if kind == UNSAID or order.at == NOWHERE:
        return None
    if verb in (HOLD, LAND, DISBAND, LETTER_B):
        whole = length == 3
    elif verb in (MOVE, RETREAT) and length > 3:
        order.to = locate(board, words[3])
        order.via = verb == MOVE and length == 5 and words[4] == "VIA"
        whole = order.to != NOWHERE and length == 4 + order.via
    elif verb in (SUPPORT, CONVOY) and length > 4:
        order.other_kind, order.other = BY_LETTER.get(words[3], UNSAID), locate(board, words[4])
        if length == 7 and words[5] == "-":
            order.to = locate(board, words[6])
        whole = order.other_kind != UNSAID and order.other != NOWHERE and (
            order.to != NOWHERE or length == 5 and verb == SUPPORT
        )
    return order if whole else None


cdef inline int locate(Board board, word) except -2:
    cdef int site = board.sites.get(word, NOWHERE)
    return site if 0 <= site < board.site_count else NOWHERE
