"""An order, and its three forms: canonical notation, a logged step and a result."""

VERBS = (
    "hold", "move", "support", "convoy", "board", "land",
    "retreat", "disband", "build", "waive", "capital", "b",
)
cdef tuple SIGNS = ("H", "-", "S", "C", "B", "L", "R", "D", "B", "WAIVE", "CAPITAL", "B")
cdef dict BY_LETTER = {"A": ARMY, "F": FLEET, "A/F": LADEN}


@cython.no_gc
@cython.freelist(128)
@cython.final
cdef class Order:
    """Made by `new_order`, `from_step` or `unreadable`."""

    def __init__(self):
        raise TypeError("an order is made by from_step")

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

    cpdef dict verdict(self):
        """What became of the order, in brief."""
        cdef dict fields = {}
        fields["power"], fields["order"] = self.board.powers[self.power], self.text()
        fields["result"], fields["reason"] = self.result, self.reason
        if self.implied:
            fields["implied"] = True
        return fields

    cpdef dict outcome(self):
        """The same, with all that is needed to draw it."""
        cdef Board board = self.board
        return self.verdict() | {
            "unit": None if self.verb == CAPITAL else label(board, self.kind, self.at),
            "from": label(board, UNSAID, self.at),
            "to": label(board, UNSAID, self.to),
            "helps": label(board, self.other_kind, self.other),
            "convoyed": self.convoyed,
            "implied": self.implied,
            "destroyed": self.destroyed,
        }


cdef Order new_order(Board board, int power, int verb, int kind, int at):
    if not 0 <= power < board.power_count:
        raise ValueError("the board has no such power")
    cdef Order order = Order.__new__(Order)
    order.board, order.power, order.verb, order.kind, order.at = board, power, verb, kind, at
    order.other_kind, order.other, order.to = UNSAID, NOWHERE, NOWHERE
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
    cdef Order order = new_order(board, power, VERBS.index(verb), UNSAID, NOWHERE)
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
    cdef Order order = new_order(board, power, WAIVE, UNSAID, NOWHERE)
    order.typed = text
    order.refuse("bad-syntax", reason)
    return order
