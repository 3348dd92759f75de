# Land and cities for the squares that a seat has not explored.

cdef enum:
    HEIGHTS = 256        # altitudes are below this
    SWELL = 14           # squares across a continent's rise, and across a bay or a wood
    RIPPLE = 4
    PULL = 110           # how much known land raises the squares beside it, and sea sinks them
    PULL_KEPT = 80       # percent of that which reaches each further square
    SHELF = 6            # squares over which the ground falls to a ring of sea
    CRAGS = 85           # the most by which one square stands out from its hill
    USUAL_LAND = 33      # percent of a generated world
    USUAL_WEIGHT = 400   # in a scenario, the explored squares that count for as much as that
    SMALLEST_RINGED = 20
    MOUNTAINS = 7        # percent of the land
    HIGH_GROUND = 18     # the same, with the rough
    NEW_WOODS = 8        # percent of the squares that have no forest beside them, and of the others
    BESIDE_WOODS = 28
    LAND_A_RIVER = 130
    RIVER_LENGTH = 7
    CITY_SPACING = 3


@cython.final
cdef class Land:
    """A chart with its blanks filled in. Known coasts go on, and all sea is joined if it can be."""
    cdef Board board
    cdef Chart known, chart
    cdef Dice dice
    cdef list squares, blanks, cities
    cdef int* altitude  # by square
    cdef int* pull      # by square: how much higher it seems to the sea, for what is known near
    cdef int* marks     # by square: scratch

    def __cinit__(self, Board board not None, list rows not None, list cities not None, int room,
                  Dice dice not None):
        """`cities` are those that are known. `room` is the least new land that is wanted."""
        cdef int square
        self.board, self.dice, self.cities = board, dice, list(cities)
        self.known, self.chart = Chart(board, rows), Chart(board, rows)
        self.altitude = <int*>PyMem_Calloc(3 * board.size, sizeof(int))
        if self.altitude == NULL:
            raise MemoryError
        self.pull, self.marks = self.altitude + board.size, self.altitude + 2 * board.size
        self.squares = [square for square in range(board.size) if self.known.at(square) != EDGE]
        self.blanks = [square for square in self.squares if self.known.at(square) == UNEXPLORED]
        rim = self.ring_of_sea()
        self.spread_pull()
        self.add_noise(SWELL, HEIGHTS // 2)
        self.add_noise(RIPPLE, HEIGHTS // 5)
        self.flood(rim, room)
        self.join_seas()
        self.cover()

    def __dealloc__(self):
        PyMem_Free(self.altitude)

    def rows(self):
        return self.chart.rows()

    cdef int depth(self, int square) noexcept:
        """How far a square is from the outermost ones."""
        cdef int x = self.board.column(square) - MARGIN, y = self.board.row(square) - MARGIN
        return min(x, y, self.board.width - 1 - x, self.board.height - 1 - y)

    cdef list ring_of_sea(self):
        """The outermost squares, unless what is known shows a scenario that has land there."""
        cdef int square
        cdef list rim = [square for square in self.squares if self.depth(square) == 0]
        if min(self.board.width, self.board.height) < SMALLEST_RINGED:
            return []
        return [] if any([among(self.known.at(square), DRY) for square in rim]) else rim

    cdef spread_pull(self):
        """Outward from the known, each square takes after the neighbours that came before it."""
        cdef int square, near, direction, total, count
        cdef list queue = [square for square in self.squares if self.known.at(square) != UNEXPLORED]
        for square in queue:
            self.pull[square] = -PULL if self.known.at(square) == WATER else PULL
            self.marks[square] = 1
        for square in queue:
            total = count = 0
            for direction in range(8):
                near = square + self.board.offset[direction]
                if self.marks[near] == 0 and self.known.at(near) != EDGE:
                    self.marks[near] = self.marks[square] + 1
                    queue.append(near)
                elif 0 < self.marks[near] < self.marks[square]:
                    total, count = total + self.pull[near], count + 1
            if count:
                self.pull[square] = (total * PULL_KEPT + 50 * count) // (100 * count)

    cdef add_noise(self, int cell, int height):
        """Random heights at the corners of a lattice, and even slopes between them."""
        cdef int stride = self.board.stride, across = stride // cell + 2, square, x, y, at
        cdef int count = across * (self.board.size // stride // cell + 2)
        cdef list corners = [self.dice.below(height) for _ in range(count)]
        for square in self.blanks:
            at = square // stride // cell * across + square % stride // cell
            x, y = square % stride % cell, square // stride % cell
            self.altitude[square] += (
                (<int>corners[at] * (cell - x) + <int>corners[at + 1] * x) * (cell - y)
                + (<int>corners[at + across] * (cell - x) + <int>corners[at + across + 1] * x) * y
            ) // (cell * cell)

    cdef int land_to_come(self, int known_sea, bint generated) except -1:
        """Explorers favour land, so a generated world is judged more by habit than by sight."""
        cdef int squares = len(self.squares), blanks = len(self.blanks)
        cdef int known_land = squares - blanks - known_sea
        cdef int habit = squares if generated else USUAL_WEIGHT
        cdef int share = (100 * known_land + USUAL_LAND * habit) // (squares - blanks + habit)
        return max(squares * share // 100 - known_land, blanks * share // 300)

    cdef flood(self, list rim, int room):
        """Let the sea in from the rim and from known sea, lowest first, so there are no lakes."""
        cdef int square, near, direction, level = 0, height
        cdef list shore = [[] for _ in range(HEIGHTS)]
        cdef list sea = [square for square in self.squares if self.known.at(square) == WATER]
        cdef int left = len(self.blanks) - max(self.land_to_come(len(sea), bool(rim)), room)
        for square in self.blanks if rim else ():
            self.pull[square] -= PULL * max(0, SHELF - self.depth(square)) // SHELF
        for square in self.squares:
            self.marks[square] = self.known.at(square) != UNEXPLORED
        for square in rim:
            if not self.marks[square]:
                self.marks[square] = True
                sea.append(square)
        shore[0] = sea
        while level < HEIGHTS and (left > 0 or level == 0):
            if not shore[level]:
                level += 1
                continue
            square = (<list>shore[level]).pop()
            left -= self.chart.at(square) == UNEXPLORED
            self.chart.draw(square, WATER)
            for direction in range(0, 8, 2):  # not corners: a bay joined by one looks like a lake
                near = square + self.board.offset[direction]
                if self.chart.at(near) == UNEXPLORED and not self.marks[near]:
                    height = self.altitude[near] + self.pull[near] + HEIGHTS // 8
                    height = max(1, min(HEIGHTS - 1, height))
                    (<list>shore[height]).append(near)
                    self.marks[near], level = True, min(level, height)

    cdef join_seas(self):
        """Cut the shortest straits from one sea to the others, through land that is not known."""
        cdef int square, near, direction
        cdef int* came_from = self.marks
        cdef list beyond, queue = []
        for square in self.squares:
            came_from[square] = NOWHERE
            if not queue and self.chart.at(square) == WATER:
                came_from[square] = square
                queue.append(square)
        while queue:
            beyond = []
            for square in queue:
                for direction in range(8):
                    near = square + self.board.offset[direction]
                    if self.chart.at(near) == UNEXPLORED and came_from[near] == NOWHERE:
                        came_from[near] = square
                        beyond.append(near)
                    elif self.chart.at(near) == WATER and came_from[near] == NOWHERE:
                        came_from[near] = square
                        queue.append(near)
                        self.cut_strait(square)
            queue = beyond

    cdef cut_strait(self, int square):
        while self.chart.at(square) == UNEXPLORED:
            self.chart.draw(square, WATER)
            square = self.marks[square]

    cdef cover(self):
        """The highest land is mountain, then rough. Woods stand in patches, and rivers run down."""
        cdef int square, rank, wooded
        cdef list land = [square for square in self.blanks if self.chart.at(square) == UNEXPLORED]
        cdef list heights = [self.altitude[square] + self.dice.below(CRAGS) for square in land]
        cdef list ranked = sorted(heights)
        if not land:
            return
        cdef int mountain = ranked[len(land) * (100 - MOUNTAINS) // 100]
        cdef int rough = ranked[len(land) * (100 - HIGH_GROUND) // 100]
        for rank, square in enumerate(land):
            if heights[rank] > rough:
                self.chart.draw(square, MOUNTAIN if heights[rank] > mountain else ROUGH)
            else:
                wooded = BESIDE_WOODS if self.chart.borders(square, 1 << FOREST) else NEW_WOODS
                self.chart.draw(square, FOREST if self.dice.below(100) < wooded else CLEAR)
        for _ in range(len(land) // LAND_A_RIVER):
            self.run_river(land[self.dice.below(len(land))])

    cdef run_river(self, int square):
        cdef int direction, near, lowest
        for _ in range(RIVER_LENGTH):
            self.chart.draw(square, RIVER)
            lowest = square
            for direction in range(0, 8, 2):
                near = square + self.board.offset[direction]
                if self.known.at(near) == UNEXPLORED:
                    lowest = near if self.altitude[near] < self.altitude[lowest] else lowest
            if lowest == square or self.chart.at(lowest) == WATER:
                return
            square = lowest

    def found_cities(self, int count):
        """Up to so many more, on unexplored land. A landmass with a city gets a port first."""
        cdef Survey survey = Survey(self.chart)
        cdef int square, index, landmass, known = len(self.cities)
        cdef list sites = [square for square in self.blanks if self.chart.at(square) != WATER]
        for index in range(1, len(sites)):
            square = self.dice.below(index + 1)
            sites[index], sites[square] = sites[square], sites[index]
        for square in self.squares:
            self.marks[square] = False
        for square in self.cities:
            self.keep_off(square)
        ports = {survey.landmass(square) for square in self.cities if self.chart.on_coast(square)}
        portless = {survey.landmass(square) for square in self.cities} - ports
        for choice in ("first port", "well placed", "any"):
            for square in sites:
                if len(self.cities) - known >= count:
                    break
                landmass = survey.landmass(square)
                if choice == "first port":
                    fits = landmass in portless and self.chart.on_coast(square)
                elif choice == "well placed":
                    fits = not self.marks[square] and self.chart.at(square) != MOUNTAIN and (
                        landmass in ports or self.chart.on_coast(square) or not survey.shore.count
                    )
                else:
                    fits = self.chart.at(square) != CITY
                if fits:
                    self.chart.draw(square, CITY)
                    self.cities.append(square)
                    self.keep_off(square)
                    portless.discard(landmass)
                    ports.add(landmass)
        return self.cities[known:]

    cdef keep_off(self, int city):
        cdef int across, down, square
        for down in range(1 - CITY_SPACING, CITY_SPACING):
            for across in range(1 - CITY_SPACING, CITY_SPACING):
                square = city + down * self.board.stride + across
                if self.chart.at(square) != EDGE:
                    self.marks[square] = True
