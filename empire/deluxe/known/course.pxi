# A move as typed values, and its usual form in the log:
#
#     {"by":"expert","steps":["n","ne"],"unit":"I12"}
#
# Nearly all of a log is such rows, so they are written and read here without JSON's help.

cdef enum:
    LONGEST_BY = 16  # letters
    LONGEST_ID = 11
    MOST_DIGITS = 9  # of a unit's number, so that it fits an int
    LONGEST_ROW = 32 + LONGEST_BY + 5 * LONGEST_COURSE + LONGEST_ID

cdef str MOVE = intern("move")
cdef bytes REFEREE_BYTES = REFEREE.encode(), STANDING_BYTES = STANDING.encode()

# Each direction's word, padded with zeros; and by a word's letters, 1 more than its direction.
cdef char[8][2] WORDS
cdef unsigned char[32][32] SPELLINGS
for index, name in enumerate(DIRECTIONS):
    WORDS[index][0], WORDS[index][1] = name.ljust(2, "\0").encode()
    SPELLINGS[WORDS[index][0] & 31][WORDS[index][1] & 31] = one_step(index)

cdef unsigned char[256] PIECE_LETTERS  # 1 more than the index of each letter's piece
for piece in PIECES:
    PIECE_LETTERS[ord(piece.letter)] = piece.index + 1


cdef class Move(TypedStep):
    cpdef dict fields(self):
        return {"unit": self.id, "steps": directions_of(self.course)}

    cpdef str logged(self, str by):
        cdef char[LONGEST_ROW] row
        cdef Py_ssize_t by_size, id_size
        cdef const char* chooser = PyUnicode_AsUTF8AndSize(by, &by_size)
        cdef const char* id = PyUnicode_AsUTF8AndSize(self.id, &id_size)
        cdef Course course = self.course
        cdef char* word
        if letters(chooser, by_size, LONGEST_BY) != by_size or id_size > LONGEST_ID:
            return TypedStep.logged(self, by)
        cdef char* end = append(row, b'{"by":"', 7)
        end = append(append(end, chooser, by_size), b'","steps":["', 12)
        while course:
            word, course = WORDS[first_step(course)], later_steps(course)
            end = append(end, word, 2) - (word[1] == 0)
            if course:
                end = append(end, b'","', 3)
        end = append(append(append(end, b'"],"unit":"', 11), id, id_size), b'"}', 2)
        return PyUnicode_DecodeASCII(row, end - row, NULL)


cdef Move move_of(Unit unit, Course course):
    """The course must be of real directions, and not empty."""
    cdef Move move = Move.__new__(Move)
    move.kind, move.id, move.key, move.course = MOVE, unit.id, unit.key, course
    return move


cdef inline char* append(char* end, const char* text, Py_ssize_t size) noexcept:
    memcpy(end, text, size)
    return end + size


cdef inline int letters(const char* text, Py_ssize_t size, int most) noexcept:
    """How many small letters, up to `most`, a text begins with."""
    cdef int count = 0
    while count < min(size, most) and c"a" <= text[count] <= c"z":
        count += 1
    return count


cdef inline bint skip(const char** at, const char* end, const char* text, int size) noexcept:
    """Pass over a text, if it comes next."""
    if end - at[0] < size or memcmp(at[0], text, size) != 0:
        return False
    at[0] += size
    return True


cdef inline bint spells(const char* text, int size, bytes word) noexcept:
    return size == PyBytes_GET_SIZE(word) and memcmp(text, <char*>word, size) == 0


cdef bint read_move(const char* data, Py_ssize_t size, LoggedMove* move) noexcept:
    """Read any bytes. False unless they are a move in just the usual form, with or without `by`."""
    cdef const char* end = data + size
    cdef int length, step, steps = 0
    move.course = move.number = move.standing = 0
    if skip(&data, end, b'{"by":"', 7):
        length = letters(data, end - data, LONGEST_BY)
        if spells(data, length, REFEREE_BYTES):  # that makes news of its own
            return False
        move.standing = spells(data, length, STANDING_BYTES)
        data += length
        if not skip(&data, end, b'","steps":["', 12):
            return False
    elif not skip(&data, end, b'{"steps":["', 11):
        return False

    while steps == 0 or skip(&data, end, b'","', 3):
        length = letters(data, end - data, 2)
        step = SPELLINGS[data[0] & 31][data[1] & 31 if length == 2 else 0] if length else 0
        if step == 0 or steps == LONGEST_COURSE:
            return False
        move.course |= step << 4 * steps
        data, steps = data + length, steps + 1

    if not skip(&data, end, b'"],"unit":"', 11) or not 4 <= end - data <= MOST_DIGITS + 3:
        return False
    move.piece = PIECE_LETTERS[<unsigned char>data[0]] - 1
    data += 1
    if move.piece < 0 or data[0] == c"0":
        return False
    while data < end - 2:
        if not c"0" <= data[0] <= c"9":
            return False
        move.number = 10 * move.number + (data[0] - c"0")
        data += 1
    return skip(&data, end, b'"}', 2)


cdef Course course_of(list directions) except -1:
    cdef Course course = 0
    for direction in directions[:LONGEST_COURSE]:
        heading = HEADINGS.get(direction, NO_DIRECTION) if type(direction) is str else NO_DIRECTION
        course = joined(course, one_step(heading))
    return course


cdef list directions_of(Course course):
    cdef list directions = []
    while course:
        directions.append(DIRECTIONS[first_step(course)])
        course = later_steps(course)
    return directions
