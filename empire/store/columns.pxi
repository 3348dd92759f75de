# A page of the log as `Log.columns` gives it, which spares an audit most of its Python objects.
#
# This never finds a fault. It only vouches for a page that is in every way usual, and leaves any
# other to be read row by row.

cdef enum:
    MOST_DIGITS = 18  # which fit a long long


@cython.final
cdef class Column:
    """A text of one value for each row, with a separator between them."""
    cdef str text
    cdef const char* data  # its UTF-8
    cdef Py_ssize_t* starts  # of each value, and of the one that would follow the last
    cdef bint whole          # whether it has just the rows that it should. If not, none is read

    def __cinit__(self, str text not None, char separator, int rows):
        cdef Py_ssize_t size, start = 0
        cdef const char* end
        cdef int row = 0
        self.text, self.data = text, PyUnicode_AsUTF8AndSize(text, &size)
        self.starts = <Py_ssize_t*>PyMem_Malloc((rows + 1) * sizeof(Py_ssize_t))
        if self.starts == NULL:
            raise MemoryError
        self.starts[0] = 0
        while row < rows and start <= size:
            end = <const char*>memchr(self.data + start, separator, size - start)
            start = (size if end == NULL else end - self.data) + 1
            row += 1
            self.starts[row] = start
        self.whole = row == rows and start > size

    def __dealloc__(self):
        PyMem_Free(self.starts)

    cdef inline const char* value(self, int row) noexcept:
        return self.data + self.starts[row]

    cdef inline Py_ssize_t size(self, int row) noexcept:
        return self.starts[row + 1] - self.starts[row] - 1

    cdef inline bint holds(self, int row, const char* text, Py_ssize_t size) noexcept:
        return size == self.size(row) and memcmp(self.value(row), text, size) == 0

    cdef inline bint changes(self, int row) noexcept:
        return row == 0 or not self.holds(row, self.value(row - 1), self.size(row - 1))

    cdef inline str word(self, int row):
        return PyUnicode_DecodeUTF8(self.value(row), self.size(row), NULL)

    cdef long long number(self, int row) noexcept:
        """-1 unless it is all digits."""
        cdef const char* digits = self.value(row)
        cdef long long number = 0
        cdef Py_ssize_t index, size = self.size(row)
        if not 0 < size <= MOST_DIGITS:
            return -1
        for index in range(size):
            if not c"0" <= digits[index] <= c"9":
                return -1
            number = 10 * number + (digits[index] - c"0")
        return number

    cdef inline char* copy(self, int row, char* end) noexcept:
        """Write a value with a newline before it, and give the new end."""
        end[0] = c"\n"
        memcpy(end + 1, self.value(row), self.size(row))
        return end + 1 + self.size(row)


@cython.final
cdef class Page:
    cdef Column seq, turn, seat, kind, data, hash, command
    cdef int rows


cdef Page linked_page(log, long long seq, str previous, int rows):
    """The rows after `seq`, if they are all usual and go on from its hash. Else None."""
    texts = log.columns(seq + 1, seq + rows)
    if texts is None:
        return None
    cdef Page page = Page()
    cdef list columns = [Column(texts[at], each, rows) for at, each in enumerate(COLUMN_SEPARATORS)]
    for column in columns:
        if not (<Column>column).whole:
            return None
    page.seq, page.turn, page.seat, page.kind, page.data, page.hash, page.command = columns
    page.rows = rows
    return page if is_linked(page, seq, previous) else None


@cython.nonecheck(False)  # a page has all its columns
cdef bint is_linked(Page page, long long seq, str hash) except -1:
    """It hashes the same bytes as `link`, straight from the columns."""
    cdef Py_ssize_t size
    cdef const char* letters = PyUnicode_AsUTF8AndSize(hash, &size)
    cdef char* end
    cdef bytes text
    cdef int row
    for row in range(page.rows):
        if page.seq.number(row) != seq + 1 + row:
            return False
        if page.turn.number(row) < 0 or page.command.number(row) < 0:
            return False
        text = PyBytes_FromStringAndSize(
            NULL,
            size + 5 + page.seq.size(row) + page.turn.size(row) + page.seat.size(row)
            + page.kind.size(row) + page.data.size(row),
        )
        end = <char*>memcpy(<char*>text, letters, size) + size
        end = page.turn.copy(row, page.seq.copy(row, end))
        page.data.copy(row, page.kind.copy(row, page.seat.copy(row, end)))
        hash = hash_of(text)
        letters = PyUnicode_AsUTF8AndSize(hash, &size)
        if not page.hash.holds(row, letters, size):
            return False
    return True
