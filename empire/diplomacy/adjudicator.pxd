from .position cimport Position


cpdef list adjudicate(Position position, list orders)
cpdef bint has_choice(Position position, int power) except -1
cdef int score(Position position, int power) noexcept
cdef list leaders(Position position, powers)
cdef list victors(Position position)
