"""Goods and what is made of them: producing, building, fortifying and scrapping."""


cdef str listed(goods):
    return " and ".join(filter(None, [", ".join(goods[:-1]), goods[-1]]))


cdef class Produce(Action):
    cdef int good
    cdef list mines

    cdef check(self, dict data):
        cdef int square
        self.good = GOODS.index(data["good"])
        self.require_doubles("produce")
        if self.position.produced:
            raise OrderRefused(
                "already-produced", "You have produced this turn. Wait for the next doubles."
            )
        self.mines = [
            square for square in self.board.sites
            if self.board.resource[square] == self.good
            and self.position.occupying[square] >> self.side.seat & 1
        ]
        if not self.mines:
            raise OrderRefused(
                "no-mine",
                f"You occupy no {data['good']} square. Move onto one first, or name another good.",
            )

    cdef perform(self):
        self.position.produced = True
        for square in self.mines:
            self.side.add(square, self.good, 1)
        squares = [self.board.xy(square) for square in self.mines]
        self.tell("produced", NOWHERE, {"good": GOODS[self.good], "squares": squares})


cdef class Work(Action):
    """What a side's population does on one square, to one kind of piece."""
    cdef int square, kind

    cdef require_population(self):
        if not self.position.has_population(self.side, self.square):
            raise OrderRefused(
                "no-population",
                f"You have no population at {self.board.label(self.square)} to do the work. "
                "Bring one there first.",
            )

    cdef require_goods(self):
        cdef int good
        missing = [
            GOODS[good] for good in range(GOOD_KINDS)
            if takes(self.kind, good) and not self.side.stock(self.square, good)
        ]
        if missing:
            label = self.board.label(self.square)
            raise OrderRefused(
                "missing-goods",
                f"The {KINDS[self.kind]} takes {listed(PIECES[self.kind].goods)}. At {label} you "
                f"lack {listed(missing)}: `goto UNIT {label} carry {missing[0]}` brings some.",
            )

    cdef pay(self):
        cdef int good
        for good in range(GOOD_KINDS):
            if takes(self.kind, good):
                self.side.add(self.square, good, -1)


cdef class Build(Work):
    cdef Unit base  # the population that becomes an army, or the airplane that gets a bomb

    cdef check(self, dict data):
        self.square, self.kind = self.board.locate(data["at"]), KINDS.index(data["type"])
        if self.kind == POPULATION or self.kind == FORT:
            raise ValueError("that is not made by building")
        label = self.board.label(self.square)
        if is_ship(self.kind) and self.board.ground[self.square] != SEAPORT:
            raise OrderRefused(
                "not-a-seaport", f"{label} is no seaport. Bring the steel and oil to one."
            )
        self.require_population()
        self.require_goods()
        if self.kind == ARMY and not self.find_base(POPULATION):
            raise OrderRefused(
                "no-population",
                "An army takes one population, and a capital's counter never leaves. "
                f"Bring another to {label}.",
            )
        if self.kind == BOMB and not self.find_base(AIRPLANE):
            raise OrderRefused(
                "no-airplane", f"A bomb goes onto an airplane that has none. Fly one to {label}."
            )

    cdef bint find_base(self, int kind) except -1:
        cdef Unit unit
        for unit in self.position.units_at(self.square):
            if unit.owner == self.side.seat and unit.kind == kind:
                if unit.ship is None and not unit.armed:
                    self.base = unit
        return self.base is not None

    cdef perform(self):
        cdef Unit unit = self.base
        self.pay()
        if self.kind == BOMB:
            unit.armed = True
        else:
            unit = self.position.enlist(self.side, self.kind, self.square)
        fields = {"type": KINDS[self.kind], "unit": unit.id}
        if self.kind == ARMY:
            self.position.remove([self.base])
            fields["was"] = self.base.id
        self.tell("built", self.square, fields)


cdef class Fortify(Work):
    cdef int corner
    cdef str compass

    cdef check(self, dict data):
        cdef Side side
        cdef int other
        self.square, self.kind, self.compass = self.board.locate(data["at"]), FORT, data["corner"]
        self.corner = self.board.corners[self.square][<int>CORNERS.index(self.compass)]
        self.require_population()
        for owner in self.position.names(self.position.forts[self.corner]):
            raise OrderRefused(
                "corner-taken", f"{owner} already has a fort on that corner. Choose another."
            )
        for side in self.position.sides:
            if side.capital == NOWHERE or self.position.fortified_corners(side.capital) < 3:
                continue
            for other in self.board.corners[side.capital][:4]:
                if other == self.corner:
                    raise OrderRefused(
                        "capital-enclosed",
                        f"That would fortify all four corners of {side.name}'s capital, which "
                        "no one may do. Choose another corner.",
                    )
        self.require_goods()

    cdef perform(self):
        self.pay()
        self.position.forts[self.corner] = 1 << self.side.seat
        self.tell("fortified", self.square, {"corner": self.compass})


cdef class Scrap(Work):
    cdef Unit unit  # None for a fort
    cdef int corner, good

    cdef check(self, dict data):
        self.good = GOODS.index(data["good"])
        if "corner" in data:
            self.check_fort(data["at"], data["corner"])
        else:
            self.check_unit(data["unit"], data.get("bomb") is True)
        if not takes(self.kind, self.good):
            goods = " or ".join(PIECES[self.kind].goods)
            raise OrderRefused(
                "cannot-scrap",
                f"No {data['good']} went into that {KINDS[self.kind]}. "
                + (f"Scrap it for {goods}." if goods else "Only what was built can be scrapped."),
            )

    cdef check_fort(self, at, compass):
        self.square, self.kind = self.board.locate(at), FORT
        self.corner = self.board.corners[self.square][<int>CORNERS.index(compass)]
        if self.position.forts[self.corner] != 1 << self.side.seat:
            raise OrderRefused(
                "no-fort",
                f"You have no fort on the {compass} corner of {self.board.label(self.square)}. "
                "`empire units` lists the forts.",
            )
        self.require_population()

    cdef check_unit(self, str id, bint only_bomb):
        cdef Unit other, unit = self.position.unit(self.side, id)
        self.unit, self.square, self.kind = unit, unit.square, BOMB if only_bomb else unit.kind
        if only_bomb and not unit.armed:
            raise OrderRefused("no-bomb", f"{id} has no bomb to scrap. Name an airplane that has.")
        if unit.ship is not None or not self.board.ground[unit.square] & LAND:
            raise OrderRefused(
                "cannot-scrap", f"{id} is not ashore or in port. Bring it there to scrap it."
            )
        if any(unit.hold) or [other for other in self.position.units if other.ship is unit]:
            raise OrderRefused("cannot-scrap", f"{id} is laden. `unload {id}` first.")

    cdef perform(self):
        if self.kind == FORT:
            self.position.forts[self.corner] = 0
        elif self.kind == BOMB:
            self.unit.armed = False
        else:
            self.position.remove([self.unit])
        self.side.add(self.square, self.good, 1)
        self.tell("scrapped", self.square, {
            "type": KINDS[self.kind],
            "unit": None if self.unit is None else self.unit.id,
            "good": GOODS[self.good],
        })
