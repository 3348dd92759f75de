from .survey cimport Survey


cdef plan(Survey survey)
cdef bint is_supplied(Survey survey) except -1
cdef bint is_crowded(Survey survey) noexcept
cdef int best_product(Survey survey) noexcept
cdef tuple produce(Survey survey, bint last_chance)
cdef tuple build(Survey survey)
