"""What every game shares: the dice, the base state, the digest and the fold."""

from hashlib import blake2b, sha256

from orjson import OPT_SORT_KEYS, dumps, loads

from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.string cimport memcpy

from .errors import MALFORMED, DamagedGame, OrderRefused

# Kinds of event that the service writes and the rules never see.
BOOKKEEPING = frozenset({"start", "digest", "memo", "say", "undo", "redo", "host"})

cdef enum:
    LONGEST_NUMBER = 5  # bytes
    USUAL_ROW = 512     # bytes, at most, as it is hashed

LAST_TURN = 1_000_000
EVERYONE = NOBODY  # as the addressee of a report
REFEREE = "referee"  # the `by` of the step that ends a turn whose deadline has passed


cdef class Dice:
    """One named stream of random numbers: keyed BLAKE2b over a counter."""

    def __cinit__(self, bytes secret not None, str stream not None):
        self.secret, self.stream, self.counter = secret, stream, 0

    cdef uint32_t word(self) except? 0:
        cdef bytes block
        cdef const unsigned char* byte
        cdef int i
        if self.unused == 0:
            if self.key is None:
                self.key = blake2b(self.stream.encode(), key=self.secret, digest_size=32).digest()
                self.secret = None
            block = blake2b(self.counter.to_bytes(8, "little"), key=self.key).digest()
            byte = block
            for i in range(16):
                self.words[15 - i] = (
                    byte[0] | byte[1] << 8 | byte[2] << 16 | <uint32_t>byte[3] << 24
                )
                byte += 4
            self.counter += 1
            self.unused = 16
        self.unused -= 1
        return self.words[self.unused]

    cpdef int below(self, int bound) except -1:
        """A whole number from 0 to `bound` - 1, each equally likely."""
        if bound < 1:
            raise ValueError("a die needs at least one face")
        cdef uint32_t faces = bound, top = 0xFFFFFFFFU
        cdef uint32_t word = self.word()
        while word >= top - top % faces:  # the last, partial run of faces would be unfair
            word = self.word()
        return word % faces


cdef class Packer:
    """Writes numbers from -1 up as bytes that are the same on every platform."""

    def __dealloc__(self):
        PyMem_Free(self.data)

    cpdef int put(self, int value) except -1:
        if value < -1:
            raise ValueError(f"cannot pack {value}")
        cdef uint32_t rest = <uint32_t>value + 1
        cdef void* larger
        if self.length + LONGEST_NUMBER > self.room:
            larger = PyMem_Realloc(self.data, 2 * self.room + 1024)
            if larger == NULL:
                raise MemoryError
            self.data, self.room = <unsigned char*>larger, 2 * self.room + 1024
        while rest >= 128:
            self.data[self.length] = rest & 127 | 128
            self.length += 1
            rest >>= 7
        self.data[self.length] = rest
        self.length += 1
        return 0


cdef class Unpacker:
    """Reads what a Packer wrote. Every read states its range, as the bytes come from a file."""

    def __cinit__(self, bytes data not None):
        self.data = data

    cpdef int take(self, int least, int most) except? -1:
        cdef long long value = 0, byte
        cdef int shift
        for shift in range(0, 35, 7):
            if self.offset >= len(self.data):
                break
            byte = <unsigned char>self.data[self.offset]
            self.offset += 1
            value |= (byte & 127) << shift
            if byte < 128:
                if least <= value - 1 <= most:
                    return value - 1
                break
        raise ValueError("the snapshot holds a number out of range")


cdef class TypedStep:
    """It unpacks as a `Step` does, so code that has no use for speed treats the two alike."""

    cpdef dict fields(self):
        raise NotImplementedError

    cpdef str logged(self, str by):
        return canonical({"by": by} | self.fields())

    @property
    def data(self):
        return self.fields()

    def __iter__(self):
        return iter((self.kind, self.fields()))


