from .survey cimport Survey


cdef command_armies(Survey survey)
