# The altitude of every square: random ground, pushed about, then shaped by plates.

cdef enum:
    SHORTEST_SIDE = 20  # leaves a plate room for its features
    LONGEST_SIDE = 200  # keeps every product below far inside 32 bits
    FINE = 16           # plates and ranges are placed in sixteenths of a square
    FAR = 1 << 20       # more than any distance
    STRAIT = 5 * FINE   # the width of the trench between two plates
    TRIES = 6           # a plate or a range takes the loneliest of this many random places
    SEA_AN_ARC = 400    # squares of sea for each arc of islands, at middling roughness
    FOOTHILLS = 3       # squares from a crest to the plain

    # Altitudes. Only their order matters in the end.
    PLATE_RISE = 2000   # gained over one span, going inland from a plate's rim
    TRENCH = 450        # lost at the rim itself, so that a push seldom bridges the strait
    SHELF_DROP = 800    # lost on the way down to the map's edge
    PLAINS = 400        # the land is worn down to less than this above the shore
    INLAND = 60         # a range keeps this far above the shore
    OPEN_SEA = 150      # an island rises from at least this far below it
    CREST = 700         # a range's usual height, which lifts it clear of the plains

# One step, in sixteenths, for each of 16 headings. The step down the map is four entries on.
STRIDES = (16, 15, 11, 6, 0, -6, -11, -15, -16, -15, -11, -6, 0, 6, 11, 15)


def altitudes(int width, int height, int land, int roughness, Dice dice not None):
    """Altitudes in reading order, shaped for a sea that will leave `land` squares dry."""
    cdef Relief relief = Relief(width, height, land, roughness, dice)
    relief.scatter()
    relief.push_blocks()
    relief.lay_plates()
    relief.slope_to_edge()
    relief.level_plains()
    relief.raise_islands()
    relief.fold_ranges()
    return relief.listed()


