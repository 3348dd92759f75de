from ..side cimport Unit
from .campaign cimport Campaign

cdef enum:
    MARCH = 2  # a step ashore takes as long as two at sea

cdef list steer(Campaign campaign, Unit ship)
