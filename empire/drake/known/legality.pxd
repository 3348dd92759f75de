cpdef Action check(Position position, str kind, dict data)
cpdef bint allows(Position position, str kind, dict data) except -1
cpdef list take_step(Position position, str kind, dict data)