cdef class State:
    """The whole truth of one game at one moment. Each game subclasses it."""

    def __init__(self, tuple seats not None, bytes secret not None, int max_turns):
        self.seats = seats
        self.secret = secret
        self.max_turns = max_turns
        self.turn = 1
        self.reason = ""
        self.digest_due = True

    cpdef play(self, int seat, str kind, dict data):
        """Take one primitive step, or raise OrderRefused and change nothing."""
        if self.winners is not None or seat != NOBODY and not self.accepts(seat):
            self.require_accepted(seat)
        if self.reports is not None and data and data.get("by") == REFEREE:
            self.report(NOBODY, {"kind": "deadline", "late": self.seats[seat]})
        self.apply(seat, kind, data)

    cpdef play_typed(self, int seat, TypedStep step):
        if self.winners is not None or not self.accepts(seat):
            self.require_accepted(seat)
        self.apply_typed(seat, step)

    cpdef State copy(self):
        """An equal state that shares nothing changeable with this one, and keeps no reports."""
        cdef State twin = self.replica()
        twin.seats, twin.secret, twin.max_turns = self.seats, self.secret, self.max_turns
        twin.turn, twin.winners, twin.reason = self.turn, self.winners, self.reason
        twin.reports, twin.exposed, twin.digest_due = None, self.exposed, self.digest_due
        return twin

    def change_dice(self, bytes secret not None):
        self.secret = secret

    def require_accepted(self, int seat):
        if self.winners is not None:
            raise OrderRefused("game-over", "The game is over. `empire replay` shows it again.")
        name = self.seats[seat]
        if not self.in_play(seat):
            raise OrderRefused(
                "seat-out", f"{name} is out of the game. `empire ai` plays on without it."
            )
        if not self.accepts(seat):
            awaited = ", ".join([self.seats[other] for other in self.awaiting()])
            raise OrderRefused(
                "not-your-turn",
                f"It is not {name}'s turn: the game is waiting for {awaited}. "
                "Let a person play first, or run `empire ai` for a computer.",
            )

    def awaiting(self):
        if self.winners is not None:
            return []
        return [seat for seat in range(len(self.seats)) if self.awaits(seat)]

    cpdef Dice dice(self, str stream):
        return Dice(self.secret, stream)

    cpdef report(self, int seat, dict fields):
        """Tell one seat, or all, of something that it saw. This is the only source of news."""
        if self.reports is not None:
            fields["turn"] = self.turn
            self.reports.append((seat, fields))

    cpdef expose(self, str reason):
        """Note that the acting seat may have learned something, so cannot fairly undo."""
        if self.exposed is None:
            self.exposed = reason

    cpdef next_turn(self):
        self.turn += 1
        self.digest_due = True

    cpdef finish(self, winners, str reason):
        self.winners = tuple(winners)
        self.reason = reason
        self.digest_due = True
        self.expose("ended the game")
        names = [self.seats[seat] for seat in self.winners]
        self.report(NOBODY, {"kind": "game-over", "winners": names, "reason": reason})

    def save(self):
        cdef Packer packer = Packer()
        packer.put(self.turn)
        for numbers in (self.winners or (), self.reason.encode("ascii")):
            packer.put(len(numbers))
            for number in numbers:
                packer.put(number)
        self.pack(packer)
        return packer.data[:packer.length]

    def load(self, bytes snapshot):
        """Become the state that was saved. After a ValueError this object is of no use."""
        cdef Unpacker unpacker = Unpacker(snapshot)
        cdef int seats = len(self.seats)
        self.turn = unpacker.take(1, LAST_TURN)
        winners = [unpacker.take(0, seats - 1) for _ in range(unpacker.take(0, seats))]
        self.reason = bytes([unpacker.take(32, 126) for _ in range(unpacker.take(0, 40))]).decode()
        self.winners = tuple(winners) if self.reason else None
        self.digest_due = False
        self.unpack(unpacker)
        if unpacker.offset != len(snapshot):
            raise ValueError("the snapshot is too long")

    cpdef apply(self, int seat, str kind, dict data):
        raise NotImplementedError

    cpdef bint awaits(self, int seat) except -1:
        raise NotImplementedError

    cpdef bint accepts(self, int seat) except -1:
        """Whether the seat may give orders. Sealed ones can be changed after its `end`."""
        return self.awaits(seat)

    cpdef bint in_play(self, int seat) except -1:
        """Whether the seat may yet be awaited."""
        raise NotImplementedError

    cpdef due(self):
        """The step that the rules now take by themselves, such as a throw, or None."""
        return None

    cpdef State replica(self):
        """A copy of the game's own fields. `copy` fills in those of this class."""
        raise NotImplementedError

    cpdef pack(self, Packer packer):
        raise NotImplementedError

    cpdef unpack(self, Unpacker unpacker):
        raise NotImplementedError

    cdef apply_typed(self, int seat, TypedStep step):
        self.apply(seat, step.kind, step.fields())

    cdef bint apply_logged(self, int seat, str kind, const char* data, Py_ssize_t size) except -1:
        """Take a row's step straight from its UTF-8, or give False and leave it to `apply`.

        The seat is accepted and no step of the rules is due. The bytes may be anything.
        """
        return False


