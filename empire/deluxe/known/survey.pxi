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
        # The second half is the stack of `trace_landmass`.
        self.labels = <short*>PyMem_Calloc(2 * self.board.size, sizeof(short))
        self.unknown = <int*>PyMem_Calloc(self.board.size, sizeof(int))
        if self.labels == NULL or self.unknown == NULL:
            raise MemoryError
        trace_chart(self, chart.ground)
        sum_the_unknown(self, chart.ground)

    def __dealloc__(self):
        PyMem_Free(self.labels)
        PyMem_Free(self.unknown)

    cpdef int landmass(self, int square) noexcept:
        """A number for the land that is known to be connected to a square; else 0."""
        return self.labels[square] if 0 <= square < self.board.size else 0

    cdef int dullness(self, int square, int radius, int most) noexcept:
        """From 0, in the face of a wide unknown tract, to `most`, with nothing left to find."""
        cdef Board board = self.board
        if most == 0 or not board.holds(square):
            return most
        cdef int stride = board.stride, x = square % stride, y = square // stride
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

    cdef int block(self, int square, int size) noexcept:
        cdef int stride = self.board.stride
        return square // stride // size * stride + square % stride // size


cdef sum_the_unknown(Survey survey, unsigned char* ground):
    cdef Board board = survey.board
    cdef int* sums = survey.unknown
    cdef int x, y, square, row, depth
    cdef int width = board.width, height = board.height, stride = board.stride
    for y in range(height):
        row, square = 0, (y + MARGIN) * stride + MARGIN
        depth = min(INLAND, y, height - 1 - y)
        for x in range(width):
            if ground[square] == UNEXPLORED:
                row += 1 + (FULL_WEIGHT - 1) * min(depth, x, width - 1 - x) // INLAND
            sums[square] = sums[square - stride] + row
            square += 1


cdef trace_chart(Survey survey, unsigned char* ground):
    """Only squares within the margin are looked around, so no index leaves the chart."""
    cdef short* labels = survey.labels
    cdef int[8] offset = survey.board.offset
    cdef int square, direction
    survey.shore, survey.land_frontier, survey.sea_frontier = [], [], []
    for square in range(survey.board.size):
        if ground[square] == WATER:
            for direction in range(8):
                if ground[square + offset[direction]] == UNEXPLORED:
                    survey.sea_frontier.append(square)
                    break
        elif labels[square] == 0 and among(ground[square], DRY):
            trace_landmass(survey, ground, square)


cdef trace_landmass(Survey survey, unsigned char* ground, int start):
    cdef short* labels = survey.labels
    cdef short* stack = labels + survey.board.size
    cdef int[8] offset = survey.board.offset
    cdef int square, near, direction, around, depth = 1
    cdef int label = survey.landmasses + 1
    survey.landmasses = label
    stack[0], labels[start] = start, label
    while depth:
        depth -= 1
        square, around = stack[depth], 0
        for direction in range(8):
            near = square + offset[direction]
            around |= 1 << ground[near]
            if labels[near] == 0 and among(ground[near], DRY):
                stack[depth], labels[near] = near, label
                depth += 1
        if among(WATER, around):
            survey.shore.append(square)
        if among(UNEXPLORED, around):
            survey.land_frontier.append(square)
