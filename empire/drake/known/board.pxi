"""The board: squares with four neighbours, on a world that wraps from east to west."""

MIN_SIDE, MAX_WIDTH, MAX_HEIGHT = 3, 100, 60

DIRECTIONS = ("n", "e", "s", "w")
CORNERS = ("nw", "ne", "se", "sw")
RESOURCES = ("steel", "oil", "chemicals", "gold", "wheat")
GOODS = RESOURCES[:GOOD_KINDS]

# How a map writes each square: its ground, and its resource if it has one.
SYMBOLS = {"~": ("sea", None), ".": ("land", None), "+": ("seaport", None)}
SYMBOLS |= {name[0]: ("land", name) for name in RESOURCES}
SYMBOLS |= {name[0].upper(): ("seaport", name) for name in RESOURCES}

cdef dict GROUNDS = {"land": LAND, "sea": SEA, "seaport": SEAPORT}


@cython.final
cdef class Board:
    def __cinit__(self, rows):
        cdef int square, x, y, east, width = len(rows[0]), height = len(rows)
        cdef list symbols = list("".join(rows))
        if not (MIN_SIDE <= width <= MAX_WIDTH and MIN_SIDE <= height <= MAX_HEIGHT):
            raise ValueError("the board is too small or too large")
        if {len(row) for row in rows} != {width}:
            raise ValueError("the rows of the board differ in length")
        self.width, self.height, self.size = width, height, width * height
        self.rows, self.sites, self.seaports = tuple(rows), [], []
        for square in range(self.size):
            ground, resource = SYMBOLS[symbols[square]]
            self.ground[square] = GROUNDS[ground]
            self.resource[square] = RESOURCES.index(resource) if resource else BARREN
            if resource:
                self.sites.append(square)
            if self.ground[square] == SEAPORT:
                self.seaports.append(square)
            x, y = square % width, square // width
            east = y * width + (x + 1) % width
            self.beside[square][:] = [
                square - width if y > 0 else NOWHERE,
                east,
                square + width if y < height - 1 else NOWHERE,
                y * width + (x - 1) % width,
            ]
            self.corners[square][:] = [square, east, east + width, square + width]
        self.flood(self.landmass, LAND)
        self.flood(self.waters, SEA)

    cdef void flood(self, short* regions, int ground) noexcept:
        cdef short[MOST_SQUARES] stack
        cdef int first, square, neighbour, direction, depth
        for square in range(self.size):
            regions[square] = NOWHERE
        for first in range(self.size):
            if regions[first] != NOWHERE or not self.ground[first] & ground:
                continue
            regions[first], stack[0], depth = first, first, 1
            while depth:
                depth -= 1
                square = stack[depth]
                for direction in range(4):
                    neighbour = self.beside[square][direction]
                    if neighbour == NOWHERE or regions[neighbour] != NOWHERE:
                        continue
                    if self.ground[neighbour] & ground:
                        regions[neighbour], stack[depth] = first, neighbour
                        depth += 1

    cpdef int locate(self, xy) except -1:
        """The square at [x, y]. Every square that comes from outside passes through here."""
        x, y = xy
        if type(x) is not int or type(y) is not int:
            raise TypeError("a square is two whole numbers")
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise OrderRefused(
                "off-map",
                f"{x},{y} is off the board. "
                f"Give a square from 0,0 to {self.width - 1},{self.height - 1}.",
            )
        return y * self.width + x

    cpdef list xy(self, int square):
        return [square % self.width, square // self.width]

    cpdef str label(self, int square):
        return f"{square % self.width},{square // self.width}"

    @cython.cdivision(True)
    cdef int distance(self, int one, int other) noexcept:
        """Steps between two squares, as an airplane flies."""
        cdef int across = abs(one % self.width - other % self.width)
        return min(across, self.width - across) + abs(one // self.width - other // self.width)