@cython.final
cdef class Relief:
    cdef int width, height, squares, land, roughness
    cdef int continents
    cdef int span       # the width of a typical plate, in squares
    cdef int shore      # about where the sea will stand; known once the plains are level
    cdef int* altitude  # by square
    cdef Dice dice

    def __cinit__(self, int width, int height, int land, int roughness, Dice dice not None):
        if min(width, height) < SHORTEST_SIDE or max(width, height) > LONGEST_SIDE:
            raise ValueError(f"cannot shape a {width}x{height} world")
        if not (0 < land < width * height and 0 <= roughness <= 100):
            raise ValueError(f"cannot shape {land} squares of land at roughness {roughness}")
        self.width, self.height, self.squares = width, height, width * height
        self.land, self.roughness, self.dice = land, roughness, dice
        # Larger worlds have both more continents and larger ones.
        self.continents = max(isqrt(self.squares) // 16 + 1 + dice.below(2), 3)
        self.span = isqrt(self.squares // self.continents)
        self.altitude = <int*>PyMem_Calloc(self.squares, sizeof(int))
        if self.altitude == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.altitude)

    cdef list listed(self):
        return [altitude for altitude in self.altitude[:self.squares]]

    cdef int sway(self, int most) except? 0:
        return self.dice.below(2 * most + 1) - most

    cdef scatter(self):
        cdef int square
        for square in range(self.squares):
            self.altitude[square] = self.sway(20 + self.roughness // 2)

    cdef push_blocks(self):
        """Broad blocks make gulfs and peninsulas; each smaller size frets their coasts."""
        cdef int radius = self.span // 2, strength = 170 + self.roughness, x, y
        while radius >= 2:
            for _ in range(self.squares * (100 + self.roughness) // (150 * radius * radius)):
                y, x = divmod(self.dice.below(self.squares), self.width)
                self.push(x, y, radius, self.sway(strength))
            radius = radius * 3 // 5
            strength = strength * (78 + self.roughness // 6) // 100

    cdef push(self, int x, int y, int radius, int strength):
        """Raise a dome, or sink one if `strength` is negative."""
        cdef int i, j, inside, lift, whole = radius * radius
        for j in range(max(y - radius, 0), min(y + radius + 1, self.height)):
            for i in range(max(x - radius, 0), min(x + radius + 1, self.width)):
                inside = whole - (i - x) * (i - x) - (j - y) * (j - y)
                if inside > 0:
                    lift = strength * inside // whole * inside // whole
                    self.altitude[j * self.width + i] += lift

    cdef lay_plates(self):
        """Each square joins the nearest plate. Rims sink, so that straits part the continents."""
        cdef list centres = self.plate_centres(), across = self.drift(), down = self.drift()
        cdef int square, x, y, i, j, number, plate = 0, gap, nearest, second, inland
        for square in range(self.squares):
            x = square % self.width * FINE + <int>across[square]
            y = square // self.width * FINE + <int>down[square]
            nearest = second = FAR
            for number, (i, j) in enumerate(centres):
                gap = distance(x - i, y - j)
                if gap < nearest:
                    nearest, second, plate = gap, nearest, number
                elif gap < second:
                    second = gap
            inland = min(x, y, (self.width - 1) * FINE - x, (self.height - 1) * FINE - y)
            inland = min(inland, (second - nearest) // 2)
            if plate >= self.continents:  # an oceanic plate never rises above its rim
                inland = min(inland, 0)
            # The fall from the centre rounds off what would be a polygon.
            self.altitude[square] += (inland - nearest // 4) * PLATE_RISE // (self.span * FINE)
            self.altitude[square] -= TRENCH * max(STRAIT - (second - nearest), 0) // STRAIT

    cdef list plate_centres(self):
        """Those of the continental plates, then one oceanic for every four of them."""
        cdef list centres = []
        cdef int margin = min(self.span, self.width, self.height) * FINE // 4
        cdef int across = (self.width - 1) * FINE - 2 * margin
        cdef int down = (self.height - 1) * FINE - 2 * margin
        for _ in range(self.continents + self.continents // 4):
            places = []
            for _ in range(TRIES):
                x = margin + self.dice.below(across)
                places.append((x, margin + self.dice.below(down)))
            centres.append(loneliest(places, centres))
        return centres

    cdef list drift(self):
        """A smooth random shift for every square, to bend lines that would be straight."""
        cdef int gap = self.span * 2 // 5, columns = self.width // gap + 2
        cdef list knots = [
            self.sway(self.span * FINE // 5) for _ in range(columns * (self.height // gap + 2))
        ]
        cdef list shifts = []
        cdef int x, y, knot, above, below
        for y in range(self.height):
            for x in range(self.width):
                knot = y // gap * columns + x // gap
                above = blend(knots[knot], knots[knot + 1], x % gap, gap)
                below = blend(knots[knot + columns], knots[knot + columns + 1], x % gap, gap)
                shifts.append(blend(above, below, y % gap, gap))
        return shifts

    cdef slope_to_edge(self):
        """A shelf of uneven width, or the ring of sea would cut coasts off in straight lines."""
        cdef list shifts = self.drift()
        cdef int square, x, y, shelf, down
        for square in range(self.squares):
            y, x = divmod(square, self.width)
            shelf = max((3 + self.span // 7) * FINE + shifts[square], 3 * FINE)
            down = shelf - min(x, y, self.width - 1 - x, self.height - 1 - y) * FINE
            if down > 0:
                self.altitude[square] -= SHELF_DROP * down * down // (shelf * shelf)

    cdef level_plains(self):
        """Wear the land down, or the highest ground would be a round blob on each continent."""
        cdef int square, above
        self.shore = sorted(self.listed())[self.squares - self.land]
        for square in range(self.squares):
            above = self.altitude[square] - self.shore
            if above > 0:
                self.altitude[square] = self.shore + above * PLAINS // (above + PLAINS)

    cdef raise_islands(self):
        """Arcs of peaks that just break the surface of the open sea."""
        cdef int sea = self.squares - self.land, x, y, depth, radius
        for _ in range(1 + sea * (50 + self.roughness) // (100 * SEA_AN_ARC)):
            x, y = self.find(False)
            for x, y in self.wander(x, y, 1 + self.dice.below(self.span // 2))[::4]:
                radius = 2 + self.dice.below(3)
                depth = -self.above_shore(x, y)
                if depth > OPEN_SEA and min(x, y, self.width - 1 - x, self.height - 1 - y) > 2:
                    self.push(x, y, radius, depth + self.dice.below(PLAINS * 2 // 3))

    cdef fold_ranges(self):
        """Narrow crests that wander over the land and keep out of each other's way."""
        cdef list folds = [0] * self.squares, crests = [], crest
        cdef int wanted = self.land * (22 + self.roughness // 2) // 1000, x, y, square
        for _ in range(wanted):  # a bound: islets may have no room for any range
            x, y = loneliest([self.find(True) for _ in range(TRIES)], crests)
            crest = []
            for x, y in self.wander(x, y, self.span // 4 + self.dice.below(self.span // 2)):
                if self.above_shore(x, y) < INLAND or folds[y * self.width + x]:
                    break
                crest.append((x, y))
            if len(crest) > FOOTHILLS:  # anything shorter is a blob
                for x, y in crest:
                    self.fold(folds, x, y, CREST + self.sway(CREST // 3))
                crests += crest
            if len(crests) >= wanted:
                break
        for square in range(self.squares):
            if self.altitude[square] >= self.shore:
                self.altitude[square] += <int>folds[square]

    cdef fold(self, list folds, int x, int y, int peak):
        cdef int i, j, lift
        for j in range(max(y - FOOTHILLS, 0), min(y + FOOTHILLS + 1, self.height)):
            for i in range(max(x - FOOTHILLS, 0), min(x + FOOTHILLS + 1, self.width)):
                lift = peak // (1 + 2 * ((i - x) * (i - x) + (j - y) * (j - y)))
                folds[j * self.width + i] = max(folds[j * self.width + i], lift)

    cdef int above_shore(self, int x, int y) except? 0:
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError("no such square")
        return self.altitude[y * self.width + x] - self.shore

    cdef tuple find(self, bint dry):
        """A random place inland, or in the open sea, if one turns up soon."""
        cdef int x = 0, y = 0
        for _ in range(100):
            y, x = divmod(self.dice.below(self.squares), self.width)
            if self.above_shore(x, y) > INLAND if dry else self.above_shore(x, y) < -OPEN_SEA:
                break
        return x, y

    cdef list wander(self, int x, int y, int length):
        """The squares of a gently bending line, which stops at the map's edge."""
        x, y = x * FINE + FINE // 2, y * FINE + FINE // 2
        cdef int heading = self.dice.below(16)
        cdef list line = []
        while len(line) < length and 0 <= x < self.width * FINE and 0 <= y < self.height * FINE:
            line.append((x // FINE, y // FINE))
            heading = (heading + self.sway(1)) % 16
            x += STRIDES[heading]
            y += STRIDES[(heading + 4) % 16]
        return line


cdef tuple loneliest(list places, list taken):
    cdef int x, y, i, j, gap
    cdef list ranked = []
    for x, y in places:
        gap = FAR
        for i, j in taken:
            gap = min(gap, distance(x - i, y - j))
        ranked.append((gap, -len(ranked), x, y))  # the earliest wins a tie: no corner is favoured
    return max(ranked)[2:]


cdef inline int blend(int first, int last, int part, int whole) except? 0:
    return first + (last - first) * part // whole


cdef inline int distance(int across, int down) noexcept:
    """Within 3% of the straight line, with no square root."""
    cdef int most = max(abs(across), abs(down)), least = min(abs(across), abs(down))
    return max(most, (most * 29 + least * 15) // 32)
