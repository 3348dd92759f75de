# The Deluxe state as the fold sees it: one method that takes any primitive step.


cdef class DeluxeState(War):
    def __init__(self, Terms terms not None, dict position, bytes secret, int max_turns):
        War.__init__(self, terms.seats, secret, max_turns)
        self.terms = terms
        self.glimpsed, self.fights = {}, {}
        place_position(self, position)
        settle(self)

    cpdef apply(self, int seat, str kind, dict data):
        if seat != self.mover:
            raise ValueError("every step is the mover's")
        cdef Side side = self.sides[seat]
        cdef Town town
        path = check(side, kind, data)
        cdef bint for_a_city = path is None and is_for_a_city(kind, data)
        cdef Unit unit = None if for_a_city else side.units.get(data.get("unit"))
        cdef bint direct = data.get("by") != STANDING  # a direct order lifts a standing one
        if path is not None:
            if direct:
                unit.stand(AWAKE)
            move(self, side, unit, path)
        elif kind == "end":
            end_turn(self, side)
        elif kind == "build":
            town = side.towns[self.board.locate(data["city"])]
            town.delegated &= not direct
            self.build(side, town, BY_NAME[data["type"]])
        elif kind == "resign":
            put_out(self, side, "resigned")
        elif kind == "load" or kind == "unload":
            self.tranship(side, unit, consignment(side, unit, kind, data), kind == "load", direct)
        elif kind == "airbase":
            self.make_airbase(side, unit)
        elif kind == "disband":
            destroy(self, unit, "disbanded")
        elif unit is None:
            post_city(self, side.towns[self.board.locate(data["city"])], kind, data)
        else:
            post_unit(self, unit, kind, data)
        settle(self)

    cdef build(self, Side side, Town town, Piece piece):
        if piece is not town.building:
            town.building, town.work, town.repeating = piece, 0, False
        self.report(side.seat, {
            "kind": "building",
            "city": town.name,
            "at": self.board.xy(town.square),
            "type": piece.name,
            "turns_left": side.build_time(town) - town.work,
        })

    cdef tranship(self, Side side, Unit ship, list units, bint loading, bint direct):
        cdef Unit unit
        for unit in units:
            if direct:
                unit.stand(AWAKE)
            if loading:
                embark(unit, ship)
                unit.skipped = direct
            else:
                disembark(unit)
        self.report(side.seat, {
            "kind": "loaded" if loading else "unloaded",
            "unit": ship.id,
            "at": self.board.xy(ship.square),
            "cargo": [unit.id for unit in units],
        })

    cdef make_airbase(self, Side side, Unit unit):
        cdef Unit airbase = enlist(side, AIRBASE)
        cdef int square = unit.square
        self.report(side.seat, {
            "kind": "airbase", "unit": airbase.id, "was": unit.id, "at": self.board.xy(square)
        })
        # It takes the square before the unit leaves, so that sight around it never lapses.
        side.unit_grid[square] = None
        deploy(self, airbase, square)
        remove(self, unit)

    cpdef pack(self, Packer packer):
        pack_war(self, packer)

    cpdef unpack(self, Unpacker unpacker):
        unpack_war(self, unpacker)
