# The map: its squares, its six terrains, and which pieces can stand on them.

DIRECTIONS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
cdef dict HEADINGS = {name: index for index, name in enumerate(DIRECTIONS)}
TERRAIN = {"~": "sea", ".": "clear", ":": "rough", "=": "river", "&": "forest", "^": "mountain"}
MAX_WIDTH, MAX_HEIGHT = 200, 150

# By Ground. A city stands on clear ground.
SYMBOLS = " " + "".join(TERRAIN) + "."
cdef bytes TO_SYMBOLS = SYMBOLS.encode().ljust(256)


cdef class Board:
    def __cinit__(self, int width, int height):
        if not (0 < width <= MAX_WIDTH and 0 < height <= MAX_HEIGHT):
            raise ValueError(f"no board is {width}x{height}")
        self.width, self.height = width, height
        cdef int row = width + 2 * MARGIN
        self.stride = row
        self.size = row * (height + 2 * MARGIN)
        self.offset = [-row, 1 - row, 1, row + 1, row, row - 1, -1, -row - 1]

    cpdef int square(self, int x, int y) except -1:
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise OrderRefused(
                "off-map",
                f"{x},{y} is off the map. Squares run from 0,0 to "
                f"{self.width - 1},{self.height - 1}.",
            )
        return (y + MARGIN) * self.stride + x + MARGIN

    cpdef int locate(self, xy) except -1:
        x, y = xy
        if type(x) is not int or type(y) is not int:  # C would quietly round a fraction
            raise TypeError("a square is two whole numbers")
        return self.square(x, y)

    cpdef list xy(self, int square):
        return [square % self.stride - MARGIN, square // self.stride - MARGIN]

    cpdef int beside(self, int square, str direction) except? -1:
        return square + self.offset[<int>HEADINGS[direction]]

    cpdef str label(self, int square):
        x, y = self.xy(square)
        return f"{x},{y}"

    cpdef int distance(self, int one, int other) noexcept:
        """Steps between two squares, with nothing in the way."""
        return max(
            abs(one % self.stride - other % self.stride),
            abs(one // self.stride - other // self.stride),
        )

    cdef int spread(self, int one, int other) noexcept:
        """The straight-line distance squared, which tells equally long routes apart."""
        cdef int across = one % self.stride - other % self.stride
        cdef int down = one // self.stride - other // self.stride
        return across * across + down * down

    cdef bint holds(self, int square) noexcept:
        return (
            MARGIN <= square % self.stride < self.width + MARGIN
            and MARGIN <= square // self.stride < self.height + MARGIN
        )


cdef class Chart:
    def __cinit__(self, Board board not None, list rows=None):
        self.board = board
        self.ground = <unsigned char*>PyMem_Malloc(board.size)
        if self.ground == NULL:
            raise MemoryError
        cdef int square, x, y
        cdef str row, symbols = SYMBOLS
        for square in range(board.size):
            self.ground[square] = EDGE
        for y in range(board.height):
            row = rows[y] if rows else " " * board.width
            square = board.square(0, y)
            for x in range(board.width):
                self.ground[square + x] = max(symbols.find(row[x]), 0) if rows else UNEXPLORED

    def __dealloc__(self):
        PyMem_Free(self.ground)

    cdef draw(self, int square, Ground ground):
        if self.at(square) == EDGE or ground == EDGE:
            raise ValueError("the edge of the map is fixed")
        if self.ground[square] != ground:
            self.ground[square], self.survey = ground, None

    cdef bint borders(self, int square, int grounds) noexcept:
        cdef int direction
        if self.at(square) == EDGE:
            return False
        for direction in range(8):
            if among(self.at(square + self.board.offset[direction]), grounds):
                return True
        return False

    cpdef bint on_coast(self, int square) noexcept:
        return self.borders(square, 1 << WATER)

    def terrain(self, int square):
        return TERRAIN.get(SYMBOLS[self.at(square)], "unexplored")

    def rows(self):
        cdef int start
        rows = []
        for y in range(self.board.height):
            start = self.board.square(0, y)
            grounds = <bytes>self.ground[start:start + self.board.width]
            rows.append(grounds.translate(TO_SYMBOLS).decode())
        return rows


cdef int footing(Piece piece) noexcept:
    """The grounds that a piece can stand on. Unexplored ground is presumed to be one of them."""
    if piece.domain == AIR:
        return 1 << UNEXPLORED | 1 << WATER | DRY
    if piece.domain == SEA:
        return 1 << UNEXPLORED | 1 << WATER | 1 << CITY
    return 1 << UNEXPLORED | (DRY & ~(1 << MOUNTAIN) if piece is ARMOR else DRY)


cdef int slow_going(Piece piece) noexcept:
    """The grounds that cost a piece two moves."""
    return SLOW if piece is ARMOR else 0
