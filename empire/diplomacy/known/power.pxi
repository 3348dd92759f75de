"""A power's sealed orders: giving, replacing and cancelling them."""

ADVICE = {
    "none-due": "`empire cancel` withdraws the orders that you have given.",
    "unknown-unit": "`empire units` lists the units.",
}


@cython.final
cdef class Power:
    def __cinit__(
        self, int number, Position position not None, list offers, dict proposals, list resigned
    ):
        if not 0 <= number < position.board.power_count:
            raise ValueError("the board has no such power")
        self.number, self.position, self.orders = number, position, []
        self.offers, self.proposals, self.resigned, self.among = offers, proposals, resigned, ()

    cdef Power copy(self, Position position, list offers, dict proposals, list resigned):
        """It is given copies of what all powers share."""
        cdef Power twin = Power(self.number, position, offers, proposals, resigned)
        cdef Order order
        twin.orders = [order.copy() for order in self.orders]
        twin.offers_draw, twin.among, twin.resigns = self.offers_draw, self.among, self.resigns
        twin.called, twin.ready = self.called, self.ready
        return twin

    def spare(self):
        """A copy that belongs to no game."""
        return self.copy(
            self.position.copy(), self.offers.copy(), self.proposals.copy(), self.resigned.copy()
        )

    cpdef bint survives(self, int power) except -1:
        return power not in self.resigned and (
            self.position.center_count(power) > 0 or self.position.unit_count(power) > 0
        )

    def stand(self):
        """Its vote, as the data of a `draw` step."""
        names = [self.position.board.powers[power] for power in self.among]
        return {"offer": self.offers_draw} | ({"among": names} if names else {})

    cpdef dict take(self, str kind, dict data, bint reporting):
        """Take a step that no other power sees. Gives its report, or None if none is wanted."""
        if kind == "draw":
            self.vote(data)
            return {"kind": "voted"} | self.stand() if reporting else None
        if kind == "cancel":
            dropped = self.cancel(data)
            return {"kind": "cancelled", "orders": texts(dropped)} if reporting else None
        cdef Order order = self.complete(from_step(self.position.board, self.number, kind, data))
        dropped = self.give(order)
        if not reporting:
            return None
        return {"kind": "ordered", "order": order.text(), "replaces": texts(dropped)}

    cpdef Order complete(self, Order given):
        """The order in full, as it would be kept, or OrderRefused."""
        if given.board is not self.position.board or given.power != self.number:
            raise ValueError("the order is another power's")
        cdef Order earlier, order = given.copy()
        if season(self.position) == WINTER:
            displaced = self.displaced(order)
            kept = [earlier for earlier in self.orders if earlier not in displaced]
            after_orders(self.position, kept).take(order)
        else:
            vet(self.position, order)
        # A judge would overlook the slip, but here the player can be asked what was meant.
        if order.mistaken and order.fault is None:
            order.refuse("unknown-unit", f"the units there would make it {order.text()}")
        if order.fault is not None:
            advice = ADVICE.get(order.fault, "`empire legal` lists the orders open to you.")
            raise OrderRefused(order.fault, f"{given.text()} is refused: {order.reason}. {advice}")
        return order.copy()

    cdef vote(self, dict data):
        names, offer = self.position.board.powers, data["offer"] is True
        among = sorted({names.index(name) for name in data.get("among", ())}) if offer else []
        for power in among:
            if not self.survives(power):
                raise OrderRefused(
                    "illegal-order",
                    f"{names[power].title()} is out of the game. Name only powers that survive.",
                )
        self.offers_draw, self.among = offer, tuple(among)

    cdef list give(self, Order order):
        """Keep a complete order. Gives those that it replaces."""
        displaced = self.displaced(order)
        kept = [earlier for earlier in self.orders if earlier not in displaced]
        return self.keep([order, *kept] if order.verb == CAPITAL else [*kept, order])

    cdef list displaced(self, Order order):
        """Once every unit of a stack has an order, a new one replaces the oldest."""
        cdef Position position = self.position
        cdef int* province = position.board.province
        cdef Order earlier
        if order.verb == CAPITAL:
            return [earlier for earlier in self.orders if earlier.verb == CAPITAL]
        if season(position) == WINTER:
            return [] if position.prototype or order.verb == WAIVE else [
                earlier for earlier in self.orders
                if earlier.verb != WAIVE and province[earlier.at] == province[order.at]
            ]
        cdef list rivals = [
            earlier for earlier in self.orders
            if earlier.at == order.at
            and afloat(earlier.kind) == afloat(order.kind)
            and (earlier.verb == LAND) == (order.verb == LAND)
        ]
        if len(rivals) < stack_size(position, order):
            return []
        return ([earlier for earlier in rivals if earlier.kind == order.kind] or rivals)[:1]

    cdef list cancel(self, dict data):
        """Withdraw the orders in one province, or all if none is named. Gives them."""
        cdef int kind = KINDS.index(data["type"]) if "type" in data else UNSAID
        cdef int site = self.position.board.site(data["at"]) if "at" in data else NOWHERE
        cdef int* province = self.position.board.province
        cdef Order order
        cdef list dropped = self.keep([
            order for order in self.orders
            if site != NOWHERE and not (
                order.at != NOWHERE
                and province[order.at] == province[site]
                and (kind == UNSAID or afloat(kind) == afloat(order.kind))
            )
        ])
        if not dropped:
            raise OrderRefused(
                "nothing-to-cancel", "You have no such order. `empire units` shows your orders."
            )
        return dropped

    cdef list keep(self, list orders):
        """Gives the orders dropped, with any build that needed a capital no longer named."""
        cdef Winter winter
        cdef Order order
        if season(self.position) == WINTER:
            winter = Winter(self.position.copy())
            orders = [order for order in orders if winter.take(order.copy())]
        dropped = [order for order in self.orders if order not in orders]
        self.orders = orders
        return dropped

    def adjusted(self):
        """In winter: the position with this power's orders alone carried out."""
        return after_orders(self.position, self.orders).position

    def choices(self):
        if not self.called:
            return []
        if season(self.position) == WINTER:
            return winter_choices(self.position, self.number, self.orders)
        return unit_choices(self.position, self.number)

    def idle(self):
        """The units that have no order; in winter, a word for each adjustment still to make."""
        cdef Order order
        if not self.called:
            return []
        if season(self.position) == WINTER:
            due = after_orders(self.position, self.orders).due[self.number]
            return ["build"] * due + ["disband"] * -due
        orders = [order.copy() for order in self.orders]
        assign(self.position, orders)
        return sorted([
            self.position.board.labels[order.kind][order.at]
            for order in orders
            if order.implied and order.power == self.number
        ])


cdef list texts(list orders):
    cdef Order order
    return [order.text() for order in orders]


cdef int stack_size(Position position, Order order) noexcept:
    """How many units answer to the name that an order uses."""
    cdef int i, size = 0
    cdef Unit* unit
    for i in range(position.count):
        unit = &position.units[i]
        if unit.power != order.power or (unit.exits != 0) != is_retreat(position):
            continue
        if order.verb == LAND:
            size += unit.kind == LADEN and position.board.province[unit.site] == order.at
        else:
            size += unit.site == order.at and (unit.kind == ARMY) == (order.kind == ARMY)
    return size
