from .campaign cimport Campaign

cdef keep_the_spare(Campaign campaign)
