from .._core cimport State


cdef class Listener:
    """Told of all that a Play does, once it is done. The log is one."""

    cpdef begin_command(self)  # what follows is undone together
    cdef hear(self, int turn, str seat, str kind, str data)  # `data` is canonical JSON
    cdef turn_begins(self)     # or the game has ended


cdef class Play:
    cdef readonly object ruleset, setup
    cdef readonly State state
    cdef readonly dict weights  # by seat, for a computer that does not play by its level's own
    cdef Listener listener  # None in a simulation
    cdef dict memos         # by seat, as JSON or None: from the last turn that it ended here
    cdef dict inboxes       # by seat, for those that asked: the reports since it last played
    cdef bint press_is_read  # from the listener, into the inbox PRESS

    cpdef begin_command(self)
    cpdef catch_up(self)
    cdef step(self, int seat, str kind, dict data)
    cdef deliver(self, int seat, str kind, by)
