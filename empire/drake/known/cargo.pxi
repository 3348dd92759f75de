"""Things that change places or hands without a die: loading, unloading and stealing."""


cdef class Transfer(Action):
    """Between a ship and its seaport. An order that names nothing moves all that it can."""
    cdef Unit ship
    cdef list passengers
    cdef int[GOOD_KINDS] goods

    cdef gather(self, dict data, bint loading):
        cdef Unit unit
        cdef int good
        self.ship = self.position.unit(self.side, data["unit"])
        if not is_ship(self.ship.kind):
            raise OrderRefused(
                "cannot-carry",
                f"{self.ship.id} is no ship. Population takes a good along with `carry`.",
            )
        if self.board.ground[self.ship.square] != SEAPORT:
            raise OrderRefused("not-a-seaport", f"{self.ship.id} is at sea. Sail to a seaport.")
        self.passengers = [
            unit for unit in self.position.units_at(self.ship.square)
            if unit.owner == self.side.seat and carrier(unit.kind) == self.ship.kind
            and unit.ship is (None if loading else self.ship)
        ]
        if self.ship.kind == MERCHANT:
            for good in range(GOOD_KINDS):
                ashore = self.side.stock(self.ship.square, good)
                self.goods[good] = ashore if loading else self.ship.hold[good]
        where = f"ashore at {self.board.label(self.ship.square)}" if loading else "aboard"
        if "units" in data or "goods" in data:
            self.pick_passengers(data.get("units", []), where)
            self.pick_goods(data.get("goods", {}), where)
        if not self.passengers and not any(self.goods):
            raise OrderRefused(
                "no-cargo",
                f"{self.ship.id} finds no cargo {where}. A merchant takes population and goods, "
                "and a battleship armies.",
            )

    cdef pick_passengers(self, list ids, str where):
        cdef Unit unit
        cdef list named = [self.position.unit(self.side, id) for id in dict.fromkeys(ids)]
        for unit in named:
            if carrier(unit.kind) != self.ship.kind:
                raise self.unfit(unit.id)
            if unit not in self.passengers:
                raise OrderRefused(
                    "no-cargo", f"{unit.id} is not {where}. `empire units` shows where it is."
                )
        self.passengers = named

    cdef pick_goods(self, dict counts, str where):
        cdef int good
        if not counts.keys() <= set(GOODS):
            raise ValueError("there is no such good")
        for good in range(GOOD_KINDS):
            count = counts.get(GOODS[good], 0)
            if type(count) is not int or count < 0:
                raise ValueError("goods are counted in whole numbers")
            if count and self.ship.kind != MERCHANT:
                raise self.unfit(GOODS[good])
            if count > self.goods[good]:
                raise OrderRefused(
                    "missing-goods",
                    f"You have {self.goods[good]} {GOODS[good]} {where}, not {count}. "
                    "`empire units` shows where your goods lie.",
                )
            self.goods[good] = count

    cdef unfit(self, str cargo):
        return OrderRefused(
            "cannot-carry",
            f"{self.ship.id} cannot carry {cargo}. A merchant takes population and goods, "
            "and a battleship armies.",
        )

    cdef shift(self, str kind, int aboard):
        """Move the goods, aboard (1) or ashore (-1), and report the whole transfer."""
        cdef Unit unit
        cdef int good
        for good in range(GOOD_KINDS):
            self.ship.hold[good] += aboard * self.goods[good]
            self.side.add(self.ship.square, good, -aboard * self.goods[good])
        self.tell(kind, self.ship.square, {
            "unit": self.ship.id,
            "units": [unit.id for unit in self.passengers],
            "goods": {name: count for name, count in zip(GOODS, self.goods) if count},
        })


cdef class Load(Transfer):
    cdef check(self, dict data):
        self.gather(data, True)

    cdef perform(self):
        cdef Unit unit
        for unit in self.passengers:
            unit.ship = self.ship
        self.shift("loaded", 1)


cdef class Unload(Transfer):
    cdef check(self, dict data):
        self.gather(data, False)
        if self.ship.kind == BATTLESHIP and len(self.passengers) > 1:
            if "units" in data:
                raise OrderRefused(
                    "one-army",
                    "The second army to land would destroy the first. Land one, and move it on.",
                )
            del self.passengers[1:]
        for unit in self.passengers:
            require_entry(self.position, unit, self.ship.square)
            require_stop(self.position, self.side, self.ship.square)

    cdef perform(self):
        cdef Unit unit
        self.shift("unloaded", -1)
        for unit in self.passengers:
            unit.ship = None
            arrive(self.position, unit, self.ship.square)


cdef class Steal(Action):
    cdef int square
    cdef list victims

    cdef check(self, dict data):
        cdef Unit unit
        cdef Side side
        self.square = self.board.locate(data["at"])
        label = self.board.label(self.square)
        if self.square != self.side.capital and not [
            unit for unit in self.position.units_at(self.square)
            if unit.owner == self.side.seat and unit.kind == POPULATION
        ]:
            raise OrderRefused(
                "no-population", f"You have no population at {label} to steal. Bring one there."
            )
        self.victims = [
            side for side in self.position.sides
            if not self.position.live >> side.seat & 1 and (self.craft(side) or self.piles(side))
        ]
        if not self.victims:
            raise OrderRefused(
                "nothing-to-steal",
                f"No petrified seat has goods, ships or airplanes at {label}. "
                "Stand on a seat's capital to petrify it.",
            )

    cdef list craft(self, Side side):
        cdef Unit unit
        return [
            unit for unit in self.position.units_at(self.square)
            if unit.owner == side.seat and (is_ship(unit.kind) or unit.kind == AIRPLANE)
        ]

    cdef dict piles(self, Side side):
        cdef int good
        return {
            GOODS[good]: side.stock(self.square, good)
            for good in range(GOOD_KINDS) if side.stock(self.square, good)
        }

    cdef perform(self):
        cdef Side victim
        cdef Unit old, new
        for victim in self.victims:
            goods, craft, ids = self.piles(victim), self.craft(victim), []
            for good, count in goods.items():
                victim.add(self.square, GOODS.index(good), -count)
                self.side.add(self.square, GOODS.index(good), count)
            for old in craft:
                new = self.position.enlist(self.side, old.kind, self.square)
                new.hold, new.armed = old.hold, old.armed
                ids.append(new.id)
            losses = self.position.remove([old for old in self.position.units if old.ship in craft])
            self.position.remove(craft)
            self.tell("stole", self.square, {
                "victim": victim.name, "units": ids, "goods": goods, "losses": losses
            })
