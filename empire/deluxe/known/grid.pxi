# Things by square, and lists of squares.


cdef class Grid:
    def __cinit__(self, Board board not None):
        self.things = [None]
        self.places = <short*>PyMem_Malloc((2 * board.size + 1) * sizeof(short))
        if self.places == NULL:
            raise MemoryError
        memset(self.places, 0, board.size * sizeof(short))
        self.size, self.squares = board.size, self.places + board.size

    def __dealloc__(self):
        PyMem_Free(self.places)

    cdef int put(self, int square, thing) except -1:
        """A thing that replaces another keeps its place."""
        if not 0 <= square < self.size:
            raise IndexError("no such square")
        if self.places[square]:
            self.things[self.places[square]] = thing
        else:
            self.things.append(thing)
            self.count += 1
            self.places[square], self.squares[self.count] = self.count, square
        return 0

    cdef int take(self, int square) except -1:
        """Empty a square. The last thing to arrive fills the gap."""
        cdef int place = self.place(square), last
        if place:
            self.things[place] = self.things[self.count]
            self.things.pop()
            last = self.squares[self.count]
            self.squares[place], self.places[last] = last, place
            self.places[square] = 0
            self.count -= 1
        return 0

    cdef int sort(self) except -1:
        """Put the things in reading order. That is quick if only a few have changed since."""
        cdef short* squares = self.squares
        cdef int last, place, square
        for last in range(2, self.count + 1):
            place, square = last, squares[last]
            while place > 1 and squares[place - 1] > square:
                squares[place] = squares[place - 1]
                self.places[squares[place]] = place
                place -= 1
            if place < last:
                squares[place], self.places[square] = square, place
                self.things.insert(place, self.things.pop(last))
        return 0


cdef class Squares:
    def __dealloc__(self):
        PyMem_Free(self.items)

    cdef list listed(self):
        return [square for square in self.items[:self.count]]


cdef Squares no_squares(Board board):
    cdef Squares squares = Squares.__new__(Squares)
    squares.items = <short*>PyMem_Malloc(board.size * sizeof(short))
    if squares.items == NULL:
        raise MemoryError
    squares.room = board.size
    return squares
