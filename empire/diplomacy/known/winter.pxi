"""Adjustments: builds, removals, civil disorder, and in 1958 a replacement capital."""


@cython.final
cdef class Winter:
    """Takes orders one at a time, since each may depend on those before it."""

    def __cinit__(self, Position position not None):
        self.position, self.renamed = position, set()
        self.due = [
            position.center_count(power) - position.unit_count(power)
            for power in range(position.board.power_count)
        ]

    cdef bint take(self, Order order) except -1:
        """Carry an order out, or refuse it and change nothing."""
        cdef bint done
        if order.verb == LETTER_B:
            order.verb = BUILD
        if order.verb == CAPITAL:
            done = self.name_capital(order)
        elif order.verb == DISBAND:
            done = self.disband(order)
        elif order.verb not in (BUILD, WAIVE):
            return order.refuse("wrong-phase", "in winter a power builds or disbands")
        elif self.due[order.power] <= 0:
            return order.refuse("none-due", "no build is left to make")
        else:
            done = order.verb == WAIVE or self.build(order)
            self.due[order.power] -= done
        if done and order.result is None:
            order.result = "succeeded"
        return done

    cdef bint build(self, Order order) except -1:
        cdef Position position = self.position
        cdef Board board = position.board
        cdef int site, province = board.province[order.at]
        cdef int occupant = position.occupant(province)
        cdef list coasts = [
            site for site in range(board.site_count)
            if board.province[site] == province and board.border_count[FLEET][site]
        ]
        name = board.names[province]
        if not position.builds_in(order.power, province):
            sort = "centre on land" if position.anywhere else "home centre"
            return forbid(order, f"{name} is not a {sort} that the power still owns")
        if occupant != NO_UNIT and (
            not position.prototype or position.units[occupant].power != order.power
        ):
            return forbid(order, f"{name} is occupied")
        if position.prototype:
            coasts = [site for site in coasts if board.base[site]]
        raises_armies = not position.prototype or position.capital(order.power) == province
        if order.kind == UNSAID and (order.at != province or not raises_armies):
            order.kind = FLEET
        elif order.kind == UNSAID and not coasts:
            order.kind = ARMY
        if order.kind == UNSAID or order.kind == LADEN:
            return forbid(order, "say whether to build an army or a fleet, with A or F")
        if order.kind == ARMY:
            if not raises_armies:
                return forbid(order, "armies are built only in the capital")
            order.at = province
        else:
            if order.at == province and len(coasts) == 1:
                order.at = coasts[0]
            if order.at not in coasts:
                return forbid(order, no_shipyard(position, coasts))
        position.add(order.power, order.kind, order.at)
        return True

    cdef bint disband(self, Order order) except -1:
        cdef Position position = self.position
        cdef int province = position.board.province[order.at]
        cdef int found = position.find(order.power, order.kind, order.at, False, NULL)
        if found == NO_UNIT:
            power, name = position.board.powers[order.power], position.board.names[province]
            return order.refuse("unknown-unit", f"{power.title()} has no unit in {name}")
        cdef Unit* unit = &position.units[found]
        if self.due[order.power] >= 0:
            return order.refuse("none-due", "no unit is left to remove")
        if order.kind != UNSAID and afloat(order.kind) != afloat(unit.kind) and unit.kind != LADEN:
            order.mistaken = True
            if position.prototype:
                return order.refuse("unknown-unit", f"the unit there is {position.label(found)}")
        self.due[order.power] += 1
        if unit.kind == LADEN and order.kind == ARMY:
            unit.kind, order.at = FLEET, province
            return True
        order.kind, order.at = unit.kind, unit.site
        if unit.kind == LADEN and not position.board.sea[province]:
            unit.kind, unit.site, order.reason = ARMY, province, "its army is left ashore"
            return True
        if unit.kind == LADEN:
            self.due[order.power] = min(0, self.due[order.power] + 1)
            order.reason = "its army is lost with it"
        position.remove(found)
        return True

    cdef bint name_capital(self, Order order) except -1:
        order.at = self.position.board.province[order.at]
        if order.power in self.renamed:
            return forbid(order, "a power names one capital in a winter")
        if self.position.prototype and order.at == self.position.board.capital[order.power]:
            return forbid(order, "the first capital needs no naming: it resumes when it is owned")
        if order.at == self.position.stand_in[order.power]:
            order.settle("void", "it is the capital already")  # but legal, and its one naming
        try:
            self.position.move_capital(order.power, order.at)
        except ValueError as problem:
            return forbid(order, str(problem))
        self.renamed.add(order.power)
        return True

    cdef Order farthest(self, int power):
        """Civil disorder: farthest from an owned centre, then fleets, then by name.

        The older rule measures to home centres, owned or not, and fleets by sea alone.
        """
        cdef Position position = self.position
        cdef Board board = position.board
        cdef int moves[MAX_SITES]
        cdef int i, center, distance
        cdef Unit* unit
        cdef list ranked = []
        cdef int* whose = &board.home[0] if position.homeward else &position.owner[0]
        for i in range(position.count):
            unit = &position.units[i]
            if unit.power != power:
                continue
            distance = FAR
            for center in range(board.provinces):
                if whose[center] == power:
                    board.count_moves(
                        FLEET if position.homeward and unit.kind != ARMY else LADEN, center, moves
                    )
                    distance = min(distance, moves[unit.site])
            name = (board.codes if position.homeward else board.names)[board.province[unit.site]]
            ranked.append((-distance, unit.kind == ARMY, sort_key(name), unit.kind, unit.site))
        *_, kind, site = min(ranked)
        return new_order(board, power, DISBAND, kind, site)


