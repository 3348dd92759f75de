@cython.final
cdef class Intelligence:
    """What is inferred about the enemy, from the seat's knowledge and the last memo."""
    cdef Side side
    cdef Doctrine doctrine
    cdef Weights* weights      # the doctrine's
    cdef dict fleets           # by square: the turn on which an enemy ship was seen there
    cdef int record, since     # the most cities ever held, and the turn on which they were
    cdef bint stalled          # so long without progress that caution has failed
    cdef unsigned char* peril  # by square: how badly a transport that stops there may fare
    cdef Grid charted          # the contacts that it counts
    cdef int across            # sectors in a row, with one to spare on each side
    cdef int* strongholds      # by sector: enemy cities in it and beside it

    cdef chart_perils(self)
    cdef chart_peril(self, Contact contact)
    cdef look_round(self, int square, int radius)
    cdef inline int danger(self, int square) noexcept
    cdef int hostility(self, int square) noexcept
