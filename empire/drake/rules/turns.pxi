"""The state as the fold sees it: the position, the dice to come, and the passing of turns."""

TURNS_TO_CONQUER = 10


@cython.final
cdef class DrakeState(State):
    cdef readonly Position position
    cdef readonly tuple journeys  # by seat, as a Viewpoint has them
    cdef tuple staged  # a scenario's first throws; kept off the position, which every seat sees
    cdef int used      # how many of them have been thrown

    def __init__(self, tuple seats, colors, rows, bytes secret, int max_turns):
        """An empty board, for `start` or `resume`."""
        State.__init__(self, seats, secret, max_turns)
        self.position = Position(Board(rows), seats, colors, max_turns or LAST_TURN)
        self.staged, self.journeys = (), tuple([{} for _ in seats])

    def start(self, dict start not None):
        self.staged = tuple(start["throws"])
        lay_out(self.position, start)
        self.pass_turn(0)

    def resume(self, dict table not None, int turn, int mover):
        self.turn, self.position.mover = turn, self.position.sides[mover].seat
        restore(self.position, table)

    cpdef State replica(self):
        cdef DrakeState twin = DrakeState.__new__(DrakeState)
        twin.position, twin.staged, twin.used = self.position.copy(), self.staged, self.used
        twin.journeys = tuple([own.copy() for own in self.journeys])
        return twin

    cpdef due(self):
        if self.winners is not None or self.position.throw or self.position.choosing():
            return None
        return "throw", {"seat": self.seats[self.position.mover], "dice": self.next_throw()}

    cdef list next_throw(self):
        if self.used < len(self.staged):
            return list(self.staged[self.used])
        # Only the turn and the seat pick the stream, so no order and no undo can change a throw.
        cdef Dice dice = self.dice(f"throw/{self.turn}/{self.position.mover}")
        return [1 + dice.below(6), 1 + dice.below(6)]

    cpdef apply(self, int seat, str kind, dict data):
        cdef Position position = self.position
        if seat == NOBODY:
            if (kind, data) != self.due():
                raise ValueError("the rules call for no such step")
            self.expose("threw the dice")
            self.used = min(self.used + 1, len(self.staged))
            begin_turn(position, tuple([int(die) for die in data["dice"]]))
            reports = settle(position)
        elif kind == "goto" or kind == "wake":
            return self.report(seat, set_journey(position, self.journeys[seat], kind, data))
        else:
            reports = take_step(position, kind, data)
        for fields in reports:
            self.report(NOBODY, fields)
        if any(self.journeys):
            if kind == "move" and (lifted := overrule(position, self.journeys[seat], data)):
                self.report(seat, lifted)
            drop_the_lost(position, self.journeys)
        if kind in TURN_ENDERS:
            self.expose("ended the turn")
            # The seats choose their capitals in a round of their own, before the first throw.
            self.pass_turn(seat + 1 if position.throw else 0)

    cdef pass_turn(self, int first):
        """Give the move to the next seat that can take it, from `first` on, or end the game."""
        cdef Position position = self.position
        cdef Side side
        position.throw, position.dice, position.produced = (), [], False
        if not position.live:
            return self.finish([], "stalemate")
        if self.is_conquered():
            return
        for side in position.sides:
            if side.capital == NOWHERE and not side.out:
                position.mover = side.seat
                return
        if self.offer_move(first):
            return
        if self.turn >= position.turn_limit:
            return self.count_squares()
        self.next_turn()
        self.offer_move(0)

    cdef bint offer_move(self, int first) except -1:
        """False if the round runs out with no seat to move and no winner."""
        cdef Side side
        for side in self.position.sides[first:]:
            if self.position.live >> side.seat & 1:
                self.position.mover = side.seat
                return True
            side.missed += not side.out
            if self.is_conquered():
                return True
        return False

    cdef bint is_conquered(self) except -1:
        """End the game if only one seat has any hope left."""
        cdef Side side
        hopeful = [
            side.seat for side in self.position.sides
            if not side.out and side.missed < TURNS_TO_CONQUER
        ]
        if len(hopeful) == 1:
            self.finish(hopeful, "conquest")
        return len(hopeful) == 1

    cdef count_squares(self):
        scores = [self.position.score(side) for side in self.position.sides]
        best = max(scores)
        self.finish([seat for seat, score in enumerate(scores) if score == best], "turn-limit")

    cpdef bint awaits(self, int seat) except -1:
        return seat == self.position.mover

    cpdef bint in_play(self, int seat) except -1:
        return not self.position.sides[seat].out

    def require_accepted(self, int seat):
        captors = self.position.captors(self.position.sides[seat])
        if captors and self.winners is None:
            raise OrderRefused(
                "petrified",
                f"{self.seats[seat]} is petrified while {' and '.join(captors)} stands on its "
                "capital, and takes no turns. `empire ai` plays on.",
            )
        State.require_accepted(self, seat)

    cpdef pack(self, Packer packer):
        packer.put(self.used)
        pack_position(self.position, packer)
        if any(self.journeys):  # without any, the digest is as it is in format 1
            pack_journeys(self.position, self.journeys, packer)

    cpdef unpack(self, Unpacker unpacker):
        self.used = unpacker.take(0, len(self.staged))
        unpack_position(self.position, unpacker)
        for own in self.journeys:
            own.clear()
        if unpacker.offset < len(unpacker.data):
            unpack_journeys(self.position, self.journeys, unpacker)


def imagined(Position position not None):
    """A copy of a position to play on, with no secret and no journeys, as if in the first turn."""
    cdef Side side
    cdef DrakeState state = DrakeState.__new__(DrakeState)
    State.__init__(state, tuple([side.name for side in position.sides]), b"", 0)
    state.position, state.staged = position.copy(), ()
    state.journeys = tuple([{} for _ in position.sides])
    return state
