"""A level's numbers, where compiled code can read them. `temper.py` has the levels."""


@cython.final
cdef class Temper:
    def __cinit__(
        self, weights, tuple programme not None, int whim=1, int dawdling=0, bint wary=True,
        bint prospects=True, bint masterly=False,
    ):
        """The weights must be within their ranges."""
        self.weights, self.programme, self.whim, self.dawdling = weights, programme, whim, dawdling
        self.wary, self.prospects, self.masterly = wary, prospects, masterly
