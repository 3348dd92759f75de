"""Reading canonical notation without making a string, since a judge reads little else."""

cdef enum:
    MAX_WORDS = 7  # A MAR S A PAR - BUR
    SLOTS = 1021   # a prime, and over twice MAX_SITES


# A *word* is up to eight ASCII characters, packed into one number.
cdef int split(str text, uint64_t* words) noexcept:
    """Gives how many words there are, or 0 if the text is nothing like canonical."""
    cdef Py_ssize_t i
    cdef unsigned int letter
    cdef int count = 1
    words[0] = 0
    for i in range(PyUnicode_GET_LENGTH(text)):
        letter = PyUnicode_READ_CHAR(text, i)
        if letter == ord(" ") and count < MAX_WORDS:
            words[count] = 0
            count += 1
        elif ord(" ") < letter < 128 and words[count - 1] >> 56 == 0:
            words[count - 1] = words[count - 1] << 8 | letter
        else:
            return 0
    return count


cdef uint64_t word(str text) noexcept:
    cdef uint64_t words[MAX_WORDS]
    return words[0] if split(text, words) == 1 else 0


cdef uint64_t A_F = word("A/F"), VIA = word("VIA")


@cython.final
cdef class Reader:
    cdef Board board
    cdef uint64_t codes[SLOTS]  # a hash table; 0 marks an empty slot
    cdef int sites[SLOTS]

    def __cinit__(self, Board board not None):
        cdef int site, slot
        self.board = board
        for site in range(board.site_count):
            slot = self.slot(word(board.codes[site]))
            self.codes[slot], self.sites[slot] = word(board.codes[site]), site

    def read(self, int power, list texts not None, interpret):
        """`interpret` gives the orders in any text that is not canonical."""
        cdef list orders = []
        cdef Order order
        for text in texts:
            order = self.read_one(power, text) if type(text) is str else None
            if order is None:
                orders += interpret(power, text)
            else:
                orders.append(order)
        return orders

    cdef Order read_one(self, int power, str text):
        cdef uint64_t words[MAX_WORDS]
        cdef int length = split(text, words)
        if length < 3:
            return None
        cdef int verb = read_verb(words[2])
        cdef Order order = new_order(
            self.board, power, verb, read_kind(words[0]), self.locate(words[1])
        )
        cdef bint whole = False
        if verb in (HOLD, LAND, DISBAND, LETTER_B):
            whole = length == 3
        elif verb in (MOVE, RETREAT) and length > 3:
            order.to = self.locate(words[3])
            order.via = verb == MOVE and length == 5 and words[4] == VIA
            whole = order.to != NOWHERE and length == 4 + order.via
        elif verb in (SUPPORT, CONVOY) and length > 4:
            order.other_kind, order.other = read_kind(words[3]), self.locate(words[4])
            if length == 7 and words[5] == ord("-"):
                order.to = self.locate(words[6])
            whole = order.other_kind != UNSAID and order.other != NOWHERE and (
                order.to != NOWHERE or length == 5 and verb == SUPPORT
            )
        return order if whole and order.kind != UNSAID and order.at != NOWHERE else None

    cdef int slot(self, uint64_t code) noexcept:
        cdef int slot = code % <uint64_t>SLOTS
        while self.codes[slot] and self.codes[slot] != code:
            slot = (slot + 1) % SLOTS
        return slot

    cdef int locate(self, uint64_t code) noexcept:
        cdef int slot = self.slot(code)
        return self.sites[slot] if self.codes[slot] else NOWHERE


cdef int read_kind(uint64_t letters) noexcept:
    if letters == ord("A"):
        return ARMY
    return FLEET if letters == ord("F") else LADEN if letters == A_F else UNSAID


cdef int read_verb(uint64_t sign) noexcept:
    """WAIVE, which is never the third word, stands for no verb."""
    if sign == ord("-"):
        return MOVE
    if sign == ord("S"):
        return SUPPORT
    if sign == ord("H"):
        return HOLD
    if sign == ord("C"):
        return CONVOY
    if sign == ord("R"):
        return RETREAT
    if sign == ord("D"):
        return DISBAND
    return LETTER_B if sign == ord("B") else LAND if sign == ord("L") else WAIVE
