# The map: its squares, its six terrains, and which pieces can stand on them.

DIRECTIONS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
cdef dict HEADINGS = {name: index for index, name in enumerate(DIRECTIONS)}
TERRAIN = {"~": "sea", ".": "clear", ":": "rough", "=": "river", "&": "forest", "^": "mountain"}
MAX_WIDTH, MAX_HEIGHT = 200, 150  # or the other way up

# By Ground. A city stands on clear ground.
SYMBOLS = " " + "".join(TERRAIN) + "."
cdef bytes TO_SYMBOLS = SYMBOLS.encode().ljust(256)
cdef bytes FROM_SYMBOLS = bytes([max(SYMBOLS.find(chr(code)), UNEXPLORED) for code in range(128)])


cdef class Board:
    def __cinit__(self, int width, int height):
        if not (0 < min(width, height) <= MAX_HEIGHT and max(width, height) <= MAX_WIDTH):
            raise ValueError(f"no board is {width}x{height}")
        self.width, self.height = width, height
        cdef int row = width + 2 * MARGIN
        self.stride = row
        self.size = row * (height + 2 * MARGIN)
        self.offset = [-row, 1 - row, 1, row + 1, row, row - 1, -1, -row - 1]
        self.columns = <unsigned char*>PyMem_Malloc(2 * self.size)
        if self.columns == NULL:
            raise MemoryError
        self.rows = self.columns + self.size
        cdef int x, y, fan, direction
        for y in range(height + 2 * MARGIN):
            for x in range(row):
                self.columns[y * row + x], self.rows[y * row + x] = x, y
        for fan in range(256):
            for direction in range(8):
                if fan >> direction & 1:
                    self.fans.offsets[fan][self.fans.sizes[fan]] = self.offset[direction]
                    self.fans.sizes[fan] += 1

    def __dealloc__(self):
        PyMem_Free(self.columns)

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
        return [self.column(square) - MARGIN, self.row(square) - MARGIN]

    cpdef int beside(self, int square, str direction) except? -1:
        return square + self.offset[<int>HEADINGS[direction]]

    cpdef str label(self, int square):
        x, y = self.xy(square)
        return f"{x},{y}"

    cpdef int distance(self, int one, int other) noexcept:
        """Steps between two squares, with nothing in the way."""
        return max(abs(self.column(one) - self.column(other)), abs(self.row(one) - self.row(other)))

    cdef int spread(self, int one, int other) noexcept:
        """The straight-line distance squared, which tells equally long routes apart."""
        cdef int across = self.column(one) - self.column(other)
        cdef int down = self.row(one) - self.row(other)
        return across * across + down * down


cdef class Chart:
    def __cinit__(self, Board board not None, list rows=None):
        self.board = board
        self.ground = <unsigned char*>PyMem_Calloc(2, board.size)
        if self.ground == NULL:
            raise MemoryError
        self.kinds = self.ground + board.size
        cdef int start, x, y, ground
        cdef str row
        memset(self.ground, EDGE, board.size)
        for y in range(board.height):
            start = board.square(0, y)
            memset(self.ground + start, UNEXPLORED, board.width)
            memset(self.kinds + start, 1 << UNEXPLORED, board.width)
            if rows:
                row = rows[y]
                for x in range(board.width):
                    ground = ground_of(row[x])
                    self.ground[start + x], self.kinds[start + x] = ground, 1 << ground

    def __dealloc__(self):
        PyMem_Free(self.ground)

    cdef draw(self, int square, Ground ground):
        if self.at(square) == EDGE or ground == EDGE:
            raise ValueError("the edge of the map is fixed")
        if self.ground[square] != ground:
            self.ground[square], self.kinds[square], self.survey = ground, 1 << ground, None

    cdef trace(self, Chart original, int start, int length):
        """Copy a run of squares from another chart of the same board."""
        if original.board is not self.board or not 0 <= start <= start + length <= self.board.size:
            raise ValueError("the run is not on this chart")
        memcpy(self.ground + start, original.ground + start, length)
        memcpy(self.kinds + start, original.kinds + start, length)
        self.survey = None

    cdef bint borders(self, int square, int grounds) noexcept:
        if self.at(square) == EDGE:
            return False
        return kinds_around(self.kinds + square, self.board.stride) & grounds != 0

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


cdef inline int kinds_around(unsigned char* kind, Py_ssize_t stride) noexcept:
    """The set of grounds beside a square, which must be on the map."""
    cdef unsigned char* above = kind - stride
    cdef unsigned char* below = kind + stride
    return above[-1] | above[0] | above[1] | kind[-1] | kind[1] | below[-1] | below[0] | below[1]


cdef inline int ground_of(Py_UCS4 symbol) except -1:
    return <char>FROM_SYMBOLS[<int>symbol] if symbol < 128 else UNEXPLORED


cdef void flag_grounds(Chart chart, int grounds, unsigned char* flags) noexcept:
    """Set a flag for each square to 1 if it is of these grounds, and to 0 if not."""
    cdef unsigned char* kinds = chart.kinds
    cdef unsigned char wanted = grounds & 255
    cdef Py_ssize_t square
    for square in range(chart.board.size):
        flags[square] = kinds[square] & wanted != 0


cdef inline int take_fan(unsigned char* flag, Py_ssize_t stride) noexcept:
    """The set of directions to the flagged neighbours of a square on the map, now unflagged.

    This and `list_fan` are the inner loop of every search, where no branch could be predicted.
    """
    cdef unsigned char* above = flag - stride
    cdef unsigned char* below = flag + stride
    cdef Py_ssize_t fan = above[-1]
    fan = 2 * (2 * (2 * fan + flag[-1]) + below[-1]) + below[0]
    fan = 2 * (2 * (2 * (2 * fan + below[1]) + flag[1]) + above[1]) + above[0]
    memset(above - 1, 0, 3)
    memset(flag - 1, 0, 3)
    memset(below - 1, 0, 3)
    return fan


cdef inline int* list_fan(Fans* fans, Py_ssize_t fan, int entry, int* end) noexcept:
    """List `entry` plus each offset of a fan, and give the new end. It always writes eight."""
    cdef int[8] entries
    cdef int index
    for index in range(8):
        entries[index] = entry + fans.offsets[fan][index]
    memcpy(end, entries, sizeof(entries))
    return end + fans.sizes[fan]
