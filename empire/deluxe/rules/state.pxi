# The Deluxe state as the fold sees it: it takes any primitive step, as a dict or typed.


@cython.final
cdef class DeluxeState(War):
    def __init__(self, Terms terms not None, dict position, bytes secret, int max_turns):
        War.__init__(self, terms.seats, secret, max_turns)
        self.terms = terms
        place_position(self, position)
        settle(self)

    cpdef State replica(self):
        cdef War twin = DeluxeState.__new__(DeluxeState)
        self.fill(twin)
        return twin

    cdef Side side_to_move(self, int seat):
        if seat != self.mover:
            raise ValueError("every step is the mover's")
        return self.sides[seat]

    cdef apply_typed(self, int seat, TypedStep step):
        cdef Side side = self.side_to_move(seat)
        cdef Unit unit = side.roster.get((<Move>step).key) if isinstance(step, Move) else None
        if unit is None:
            self.apply(seat, step.kind, step.fields())
        else:
            move(self, side, unit, (<Move>step).course, True)
            settle(self)

    cdef bint apply_logged(self, int seat, str kind, const char* data, Py_ssize_t size) except -1:
        cdef LoggedMove row
        if kind != "move" or not read_move(data, size, &row):
            return False
        cdef Side side = self.side_to_move(seat)
        cdef Unit unit = side.roster.get(roster_key(row.piece, row.number))
        if unit is None:
            return False
        move(self, side, unit, row.course, not row.standing)
        settle(self)
        return True

    cpdef apply(self, int seat, str kind, dict data):
        cdef Side side = self.side_to_move(seat)
        if kind == "move":
            move(self, side, side.unit(data["unit"]), course_of(data["steps"]), is_direct(data))
        else:
            check(side, kind, data)
            self.carry_out(side, kind, data)
        settle(self)

    cdef carry_out(self, Side side, str kind, dict data):
        cdef Town town
        cdef Unit unit = None if is_for_a_city(kind, data) else side.units.get(data.get("unit"))
        cdef bint direct = is_direct(data)
        if kind == "end":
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

    cdef build(self, Side side, Town town, Piece piece):
        if piece is not town.building:
            town.building, town.work, town.repeating = piece, 0, False
        if self.reports is None:
            return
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
        if self.reports is None:
            return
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
        side.unit_grid.take(square)
        deploy(self, airbase, square)
        remove(self, unit)

    cpdef pack(self, Packer packer):
        pack_war(self, packer)

    cpdef unpack(self, Unpacker unpacker):
        unpack_war(self, unpacker)


cdef bint is_direct(dict data) except -1:
    """A direct order lifts a standing one."""
    return data.get("by") != STANDING
