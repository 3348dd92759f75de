cdef bint vet(Position position, Order order) except -1
cdef list assign(Position position, list orders)
