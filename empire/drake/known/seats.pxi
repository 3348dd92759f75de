"""A seat's life: its capital, its growth, whom it lets pass, petrifaction and resigning."""

FIRST_POPULATION = 5  # the capital's counter among them
GROWTH_THROW = 7


cdef class Capital(Action):
    cdef int square

    cdef check(self, dict data):
        self.square = self.board.locate(data["at"])
        if self.board.resource[self.square] != WHEAT:
            fault = "has no wheat"
        elif self.position.occupying[self.square]:
            fault = f"is {self.position.occupants(self.square)[0]}'s capital"
        elif room_for_capitals(self.position, self.board.landmass[self.square]) < 1:
            fault = "is the last free wheat on its landmass, so nobody there could spread"
        else:
            return
        raise OrderRefused(
            "bad-capital",
            f"{self.board.label(self.square)} {fault}. `empire legal` lists the squares on offer.",
        )

    cdef perform(self):
        self.side.capital = self.square
        populate(self.position, self.side)
        self.tell("capital", self.square, {})


cdef int room_for_capitals(Position position, int landmass) except? -1:
    """One wheat square must stay free, or no seat on the landmass could ever take a mine."""
    cdef int square, free = 0
    for square in position.board.sites:
        if position.board.resource[square] == WHEAT and not position.occupying[square]:
            free += position.board.landmass[square] == landmass
    return free - 1


cdef populate(Position position, Side side):
    for _ in range(FIRST_POPULATION - 1):
        position.enlist(side, POPULATION, side.capital)


cdef begin_turn(Position position, tuple throw):
    cdef Side side = position.sides[position.mover]
    position.throw, position.dice = throw, sorted(throw)
    position.tell(side, "throw", NOWHERE, {"dice": list(throw)})
    if sum(throw) != GROWTH_THROW:
        return
    cdef int population = position.population(side), support = position.support(side)
    if population < support:
        fields = {"unit": position.enlist(side, POPULATION, side.capital).id}
        position.tell(side, "grew", side.capital, fields)
    else:
        position.tell(side, "unfed", side.capital, {"population": population, "support": support})


cdef list settle(Position position):
    """After every step: who has now spread to more wheat, and who is petrified or free.

    Gives all the step's reports.
    """
    cdef Side side
    cdef int square, before = position.live
    position.tally()
    for side in position.sides:
        if side.out:
            continue
        if (before & ~position.live) >> side.seat & 1:
            position.tell(side, "petrified", side.capital, {"by": position.captors(side)})
        elif (position.live & ~before) >> side.seat & 1:
            side.missed = 0
            position.tell(side, "revived", side.capital, {})
        if side.settled:
            continue
        for square in position.board.sites:
            if position.board.resource[square] == WHEAT and square != side.capital:
                if position.standing[square] >> side.seat & 1 and not side.settled:
                    side.settled = True
                    position.tell(side, "settled", square, {})
    reports, position.news = position.news, []
    return reports


cdef class Permission(Action):
    cdef Side guest

    cdef find_guest(self, name, bint permitted):
        cdef Side side
        others = {side.name: side for side in self.position.sides if side is not self.side}
        if name not in others:
            raise OrderRefused(
                "unknown-rival", f"{quote(name)} is no other seat. Name {' or '.join(others)}."
            )
        self.guest = others[name]
        if (self.side.permits >> self.guest.seat & 1) != permitted:
            raise OrderRefused(
                "no-change",
                f"{name} {'has no' if permitted else 'already has'} leave to cross your forts. "
                "`permit` gives it, and `revoke` takes it back.",
            )

    cdef change(self, str kind):
        self.side.permits ^= 1 << self.guest.seat
        self.tell(kind, NOWHERE, {"guest": self.guest.name})


cdef class Permit(Permission):
    cdef check(self, dict data):
        self.find_guest(data["seat"], False)

    cdef perform(self):
        self.change("permitted")


cdef class Revoke(Permission):
    cdef check(self, dict data):
        self.find_guest(data["seat"], True)

    cdef perform(self):
        self.change("revoked")


cdef class Resign(Action):
    cdef perform(self):
        cdef Unit unit
        cdef int corner, seat = self.side.seat
        self.position.remove([unit for unit in self.position.units if unit.owner == seat])
        for corner in range(self.board.size + self.board.width):
            self.position.forts[corner] &= ~(1 << seat)
        self.side.out, self.side.capital, self.side.goods = True, NOWHERE, {}
        self.tell("resigned", NOWHERE, {})
