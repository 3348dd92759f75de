# Reading the chart: its landmasses, their shores, and the frontier of the known.

cdef enum:
    INLAND = 8         # nearer the edge of the world than this, land is less and less likely
    FULL_WEIGHT = 16   # of an unexplored square that is well away from the edge
    PROMISING = 60     # the percentage of unexplored surroundings that is as good as any


cpdef Survey survey_of(Side side):
    if side.chart.survey is None:
        side.chart.survey = Survey(side.chart)
    return side.chart.survey


cdef class Survey:
    def __cinit__(self, Chart chart not None):
        self.board = chart.board
        self.labels = <short*>PyMem_Calloc(self.board.size, sizeof(short))
        self.unknown = <int*>PyMem_Calloc(self.board.size, sizeof(int))
        cdef int* stack = <int*>PyMem_Malloc(self.board.size * (sizeof(int) + 2))
        try:
            if self.labels == NULL or self.unknown == NULL or stack == NULL:
                raise MemoryError
            trace_chart(self, chart, stack)
        finally:
            PyMem_Free(stack)
        sum_the_unknown(self, chart.ground)

    def __dealloc__(self):
        PyMem_Free(self.labels)
        PyMem_Free(self.unknown)

    cpdef int landmass(self, int square) noexcept:
        """A number for the land that is known to be connected to a square; else 0."""
        return self.labels[square] if 0 <= square < self.board.size else 0

    @cython.cdivision(True)  # nothing here is negative
    cdef int dullness(self, int square, int radius, int most) noexcept:
        """From 0, in the face of a wide unknown tract, to `most`, with nothing left to find."""
        cdef Board board = self.board
        if most == 0 or not board.holds(square):
            return most
        cdef int stride = board.stride, x = board.columns[square], y = board.rows[square]
        cdef int left = max(x - radius, MARGIN) - 1, top = max(y - radius, MARGIN) - 1
        cdef int right = min(x + radius, board.width + MARGIN - 1)
        cdef int bottom = min(y + radius, board.height + MARGIN - 1)
        cdef int* sums = self.unknown
        cdef int weight = (
            sums[bottom * stride + right] - sums[top * stride + right]
            - sums[bottom * stride + left] + sums[top * stride + left]
        )
        cdef int percent = 100 * weight // (FULL_WEIGHT * (2 * radius + 1) * (2 * radius + 1))
        return most * (PROMISING - min(PROMISING, percent)) // PROMISING

    @cython.cdivision(True)
    cdef int block(self, int square, int size) noexcept:
        cdef Board board = self.board
        if not board.holds(square):
            return NOWHERE
        return board.rows[square] // size * board.stride + board.columns[square] // size


cdef inline int weight_at(int depth) noexcept:
    """Of an unexplored square that is so far from the edge."""
    return 1 + (FULL_WEIGHT - 1) * min(depth, INLAND) // INLAND


cdef sum_the_unknown(Survey survey, unsigned char* ground):
    cdef int* sums = survey.unknown
    cdef Py_ssize_t x, y, start
    cdef int width = survey.board.width, height = survey.board.height, stride = survey.board.stride
    cdef int row
    cdef unsigned char most
    cdef unsigned char[256] across, weights  # by column
    for x in range(width):
        across[x] = weight_at(min(x, width - 1 - x))
    for y in range(height):
        row, start, most = 0, (y + MARGIN) * stride + MARGIN, weight_at(min(y, height - 1 - y))
        for x in range(width):
            weights[x] = min(across[x], most) * (ground[start + x] == UNEXPLORED)
        for x in range(width):
            row += weights[x]
            sums[start + x] = sums[start + x - stride] + row


cdef trace_chart(Survey survey, Chart chart, int* stack):
    """`stack` has an int for each square, and after those two bytes for each, all to work in."""
    cdef Py_ssize_t square, size = chart.board.size, stride = chart.board.stride
    cdef unsigned char* kinds = chart.kinds
    cdef unsigned char* unlabelled = <unsigned char*>(stack + size)
    cdef unsigned char* around = unlabelled + size
    cdef Py_ssize_t first = stride + 1, end = size - first  # so that all neighbours are squares
    survey.shore = no_squares(chart.board)
    survey.land_frontier, survey.sea_frontier = no_squares(chart.board), no_squares(chart.board)
    for square in range(first, end):
        around[square] = kinds_around(kinds + square, stride)
    flag_grounds(chart, DRY, unlabelled)
    square = next_flag(unlabelled, first, end)
    while square < end:
        trace_landmass(survey, square, unlabelled, around, stack)
        square = next_flag(unlabelled, square, end)
    for square in range(first, end):
        around[square] = (kinds[square] == 1 << WATER) & among(UNEXPLORED, around[square])
    square = next_flag(around, first, end)
    while square < end:
        survey.sea_frontier.add(square)
        square = next_flag(around, square + 1, end)


cdef inline int next_flag(unsigned char* flags, int start, int end) noexcept:
    cdef unsigned char* found = <unsigned char*>memchr(flags + start, 1, end - start)
    return end if found == NULL else found - flags


cdef trace_landmass(
    Survey survey, int start, unsigned char* unlabelled, unsigned char* around, int* stack
):
    cdef Board board = survey.board
    cdef int* top = stack + 1
    cdef int square
    survey.landmasses += 1
    stack[0], unlabelled[start] = start, 0
    while top > stack:
        square = top[-1]
        survey.labels[square] = survey.landmasses
        top = list_fan(&board.fans, take_fan(unlabelled + square, board.stride), square, top - 1)
        if among(WATER, around[square]):
            survey.shore.add(square)
        if among(UNEXPLORED, around[square]):
            survey.land_frontier.add(square)
