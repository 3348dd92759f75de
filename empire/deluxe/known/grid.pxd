@cython.final
cdef class Grid:
    """A map from squares to things that needs no hashing, and is quick to make and to drop.

    Things are at places 1 to `count`, in order of arrival until they are taken or sorted.
    """
    cdef int size, count
    cdef short* places   # by square: where its thing is, or 0
    cdef short* squares  # by place
    cdef list things     # by place, with None at 0

    cdef int put(self, int square, thing) except -1
    cdef int take(self, int square) except -1
    cdef int sort(self) except -1

    cdef inline int place(self, int square) noexcept:
        return self.places[square] if 0 <= square < self.size else 0

    cdef inline bint has(self, int square) noexcept:
        return self.place(square) != 0

    cdef inline object at(self, int square):
        return <object>PyList_GET_ITEM(self.things, self.place(square))


@cython.final
cdef class Squares:
    """A list of different squares. `for square in squares.items[:squares.count]` is a C loop."""
    cdef int count, room
    cdef short* items

    cdef list listed(self)

    cdef inline void add(self, int square) noexcept:
        if self.count < self.room:
            self.items[self.count] = square
            self.count += 1


cdef Squares no_squares(Board board)
