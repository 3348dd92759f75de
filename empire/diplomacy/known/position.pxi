"""Who stands where and owns what, and how many units a province can hold."""

PHASE_LETTERS = ("SM", "SR", "FM", "FR", "WA")
LAST_PHASE = 9999 * SEASONS + WINTER

# A game begins with at most this many units, and as many centres, so MAX_UNITS is never passed.
MAX_FORCES = MAX_UNITS // 2


cpdef str phase_name(int phase):
    cdef str letters = PHASE_LETTERS[phase % SEASONS]
    cdef int year = phase // SEASONS
    return f"{letters[0]}{year:04d}{letters[1]}"


@cython.final
cdef class Position:
    """The methods that set one up raise ValueError, with a reason fit to show."""

    def __cinit__(self, Board board not None, bint prototype, int phase):
        cdef int i
        if not 0 <= phase <= LAST_PHASE + 1:
            raise ValueError("there is no such phase")
        self.board, self.prototype, self.phase = board, prototype, phase
        for i in range(board.site_count):
            self.owner[i] = NEUTRAL
        for i in range(board.power_count):
            self.stand_in[i] = NOWHERE

    cpdef Position copy(self):
        cdef Position twin = Position(self.board, self.prototype, self.phase)
        twin.homeward, twin.walks, twin.anywhere = self.homeward, self.walks, self.anywhere
        twin.explicit, twin.betrays = self.explicit, self.betrays
        twin.last_year, twin.count = self.last_year, self.count
        memcpy(twin.units, self.units, self.count * sizeof(Unit))
        twin.owner, twin.stand_in = self.owner, self.stand_in
        return twin

    # Setting up

    def place(self, int power, int kind, int site):
        cdef Board board = self.board
        require_footing(self, power, kind, site)
        cdef int province = board.province[site], other = self.occupant(province)
        # Any home centre may have been a capital, and armies stacked in one may stay.
        if other != NO_UNIT and not (
            self.prototype and self.units[other].power == power == board.home[province]
        ):
            raise ValueError(f"{self.label(other)} is there already")
        self.add(power, kind, site)

    def place_dislodged(self, int power, int kind, int site, list retreats):
        """Once all others stand. With no list, it may retreat wherever there is room."""
        cdef Board board = self.board
        cdef int i, goal, exits = 0
        require_footing(self, power, kind, site)
        if not is_retreat(self):
            raise ValueError("a unit is dislodged only in a retreat phase")
        for i in range(board.border_count[afloat(kind)][site]):
            goal = board.borders[afloat(kind)][site][i]
            if self.has_room(power, kind, goal) and (retreats is None or goal in retreats):
                exits |= 1 << i
        if not exits or retreats is not None and int.bit_count(exits) != len(set(retreats)):
            raise ValueError("its retreats must be one or more empty neighbours")
        i = self.add(power, kind, site)
        self.units[i].exits = exits

    def grant(self, int power, int province):
        require_known(self.board, power, province)
        if not self.board.center[province]:
            raise ValueError("it is not a supply centre")
        if self.owner[province] != NEUTRAL:
            raise ValueError("it has an owner already")
        self.owner[province] = power

    def move_capital(self, int power, int province):
        cdef Board board = self.board
        require_known(board, power, province)
        if not self.prototype or board.capital[power] == NOWHERE:
            raise ValueError("only the 1958 rules have capitals")
        if not self.owner[province] == board.home[province] == power:
            raise ValueError("a capital is a home centre that the power still owns")
        if province != board.capital[power]:
            if self.owner[board.capital[power]] == power:
                raise ValueError(f"{board.codes[board.capital[power]]} has not been lost")
            self.stand_in[power] = province

    def renumber(self, list numbers not None):
        """Make `unit_order` give these."""
        cdef Position before = self.copy()
        cdef int old, new
        if sorted(numbers) != list(range(self.count)):
            raise ValueError("each unit has one number")
        for old, new in zip(before.unit_order(), numbers):
            self.units[new] = before.units[old]

    cdef int add(self, int power, int kind, int site) except -1:
        if self.count == MAX_UNITS:
            raise ValueError("the board has too many units")
        self.units[self.count] = Unit(power, kind, site, 0)
        self.count += 1
        return self.count - 1

    cdef void remove(self, int unit) noexcept:
        """The last unit takes its number."""
        self.count -= 1
        self.units[unit] = self.units[self.count]

    # Asking

    cdef int occupant(self, int province) noexcept:
        cdef int i
        for i in range(self.count):
            if self.board.province[self.units[i].site] == province and not self.units[i].exits:
                return i
        return NO_UNIT

    cdef int find(self, int power, int kind, int site, bint dislodged, bint* taken) noexcept:
        """The unit in a province that best fits what an order calls it. NEUTRAL is any power."""
        cdef int* provinces = self.board.province
        cdef int i, fit, best = NO_UNIT, best_fit = -1, province = provinces[site]
        cdef Unit* units = self.units
        cdef Unit* unit
        for i in range(self.count):
            unit = &units[i]
            if provinces[unit.site] != province or (unit.exits != 0) != dislodged:
                continue
            fit = (
                8 * (kind == UNSAID or afloat(unit.kind) == afloat(kind))
                + 4 * (unit.site == site)
                + 2 * (taken == NULL or not taken[i])
                + (unit.kind == kind or kind == ARMY and unit.kind == LADEN)
            )
            if fit > best_fit and (power == NEUTRAL or power == unit.power):
                best, best_fit = i, fit
        return best

    cdef str label(self, int unit):
        return (<tuple>self.board.labels[self.units[unit].kind])[self.units[unit].site]

    cdef int capital(self, int power) noexcept:
        """Where the power's armies are raised and may stack, or NOWHERE."""
        cdef int original = self.board.capital[power]
        if not self.prototype or original == NOWHERE:
            return NOWHERE
        return original if self.owner[original] == power else self.stand_in[power]

    cdef bint builds_in(self, int power, int province) noexcept:
        if self.owner[province] != power or self.board.sea[province]:
            return False
        return self.anywhere or self.board.home[province] == power

    cdef bint stacks(self, int power, int kind, int site) noexcept:
        cdef int province = self.board.province[site]
        if kind == ARMY:
            return site == self.capital(power)
        return (
            self.prototype
            and self.board.base[site]
            and self.owner[province] == self.board.home[province] == power
        )

    cdef bint has_room(self, int power, int kind, int site) noexcept:
        """Whether the province is empty, or holds only a stack that such a unit may join."""
        cdef int i
        cdef Unit* unit
        for i in range(self.count):
            unit = &self.units[i]
            if unit.exits or self.board.province[unit.site] != self.board.province[site]:
                continue
            if unit.power != power or unit.site != site or afloat(unit.kind) != afloat(kind):
                return False
            if not self.stacks(power, kind, site):
                return False
        return True

    cpdef int center_count(self, int power):
        cdef int i, total = 0
        for i in range(self.board.provinces):
            total += self.owner[i] == power
        return total

    cpdef int unit_count(self, int power):
        """An army aboard a fleet is a unit."""
        cdef int i, total = 0
        for i in range(self.count):
            if self.units[i].power == power:
                total += 1 + (self.units[i].kind == LADEN)
        return total

    # As JSON

    def describe(self):
        """The fields of the case format. A power with nothing is left out of each."""
        cdef dict dislodged = self.muster(True) if is_retreat(self) else {}, retreats = {}
        cdef int i
        if dislodged:
            for i in range(self.count):
                if self.units[i].exits:
                    retreats[self.label(i)] = self.exits(i)
            retreats = dict(sorted(retreats.items()))
        return {
            "phase": phase_name(self.phase),
            "units": self.muster(False),
            "dislodged": dislodged,
            "retreats": retreats,
            "centers": self.holdings(),
        }

    def unit_order(self):
        """The number of each unit that `describe` lists: those that stand, then the dislodged."""
        cdef list keys = []
        cdef Unit* unit
        cdef long long key
        cdef int i
        for i in range(self.count):
            unit = &self.units[i]
            key = (unit.exits != 0) * MAX_POWERS + unit.power
            key = key * 3 + (LADEN + FLEET - unit.kind if unit.kind != ARMY else 0)  # A, A/F, F
            key = (key * MAX_SITES + self.board.province[unit.site]) * MAX_SITES + unit.site
            keys.append(key * MAX_UNITS + i)
        keys.sort()
        return [key % MAX_UNITS for key in keys]

    def capitals(self):
        cdef int power
        return {
            self.board.powers[power]: self.board.codes[self.capital(power)]
            for power in range(self.board.power_count)
            if self.capital(power) != NOWHERE
        }

    cdef list exits(self, int unit):
        cdef Board board = self.board
        cdef int i, way = afloat(self.units[unit].kind), site = self.units[unit].site
        return [
            board.codes[board.borders[way][site][i]]
            for i in range(board.border_count[way][site])
            if self.units[unit].exits >> i & 1
        ]

    cdef dict muster(self, bint dislodged):
        cdef dict forces = {}
        cdef list labels
        cdef int i, power
        for power in range(self.board.power_count):
            labels = []
            for i in range(self.count):
                if self.units[i].power == power and (self.units[i].exits != 0) == dislodged:
                    labels.append(self.label(i))
            if labels:
                labels.sort()
                forces[self.board.powers[power]] = labels
        return forces

    cdef dict holdings(self):
        cdef Board board = self.board
        cdef list owned = [[] for _ in range(board.power_count)]
        cdef int i
        for i in range(board.provinces):
            if self.owner[i] != NEUTRAL:
                (<list>owned[self.owner[i]]).append(board.codes[i])
        return {board.powers[i]: owned[i] for i in range(board.power_count) if owned[i]}

    # As a snapshot

    cdef pack(self, Packer packer):
        cdef int i
        cdef Unit unit
        packer.put(self.phase)
        packer.put(self.count)
        for i in range(self.count):
            unit = self.units[i]
            for number in (unit.power, unit.kind, unit.site, unit.exits):
                packer.put(number)
        for i in range(self.board.provinces):
            packer.put(self.owner[i])
        for i in range(self.board.power_count):
            packer.put(self.stand_in[i])

    cdef unpack(self, Unpacker unpacker):
        cdef Board board = self.board
        cdef int i
        cdef Unit unit
        self.phase, self.count = unpacker.take(0, LAST_PHASE + 1), 0
        for i in range(unpacker.take(0, MAX_UNITS)):
            unit.power = unpacker.take(0, board.power_count - 1)
            unit.kind = unpacker.take(ARMY, LADEN)
            unit.site = unpacker.take(0, board.site_count - 1)
            unit.exits = unpacker.take(0, (1 << MAX_BORDERS) - 1 if is_retreat(self) else 0)
            require_footing(self, unit.power, unit.kind, unit.site)
            self.units[i] = unit
            self.count += 1
        for i in range(board.provinces):
            self.owner[i] = unpacker.take(NEUTRAL, board.power_count - 1 if board.center[i] else -1)
        for i in range(board.power_count):
            self.stand_in[i] = unpacker.take(NOWHERE, board.provinces - 1)


cdef require_known(Board board, int power, int site):
    if not (0 <= power < board.power_count and 0 <= site < board.site_count):
        raise ValueError("the board has no such power or place")


cdef require_footing(Position position, int power, int kind, int site):
    cdef Board board = position.board
    require_known(board, power, site)
    if not ARMY <= kind <= (LADEN if position.prototype else FLEET):
        raise ValueError("only under the 1958 rules does a fleet carry an army")
    if kind == ARMY and (site >= board.provinces or board.sea[site]):
        raise ValueError("an army stands on land, and on no one coast")
    if kind != ARMY and not board.border_count[FLEET][site]:
        raise ValueError("a fleet stands at sea or on a coast, named if there are two")
