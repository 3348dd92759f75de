from libc.stdint cimport uint32_t

cdef enum:
    NOBODY = -1  # in place of a seat: the rules act by themselves, or a report is for all


cdef class Dice:
    cdef bytes secret       # until the first roll, which many streams never have
    cdef str stream
    cdef bytes key          # from then on: derived for this stream alone
    cdef object counter     # blocks drawn so far
    cdef uint32_t[16] words
    cdef int unused         # words[:unused] have not been handed out

    cdef uint32_t word(self) except? 0
    cpdef int below(self, int bound) except -1


cdef class Packer:
    cdef unsigned char* data
    cdef Py_ssize_t length, room

    cpdef int put(self, int value) except -1


cdef class Unpacker:
    cdef bytes data
    cdef Py_ssize_t offset

    cpdef int take(self, int least, int most) except? -1


cdef class TypedStep:
    """A step as an object of its game's own, for the kinds that make up most of a log."""
    cdef readonly str kind

    cpdef dict fields(self)        # its data, as the general path takes it
    cpdef str logged(self, str by)  # that as canonical JSON, with `by` unless it has its own


cdef class State:
    cdef readonly tuple seats       # names, in playing order; a seat's number is its place here
    cdef readonly int max_turns     # 0 for no limit
    cdef bytes secret

    # Saved and digested, with whatever a game packs.
    cdef readonly int turn
    cdef readonly tuple winners     # seat numbers; None until the game is over
    cdef readonly str reason        # why it is over; "" until then

    # Traces of the fold, neither saved nor digested.
    cdef public list reports        # (seat or NOBODY, fields) as they happen; None to keep none
    cdef public str exposed         # the first reason why fair undo would refuse, or None
    cdef public bint digest_due     # a turn has begun or the game has ended since the last digest

    cpdef play(self, int seat, str kind, dict data)
    cpdef play_typed(self, int seat, TypedStep step)
    cpdef State copy(self)
    cpdef Dice dice(self, str stream)
    cpdef report(self, int seat, dict fields)
    cpdef expose(self, str reason)
    cpdef next_turn(self)
    cpdef finish(self, winners, str reason)

    # What each game supplies.
    cpdef apply(self, int seat, str kind, dict data)
    cpdef bint awaits(self, int seat) except -1
    cpdef bint accepts(self, int seat) except -1
    cpdef bint in_play(self, int seat) except -1
    cpdef due(self)
    cpdef State replica(self)
    cpdef pack(self, Packer packer)
    cpdef unpack(self, Unpacker unpacker)

    # What a game may supply, to spare its commonest steps the dicts and the JSON.
    cdef apply_typed(self, int seat, TypedStep step)
    cdef bint apply_logged(self, int seat, str kind, const char* data, Py_ssize_t size) except -1


cpdef str canonical(data)
cdef str hash_of(bytes text)
cpdef str link(str previous, seq, turn, seat, kind, data)
cpdef fold_event(State state, event)
cdef fold_step(State state, seq, turn, name, kind, text)
