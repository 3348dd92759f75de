from .position cimport Position


cdef void find_shores(Position position, int start, int without, bint* shores) noexcept
cdef bint could_sail(Position position, int start, int goal, int without) noexcept
cdef bint could_carry(Position position, int sea, int start, int goal) noexcept
