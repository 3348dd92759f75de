from .battle cimport Battle


cdef void deploy(Battle battle) noexcept