cdef str no_shipyard(Position position, list coasts):
    if position.prototype:
        return "fleets are built only in a navy base"
    if not coasts:
        return "a fleet cannot be built inland"
    return f"name the coast: {' or '.join([position.board.codes[site] for site in coasts])}"


cdef play_winter(Position position, list orders):
    cdef Winter winter = Winter(position)
    cdef Order order
    cdef int power
    for order in orders:  # first, so that a build may come before the order that allows it
        if order.verb == CAPITAL:
            winter.take(order)
    for order in orders:
        if order.result is None:
            winter.take(order)
    for power in range(position.board.power_count):
        while winter.due[power] < 0:
            order = winter.farthest(power)
            winter.take(order)
            order.implied = True
            orders.append(order)


cdef Winter after_orders(Position position, list orders):
    """Take some orders on a copy of the position."""
    cdef Winter winter = Winter(position.copy())
    cdef Order order
    for order in orders:
        winter.take(order.copy())
    return winter


cdef list winter_choices(Position position, int power, list pending):
    """Each order that the power could add to those pending."""
    cdef Board board = position.board
    cdef Winter winter = after_orders(position, pending), trial
    cdef Order order
    cdef Unit* unit
    cdef int i
    cdef list choices = [], candidates = []
    for i in range(board.site_count):
        if not position.builds_in(power, board.province[i]):
            continue
        if i < board.provinces:
            candidates.append(new_order(board, power, BUILD, ARMY, i))
            if position.prototype and i != position.stand_in[power]:
                candidates.append(new_order(board, power, CAPITAL, UNSAID, i))
        if board.border_count[FLEET][i]:
            candidates.append(new_order(board, power, BUILD, FLEET, i))
    candidates.append(new_order(board, power, WAIVE, UNSAID, NOWHERE))
    for i in range(winter.position.count):
        unit = &winter.position.units[i]
        if unit.power == power:
            candidates.append(new_order(board, power, DISBAND, unit.kind, unit.site))
            if unit.kind == LADEN:
                candidates.append(new_order(board, power, DISBAND, ARMY, board.province[unit.site]))
    for order in candidates:
        trial = Winter(winter.position.copy())
        trial.due, trial.renamed = winter.due.copy(), winter.renamed.copy()
        if trial.take(order):
            choices.append(order.copy())
    return choices
