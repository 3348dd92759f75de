from .war cimport War

cdef place_position(War war, dict position)
