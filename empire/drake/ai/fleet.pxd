from ..pieces cimport Unit
from .people cimport Workforce
from .survey cimport Survey


cdef bint is_outward_bound(Survey survey, Unit army) except -1
cdef int embarkation(Survey survey, int start) except? -1
cdef tuple tranship(Survey survey)
cdef sail(Survey survey, Workforce workforce)