cpdef str canonical(data):
    """JSON as it is logged and hashed."""
    return (<bytes>dumps(data, None, OPT_SORT_KEYS)).decode()


cdef object new_hash = sha256, hexdigest = type(sha256()).hexdigest  # looked up only once


cdef str hash_of(bytes text):
    return hexdigest(new_hash(text))


def digest(bytes snapshot not None):
    return hash_of(snapshot)


cpdef str link(str previous, seq, turn, seat, kind, data):
    """An event's hash, which covers the hash before it."""
    cdef char[USUAL_ROW] row
    cdef Py_ssize_t size = 0
    # Making the text as Python objects would cost more than hashing it.
    for field in (previous, seq, turn, "" if seat is None else seat, kind, data):
        size = put_line(row, size, field)
        if size < 0:
            text = f"{previous}\n{seq}\n{turn}\n{'' if seat is None else seat}\n{kind}\n{data}"
            return hash_of(text.encode())
    return hash_of(row[:size - 1])


cdef Py_ssize_t put_line(char* row, Py_ssize_t size, field) except -2:
    """Add a field and a newline, and give the new size; or -1 if the field is not usual."""
    cdef char[20] digits
    cdef const char* text
    cdef Py_ssize_t length = 0
    cdef long long number
    cdef int overflow
    if type(field) is str:
        text = PyUnicode_AsUTF8AndSize(field, &length)
    elif type(field) is int and (number := PyLong_AsLongLongAndOverflow(field, &overflow)) > 0:
        while number:
            length += 1
            digits[20 - length] = c"0" + number % 10
            number //= 10
        text = &digits[20 - length]
    else:
        return -1
    if size + length >= USUAL_ROW:
        return -1
    memcpy(row + size, text, length)
    row[size + length] = c"\n"
    return size + length + 1


cpdef fold_event(State state, event):
    """Apply one row of the log, or raise DamagedGame if the rules could not have written it."""
    kind = event[3]
    if kind not in BOOKKEEPING or kind == "say":
        fold_step(state, event[0], event[1], event[2], kind, event[4])
    elif kind == "digest":
        state.digest_due = False
    elif kind == "host":
        fold_act(state, event[0], event[4])


cdef fold_act(State state, seq, text):
    """All are told of what the host does. Only a declared result changes the state."""
    try:
        act = loads(text)
        state.report(NOBODY, act | {"kind": "host"})
        if act["act"] == "finish":
            state.finish([state.seats.index(name) for name in act["winners"]], "declared")
    except MALFORMED as error:
        raise DamagedGame(seq, "the host's act is malformed") from error


cdef fold_step(State state, seq, turn, name, kind, text):
    """The same, for the fields of a step or a message."""
    try:
        due = state.due()
        if due is None and is_number(turn, state.turn) and fold_usual(state, name, kind, text):
            return
        data = loads(text)
        if kind == "say":
            deliver(state, name, data["to"], data["text"])
        elif turn != state.turn:
            raise DamagedGame(seq, "an order is logged under the wrong turn")
        elif due is None:
            state.play(state.seats.index(name), kind, data)
        elif (name, kind, data) == (None, *due):
            state.play(NOBODY, kind, data)
        else:
            raise DamagedGame(seq, f"the rules called for a different {due[0]}")
    except OrderRefused as refusal:
        raise DamagedGame(seq, f"an order breaks the rules ({refusal.code})") from refusal
    except MALFORMED as error:
        raise DamagedGame(seq, "an order is malformed") from error


cdef inline bint is_number(value, int number) except -1:
    """Without making an object of the number."""
    cdef int overflow
    return type(value) is int and PyLong_AsLongLongAndOverflow(value, &overflow) == number


cdef bint fold_usual(State state, str name, str kind, text) except -1:
    """Offer a row to the game's typed path."""
    cdef Py_ssize_t size
    cdef const char* data = PyUnicode_AsUTF8AndSize(text, &size)
    cdef int seat
    for seat in range(len(state.seats) if state.winners is None else 0):
        if <str>state.seats[seat] == name:
            return state.accepts(seat) and state.apply_logged(seat, kind, data, size)
    return False


cdef deliver(State state, str sender, list addressees, str text):
    if text is None:
        raise ValueError("a message has text")
    for seat in sorted({state.seats.index(name) for name in [sender, *addressees]}):
        state.report(seat, {"kind": "message", "from": sender, "to": addressees, "message": text})


def fold(State state not None, events):
    for event in events:
        fold_event(state, event)
