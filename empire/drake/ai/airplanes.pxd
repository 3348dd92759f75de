from .survey cimport Survey


cdef tuple drop_bomb(Survey survey)
cdef fly(Survey survey)
