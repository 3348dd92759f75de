cdef bint is_for_a_city(str kind, dict data) except -1
cdef str objection(Side side, Unit unit, str kind, dict data)
cdef str objection_to_building(Side side, Town town, Piece piece)
cpdef list loadable(Side side, Unit ship, list candidates)
cdef list consignment(Side side, Unit ship, str kind, dict data)
cpdef bint needs_orders(Side side, Unit unit) except -1
cpdef check(Side side, str kind, dict data)
