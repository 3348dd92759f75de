# Distances alone, for a search that covers most of the map, as an aircraft's does.
#
# A set of squares is a row of words with a bit for each, so a level spreads 64 squares at a time.
# The distances are kept across such sets too, one for each binary digit. They are counted in
# Gray code, in which each level changes a single digit.

cdef enum:
    DIGITS = 15  # enough for FAR

cdef uint64_t[256][2] BITS_OF  # each byte's eight bits, as eight shorts
cdef short bit
for index in range(256 * 8):
    bit = index // 8 >> index % 8 & 1
    memcpy(<short*>BITS_OF + <int>index, &bit, sizeof(short))


@cython.final
cdef class Flood:
    cdef Py_ssize_t words, pitch  # of one set; and with the zeros that keep it from the next
    cdef int stride, level
    cdef uint64_t* memory
    cdef uint64_t* passable
    cdef uint64_t* reached
    cdef uint64_t* widened
    cdef uint64_t* digits

    def __cinit__(self, Paths paths not None):
        cdef Py_ssize_t square, size = paths.board.size, gap = paths.board.stride // 64 + 1
        self.stride, self.words = paths.board.stride, (size + 63) // 64
        self.pitch = self.words + gap
        self.memory = <uint64_t*>PyMem_Calloc(gap + (3 + DIGITS) * self.pitch, sizeof(uint64_t))
        if self.memory == NULL:
            raise MemoryError
        self.passable = self.memory + gap
        self.reached = self.passable + self.pitch
        self.widened = self.reached + self.pitch
        self.digits = self.widened + self.pitch
        for square in range(0, size - 7, 8):  # any squares left over are in the margin
            self.passable[square >> 6] |= byte_of(paths.ahead + square) << (square & 63)

    def __dealloc__(self):
        PyMem_Free(self.memory)

    cdef void add(self, int square) noexcept:
        self.reached[square >> 6] |= <uint64_t>1 << (square & 63)

    cdef bint is_near(self, int square) noexcept:
        """Whether it has come to a square on the map, or to any beside it."""
        cdef int across, down, near
        for down in range(-1, 2):
            for across in range(-1, 2):
                near = square + down * self.stride + across
                if self.reached[near >> 6] >> (near & 63) & 1:
                    return True
        return False

    cdef bint rise(self) noexcept:
        """Spread by one level. False if that reached nothing new."""
        cdef uint64_t* passable = self.passable
        cdef uint64_t* reached = self.reached
        cdef uint64_t* wide = self.widened
        cdef uint64_t* digit = self.digits
        cdef uint64_t near, fresh = 0
        cdef Py_ssize_t word, words = self.words, row = self.stride >> 6
        cdef int shift = self.stride & 63, level = self.level + 1
        self.level = level
        while level & 1 == 0:
            level, digit = level >> 1, digit + self.pitch
        for word in range(words):
            near = reached[word]
            digit[word] ^= ~near
            wide[word] = near | near << 1 | reached[word - 1] >> 63 | near >> 1 | (
                reached[word + 1] << 63
            )
        for word in range(words):  # each shift is in two parts, since C has none by 64
            near = passable[word] & ~reached[word] & (
                wide[word]
                | wide[word - row] << shift | wide[word - row - 1] >> 1 >> 63 - shift
                | wide[word + row] >> shift | wide[word + row + 1] << 1 << 63 - shift
            )
            reached[word] |= near
            fresh |= near
        return fresh != 0

    cdef void write(self, short* distances, Py_ssize_t size) noexcept:
        """Give each square that was reached its distance. The others must be FAR or more."""
        cdef uint64_t[DIGITS] binary
        cdef uint64_t digit, unreached, low, high
        cdef uint64_t* bits
        cdef Py_ssize_t word, square, place, used = 0
        while self.level >> used:
            used += 1
        for word in range(self.words):
            if self.reached[word] == 0:
                continue
            digit, unreached = 0, ~self.reached[word]
            for place in range(used):
                digit ^= self.digits[(used - 1 - place) * self.pitch + word]
                binary[place] = digit
            for square in range(64 * word, min(64 * word + 64, size - 7), 8):
                low = high = 0  # each holds four distances, and no sum carries between them
                for place in range(used):
                    bits = BITS_OF[binary[place] & 255]
                    low, high = 2 * low + bits[0], 2 * high + bits[1]
                    binary[place] >>= 8
                bits, unreached = BITS_OF[unreached & 255], unreached >> 8
                low, high = low | bits[0] * FAR, high | bits[1] * FAR
                memcpy(distances + square, &low, sizeof(low))
                memcpy(distances + square + 4, &high, sizeof(high))


cdef inline uint64_t byte_of(unsigned char* flags) noexcept:
    """Eight flags, each 0 or 1, as the bits of a byte. The product moves each to its place."""
    cdef uint64_t low = flags[0] | flags[1] << 8 | flags[2] << 16 | flags[3] << 24
    cdef uint64_t high = flags[4] | flags[5] << 8 | flags[6] << 16 | flags[7] << 24
    return (low | high << 32) * 0x0102040810204080ULL >> 56
