"""What a position is worth, to the master.

Units bear on centres by their nearness, and each centre is shared among the powers by their
influence on it. So one number covers attack and defence: a second unit beside a contested centre
is worth much, and a third beside a safe one is worth nothing.
"""

cdef enum:
    WHOLE = 1 << 14  # the share of a centre that nobody contests
    POINT = 82       # of worth, in what is not part of a power's standing
    NEAR = 64        # the influence of a unit next to a centre
    MOST_INFLUENCE = 1023
    MOST_PULL = 8191  # of a power's units together, so that a tall stack's does not wrap round
    RECRUIT = LADEN + 1  # a kind of unit: one that is yet to be built
    UNCLAIMED = 16  # is added to the squares, so that a trace of influence is not a whole share
    DECIDED = 20 * WHOLE  # a game won or lost
    ALARMING = 5          # centres short of victory


cdef struct Force:
    int units, centers
    int yards           # the centres in which it could build
    int next            # its units after any winter that comes before the next move
    long long standing  # WHOLE to a centre, so that it compares with the count that wins


@cython.final
@cython.nonecheck(False)
@cython.cdivision(True)
cdef class Influence:
    """Put the units in its `placement`, and ask for a `value`."""

    cdef Position position
    cdef Board board
    cdef Weights weights
    cdef Promises promises  # or None
    cdef Placement placement
    cdef bint settled       # the placement's
    cdef int size           # how many centres there are
    cdef int centers[MAX_SITES]
    cdef bytearray pulls    # by kind, site and centre: one unit's influence
    cdef unsigned short worth[MAX_POWERS][MAX_SITES]  # by place in `centers`: of a whole share
    cdef int hurry[MAX_POWERS]  # the worth of a build beyond its unit: the next will come sooner

    # Worked out afresh for each value
    cdef int owner[MAX_SITES]  # by place in `centers`
    cdef Force forces[MAX_POWERS]
    cdef unsigned short influence[MAX_POWERS][MAX_SITES]  # by place in `centers`

    def __cinit__(self, Position position not None, weights, Promises promises=None):
        """The weights must be within their ranges."""
        cdef Board board = position.board
        cdef int i, behind
        self.position, self.board, self.weights, self.promises = position, board, weights, promises
        self.placement = Placement(position, promises)
        self.settled = self.placement.settled
        if self.settled and 0 < position.last_year == position.phase // SEASONS:
            self.weights.center += 1000  # nothing else will count
        for i in range(board.provinces):
            self.centers[self.size] = i
            self.size += board.center[i]
        self.pulls = bytearray(4 * board.site_count * self.width() * sizeof(short))
        for i in range(board.power_count if not position.prototype else 0):
            behind = position.center_count(i) - position.unit_count(i)
            self.hurry[i] = self.weights.backlog * max(0, min(behind, 5))
        self.measure()
        self.prize()

    cdef inline int width(self) noexcept:
        """Of a row by centre: padded, so that the compiler can work eight at a time throughout."""
        return (self.size + 7) // 8 * 8

    cdef inline unsigned short* pull(self, int kind, int site) noexcept:
        cdef int row = kind * self.board.site_count + site
        return <unsigned short*>PyByteArray_AS_STRING(self.pulls) + row * self.width()

    cdef void measure(self) noexcept:
        cdef Weights* weights = &self.weights
        cdef int moves[3][MAX_SITES]
        cdef int felt[2][FAR + 2]  # by way and distance
        cdef int i, way, site, fleet, far, left
        cdef int fade = weights.autumn_fade if self.settled else weights.spring_fade
        for way in range(2):
            felt[way][0] = 256 * (weights.autumn_holder if self.settled else weights.spring_holder)
            felt[way][1] = 256 * (NEAR + way * weights.fleet)
            for i in range(2, FAR + 2):
                left = (fade if i == 2 else weights.tail) + way * weights.fleet_fade
                felt[way][i] = felt[way][i - 1] * max(0, left) // 100
        for i in range(self.size):
            for way in range(3):
                self.board.count_moves(way, self.centers[i], moves[way])
            for site in range(self.board.site_count):
                fleet, far = felt[FLEET][moves[FLEET][site]], moves[LADEN][site]
                self.pull(FLEET, site)[i] = fleet >> 8
                self.pull(ARMY, site)[i] = max(
                    felt[ARMY][moves[ARMY][site]], felt[ARMY][far] * weights.overseas // 100
                ) >> 8
                self.pull(LADEN, site)[i] = min(
                    255, fleet + felt[FLEET][far + 1] * weights.cargo // 100 >> 8
                )
                self.pull(RECRUIT, site)[i] = felt[FLEET][far] * weights.recruit // 100 >> 8

    cdef void prize(self) noexcept:
        """A centre is worth more to a power at home, and where it has the numbers to keep it."""
        cdef Board board = self.board
        cdef long long numbers[MAX_POWERS]
        cdef int felt[FAR + 1]
        cdef long long total
        cdef int i, power, center, worth
        cdef Unit unit
        felt[0] = felt[1] = 1000
        for i in range(2, FAR + 1):
            felt[i] = felt[i - 1] * self.weights.reach // 100
        for i in range(self.size):
            center, total = self.centers[i], 1
            memset(numbers, 0, sizeof(numbers))
            for unit in self.position.units[:self.position.count]:
                numbers[unit.power] += felt[board.distance[center][board.province[unit.site]]]
            for power in range(board.power_count):
                total += numbers[power]
            for power in range(board.power_count):
                worth = 100 + self.weights.cohesion * (2 * numbers[power] - total) // (2 * total)
                if board.home[center] == power:
                    worth += self.weights.home
                if self.position.prototype and center == board.capital[power]:
                    worth += self.weights.capital
                self.worth[power][i] = worth

    cdef long long value(self, int power) noexcept:
        """In WHOLEs. It counts harm to the common enemies of its alliances."""
        cdef Weights* weights = &self.weights
        cdef Appraisal appraisal = <Appraisal>self.placement.appraisals[power]
        cdef long long rival, excess, nearness = 0, victory = self.board.victory
        cdef Unit unit
        cdef int i
        self.muster()
        self.spread()
        self.share_out()
        cdef long long total = self.forces[power].standing
        for unit in self.placement.units[:self.placement.count]:
            if unit.power == power:
                nearness += appraisal.field[unit.kind][unit.site]
                total -= unit.exits * weights.dislodged * POINT
        total += nearness * (
            weights.autumn_advance if self.settled else weights.spring_advance
        ) * POINT // WHOLE
        for i in range(self.board.power_count):
            if self.settled and self.forces[i].centers >= victory:
                total += DECIDED if i == power else -DECIDED
            if i == power:
                continue
            rival = self.forces[i].standing
            excess = max(0, rival - (victory - ALARMING) * WHOLE)
            total -= weights.envy * rival * rival // (100 * WHOLE * max(1, victory))
            total -= weights.alarm * excess * excess // (100 * WHOLE * ALARMING)
            if self.promises is not None and self.promises.hunts[power][i]:
                total -= rival // 3  # so three of an enemy's centres are as one of its own
        return total

    cdef void muster(self) noexcept:
        cdef bint winter = self.settled and season(self.position) != WINTER  # is to come
        cdef Force* force
        cdef Unit unit
        cdef int i, owner
        memset(self.forces, 0, self.board.power_count * sizeof(Force))
        for unit in self.placement.units[:self.placement.count]:
            self.forces[unit.power].units += 1 + (unit.kind == LADEN)
        for i in range(self.size):
            owner = self.placement.holder[self.centers[i]]
            if owner == NEUTRAL or not self.settled:
                owner = self.position.owner[self.centers[i]]
            self.owner[i] = owner
            if owner != NEUTRAL:
                self.forces[owner].centers += 1
                self.forces[owner].yards += winter and self.is_yard(i)
        for i in range(self.board.power_count):
            force = &self.forces[i]
            force.next = force.units + force.yards * (MAX_UNITS if self.position.prototype else 1)
            if winter:
                force.next = min(force.next, force.centers)

    cdef inline bint is_yard(self, int i) noexcept:
        cdef int center = self.centers[i]
        return (self.position.anywhere or self.board.home[center] == self.owner[i]) and (
            self.position.prototype or self.placement.holder[center] == NEUTRAL
        )

    cdef void spread(self) noexcept:
        """The units that a winter will bring or take count too, and partly as if everywhere."""
        cdef Weights* weights = &self.weights
        cdef unsigned short present[MAX_POWERS][MAX_SITES]
        cdef unsigned short* row
        cdef unsigned short* pull
        cdef int i, power, strength, width = self.width()
        cdef int home = weights.autumn_home if self.settled else weights.spring_home
        cdef int claim = weights.autumn_owner if self.settled else weights.spring_owner
        cdef Force* force
        cdef Unit unit
        for power in range(self.board.power_count):
            memset(present[power], 0, width * sizeof(short))
            memset(self.influence[power], 0, width * sizeof(short))
        for unit in self.placement.units[:self.placement.count]:
            row, pull = present[unit.power], self.pull(unit.kind, unit.site)
            for i in range(width):
                row[i] = min(<short>(row[i] + pull[i]), <short>MOST_PULL)
        for power in range(self.board.power_count):
            force = &self.forces[power]
            strength = NEAR * (force.next - force.units) * weights.growth // 100
            self.add(power, present[power], NEAR + strength // (force.units + 1))
        for i in range(self.size):
            power = self.board.home[self.centers[i]]
            if power >= 0:
                self.influence[power][i] += home
            power = self.owner[i]
            if power == NEUTRAL:
                continue
            self.influence[power][i] += claim
            force = &self.forces[power]
            if force.next > force.units and self.is_yard(i):
                strength = NEAR * (force.next - force.units) // force.yards
                self.add(power, self.pull(RECRUIT, self.centers[i]), strength)
        for power in range(self.board.power_count if self.promises is not None else 0):
            for i in range(self.size):
                if self.promises.barred[power][self.centers[i]] and self.owner[i] != power:
                    self.influence[power][i] //= 2

    cdef inline void add(self, int power, unsigned short* pull, int strength) noexcept:
        cdef unsigned short* row = self.influence[power]
        cdef unsigned short times = 256 * max(0, min(255, strength))
        cdef int i
        for i in range(self.width()):
            row[i] += <unsigned int><unsigned short>(256 // NEAR * pull[i]) * times >> 16

    cdef void share_out(self) noexcept:
        """Each centre is shared by the squares of the powers' influence on it."""
        cdef Weights* weights = &self.weights
        cdef unsigned int squares[MAX_POWERS][MAX_SITES]
        cdef unsigned int parts[MAX_SITES]  # first the sum of the squares, and then its inverse
        cdef int neutral = weights.autumn_neutral if self.settled else weights.spring_neutral
        cdef int i, power, size = self.size
        cdef unsigned short level
        cdef unsigned int total
        cdef Force* force
        for i in range(size):
            parts[i] = UNCLAIMED + neutral * neutral * (self.owner[i] == NEUTRAL)
        for power in range(self.board.power_count):
            for i in range(size):
                level = min(self.influence[power][i], <unsigned short>MOST_INFLUENCE)
                squares[power][i] = <unsigned int>level * level
                parts[i] += squares[power][i]
        for i in range(size):
            parts[i] = 0xFFFFFFFFU // parts[i]
        for power in range(self.board.power_count):
            force, total = &self.forces[power], 0
            for i in range(size):
                level = squares[power][i] * parts[i] // (0x80000000U // WHOLE * 2)
                total += <unsigned int>level * self.worth[power][i]
            force.standing = (total + <long long>WHOLE * (
                weights.center * force.centers
                + weights.unit * force.next
                + self.hurry[power] * max(0, force.next - force.units)
            )) // (100 + weights.center + weights.unit)

    def rate(self, Position position not None, int power, list retreats not None):
        """The `value` of retreats or a winter, as `Placement.suppose` takes them."""
        cdef Unit unit
        cdef int fleets = 0, armies = 0
        self.placement.suppose(position, power, retreats)
        for unit in position.units[:position.count]:
            if unit.power == power and not unit.exits:
                fleets, armies = fleets + (unit.kind != ARMY), armies + (unit.kind != FLEET)
        cdef int excess = self.weights.variety * (armies - fleets) * (armies - fleets)
        return self.value(power) - POINT * (
            self.weights.fleet_cost * fleets + excess // (armies + fleets + 1)
        )
