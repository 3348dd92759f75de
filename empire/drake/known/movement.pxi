"""Moving: the dice, what bars the way, and what an army, a battleship or a bomb destroys."""


cdef class Move(Action):
    cdef Unit unit
    cdef list path, spent
    cdef object carry

    cdef check(self, dict data):
        self.unit = self.position.unit(self.side, data["unit"])
        cdef list steps = data["steps"]
        if not steps:
            raise ValueError("a move has at least one step")
        self.spent = self.choose_dice(len(steps), data.get("with"))
        self.carry = data.get("carry")
        if self.carry is not None:
            self.check_burden(GOODS.index(self.carry))
        cdef int square = self.unit.square
        self.path = []
        for step in steps:
            square = self.cross(square, DIRECTIONS.index(step))
            self.path.append(square)
        require_stop(self.position, self.side, square)

    cdef list choose_dice(self, int length, chosen):
        """The smaller die if it will do, or else the larger, or else both."""
        cdef list dice = dice_on_offer(self.position, self.unit, chosen)
        for die in dice:
            if reach(self.unit.kind, die) >= length:
                return [die]
        cdef int most = farthest(self.unit, dice)
        if most >= length:
            return dice
        limit = f"the {' and '.join(map(str, dice))} can take it only {most}"
        if self.unit.kind == ARMY:
            limit = f"an army goes one square a die, so only {most}"
        raise OrderRefused(
            "too-far",
            f"That move of {self.unit.id} is {length} squares, and {limit}. "
            "Shorten it, or use `goto`.",
        )

    cdef check_burden(self, int good):
        if self.unit.kind != POPULATION:
            raise OrderRefused(
                "cannot-carry",
                f"Only population carries a good as it moves, and {self.unit.id} is not. "
                "A merchant takes goods with `load`.",
            )
        if not self.side.stock(self.unit.square, good):
            raise OrderRefused(
                "missing-goods",
                f"You have no {GOODS[good]} at {self.board.label(self.unit.square)} for "
                f"{self.unit.id} to carry. `empire units` shows where your goods lie.",
            )

    cdef int cross(self, int square, int edge) except -1:
        cdef int ahead = self.board.beside[square][edge]
        if ahead == NOWHERE:
            raise OrderRefused(
                "off-map",
                f"The board ends {'south' if edge else 'north'} of {self.board.label(square)}. "
                "It wraps only from east to west.",
            )
        cdef int keeper = gatekeeper(self.position, self.side.seat, square, edge)
        if keeper:
            owner = self.position.names(keeper)[0]
            raise OrderRefused(
                "fortified",
                f"{owner}'s forts close the way from {self.board.label(square)} to "
                f"{self.board.label(ahead)}. Go round, bomb them, or ask {owner} to permit you.",
            )
        require_entry(self.position, self.unit, ahead)
        return ahead

    cdef perform(self):
        cdef Unit other
        cdef int start = self.unit.square, end = self.path[-1]
        for die in self.spent:
            self.position.dice.remove(die)
        if self.carry is not None:
            self.side.add(start, GOODS.index(self.carry), -1)
            self.side.add(end, GOODS.index(self.carry), 1)
        self.tell("moved", end, {
            "unit": self.unit.id,
            "from": self.board.xy(start),
            "path": [self.board.xy(square) for square in self.path],
            "dice": self.spent,
            "carry": self.carry,
        })
        for square in self.path:
            arrive(self.position, self.unit, square)
        for other in self.position.units:
            if other.ship is self.unit:
                other.square = end


cpdef list dice_on_offer(Position position, Unit unit, chosen):
    """The dice that a unit may be given: those unspent, or the one that was chosen of them."""
    if unit.ship is not None:
        where = "" if position.board.ground[unit.square] == SEAPORT else "Sail to a seaport, and "
        raise OrderRefused(
            "aboard",
            f"{unit.id} is aboard {unit.ship.id}. {where}`unload {unit.ship.id} {unit.id}` first.",
        )
    if not position.dice:
        raise OrderRefused("no-dice", "Both dice are spent. `empire end` ends your turn.")
    if chosen is None:
        return list(position.dice)
    if type(chosen) is not int or chosen not in position.dice:
        raise OrderRefused(
            "no-such-die",
            f"You have no {chosen} to spend. Use the {' or the '.join(map(str, position.dice))}.",
        )
    return [chosen]


cpdef int farthest(Unit unit, list dice) except -1:
    return sum([reach(unit.kind, die) for die in dice])


cdef require_entry(Position position, Unit unit, int square):
    cdef int ground = position.board.ground[square]
    if not ground & footing(unit.kind):
        fact = "is sea, and {} cannot swim" if ground == SEA else "is inland, and {} is a ship"
        raise OrderRefused(
            "wrong-ground",
            f"{position.board.label(square)} {fact.format(unit.id)}. "
            "Land and sea meet at seaports; `goto` finds a way.",
        )
    cdef int others = blockers(position, unit.owner, unit.kind, square)
    if others:
        piece = "population or army" if unit.kind == POPULATION else "battleship"
        raise OrderRefused(
            "blocked",
            f"{position.names(others)[0]}'s {piece} at {position.board.label(square)} keeps "
            f"{unit.id} out. Go round, or clear the square with an army or a bomb.",
        )


cdef require_stop(Position position, Side side, int square):
    if not may_stop(position, side, square):
        raise OrderRefused(
            "wheat-first",
            f"You may not stop on the {RESOURCES[position.board.resource[square]]} at "
            f"{position.board.label(square)} until you have occupied a second wheat square. "
            "Take one first: `goto P1 wheat`.",
        )


cdef arrive(Position position, Unit unit, int square):
    """Put a unit on a square, and destroy what its kind destroys."""
    cdef Unit other
    unit.square = square
    if unit.kind == ARMY:
        # Passengers share the fate of their ship, so they are not listed.
        losses = position.raze(square, [
            other for other in position.units_at(square)
            if other is not unit and other.ship is None
            and not (other.kind == BATTLESHIP and other.owner == unit.owner)
        ])
    elif unit.kind == BATTLESHIP:
        losses = position.remove([
            other for other in position.units_at(square)
            if other.kind == MERCHANT and other.owner != unit.owner
        ])
    else:
        return
    if losses:
        fields = {"unit": unit.id, "losses": losses}
        position.tell(position.sides[unit.owner], "destroyed", square, fields)


cdef class Bomb(Action):
    cdef Unit airplane

    cdef check(self, dict data):
        self.airplane = self.position.unit(self.side, data["unit"])
        if self.airplane.kind != AIRPLANE or not self.airplane.armed:
            raise OrderRefused(
                "no-bomb",
                f"{self.airplane.id} has no bomb. Build one onto an airplane, from chemicals.",
            )
        self.require_doubles("set off a bomb")

    cdef perform(self):
        cdef int corner, square = self.airplane.square
        cdef list doomed = self.position.units_at(square)
        doomed.remove(self.airplane)
        self.airplane.armed = False
        losses = self.position.raze(square, doomed)
        for corner in self.board.corners[square][:4]:
            for owner in self.position.names(self.position.forts[corner]):
                losses.append({"owner": owner, "type": "fort", "id": None, "count": 1})
            self.position.forts[corner] = 0
        self.tell("bombed", square, {"unit": self.airplane.id, "losses": losses})
