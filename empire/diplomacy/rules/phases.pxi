"""A game of Diplomacy as the fold sees it: sealed orders, and the phase that opens them."""


@cython.final
cdef class DiplomacyState(State):
    cdef readonly Position position
    cdef readonly tuple powers
    cdef readonly object atlas  # the board file, from which seats are shown names
    cdef list offers, resigned
    cdef dict proposals
    cdef int version  # of the rules. In the first, the turn limit cuts off a season's retreats

    def __init__(self, atlas, Position position not None, bytes secret, int max_turns, int version):
        seats = tuple([name.lower() for name in position.board.powers])
        State.__init__(self, seats, secret, max_turns)
        self.atlas, self.position, self.version = atlas, position, version
        self.offers, self.proposals, self.resigned = [], {}, list(position.board.dummies)
        self.powers = tuple([
            Power(number, position, self.offers, self.proposals, self.resigned)
            for number in range(len(seats))
        ])

    def start(self):
        self.call_powers([])
        if self.winners is None and is_past_last_year(self.position):
            self.end_game(leaders(self.position, self.survivors()), "last-year")

    def resume(self, int turn, dict votes not None, list resigned not None, awaiting):
        """In place of `start`. A power with a choice is ready unless it is awaited.

        `votes` has each power that offers a draw, with any powers that it names.
        """
        cdef Power power
        self.turn, self.offers[:], self.resigned[:] = turn, sorted(votes), resigned
        self.proposals.update({seat: among for seat, among in votes.items() if among})
        for seat, power in enumerate(self.powers):
            power.called = bool(awaiting) and self.is_called(seat)
            power.ready = power.called and seat not in awaiting
            power.offers_draw, power.among = seat in votes, votes.get(seat, ())

    cpdef State replica(self):
        cdef DiplomacyState twin = DiplomacyState.__new__(DiplomacyState)
        cdef Power power
        twin.atlas, twin.position, twin.version = self.atlas, self.position.copy(), self.version
        twin.offers, twin.resigned = self.offers.copy(), self.resigned.copy()
        twin.proposals = self.proposals.copy()
        twin.powers = tuple([
            power.copy(twin.position, twin.offers, twin.proposals, twin.resigned)
            for power in self.powers
        ])
        return twin

    cpdef bint awaits(self, int seat) except -1:
        cdef Power power = self.powers[seat]
        return power.called and not power.ready

    cpdef bint accepts(self, int seat) except -1:
        cdef Power power = self.powers[seat]
        return self.in_play(seat) and not power.resigns

    cpdef bint in_play(self, int seat) except -1:
        return (<Power>self.powers[0]).survives(seat)

    cpdef apply(self, int seat, str kind, dict data):
        if not 0 <= seat < len(self.powers):
            raise ValueError("the rules take no step of their own")
        cdef Power power = self.powers[seat]
        if not power.called and kind not in ("draw", "resign"):
            raise OrderRefused(
                "not-your-turn",
                f"{self.seats[seat]} has nothing to decide in {phase_name(self.position.phase)}. "
                "`empire status` says who is awaited.",
            )
        if kind == "end" or kind == "resign":
            power.ready, power.resigns = True, kind == "resign"
            if not self.awaiting():
                self.close_phase()
            elif power.resigns:
                self.report(seat, {"kind": "resigning"})
        else:
            self.report(seat, power.take(kind, data, self.reports is not None))

    # Between phases

    cdef close_phase(self):
        cdef Power power
        winners = self.play_phase([order for power in self.powers for order in power.orders])
        for power in self.powers:
            self.unseal(power)
        self.call_powers(winners)
        if self.winners is not None:
            return
        survivors = self.survivors()
        for power in self.powers:
            if power.among and not {power.number, *power.among}.issubset(survivors):
                power.offers_draw, power.among = False, ()
                self.publish_vote(power)
        if self.resigned and len(survivors) == 1:
            self.end_game(survivors, "resignation")
        elif (agreed := self.agreement(survivors)) is not None:
            self.end_game(agreed, "concession" if len(agreed) == 1 < len(survivors) else "draw")
        elif is_past_last_year(self.position):
            self.end_game(leaders(self.position, survivors), "last-year")
        elif self.is_out_of_turns():
            self.end_game(leaders(self.position, survivors), "turn-limit")
        else:
            self.next_turn()

    cdef list agreement(self, list survivors):
        """The winners for whom all have voted, or None. One to whom all concede need not vote."""
        votes = {
            seat: list(self.proposals.get(seat, survivors)) if seat in self.offers else None
            for seat in survivors
        }
        for winners in (survivors, *[list(among) for among in self.proposals.values()]):
            if all([
                vote == winners or winners == [seat] != survivors for seat, vote in votes.items()
            ]):
                return winners
        return None

    cdef bint is_out_of_turns(self) noexcept:
        if self.version > 1 and is_retreat(self.position):
            return False
        return 0 < self.max_turns <= self.turn

    cdef unseal(self, Power power):
        name = self.position.board.powers[power.number]
        if power.resigns:
            self.resigned.append(power.number)
            self.report(NOBODY, {"kind": "resigned", "power": name})
        self.publish_vote(power)
        power.orders, power.ready, power.resigns, power.called = [], False, False, False

    cdef publish_vote(self, Power power):
        number = power.number
        if power.offers_draw != (number in self.offers):
            self.offers[:] = sorted(set(self.offers) ^ {number})
        elif power.among == self.proposals.get(number, ()):
            return
        self.proposals.pop(number, None)
        if power.among:
            self.proposals[number] = power.among
        name = self.position.board.powers[number]
        self.report(NOBODY, {"kind": "draw", "power": name} | power.stand())

    cdef call_powers(self, list winners):
        """Play on to a phase in which somebody has a choice, unless a win or the end comes."""
        cdef Power power
        for _ in range(2 * SEASONS):
            if winners:
                return self.end_game(winners, "units" if self.position.prototype else "centers")
            if is_past_last_year(self.position):
                return
            if self.position.phase > LAST_PHASE:
                break
            for seat, power in enumerate(self.powers):
                power.called = self.is_called(seat)
            if self.awaiting():
                return
            winners = self.play_phase([])
        self.end_game(leaders(self.position, self.survivors()), "stalemate")

    cdef list play_phase(self, list orders):
        """Gives the powers that have won by it."""
        cdef Position position = self.position, before = position.copy()
        cdef int i
        names, survivors = position.board.powers, self.survivors()
        judged = adjudicate(position, orders)
        if self.reports is not None:
            phase = phase_name(before.phase)
            for outcome in outcomes(position.board, judged):
                self.report(NOBODY, {"kind": "result", "phase": phase} | outcome)
            for i in range(position.board.provinces):
                if position.owner[i] != before.owner[i]:
                    self.report(NOBODY, {
                        "kind": "captured",
                        "center": position.board.codes[i],
                        "power": names[position.owner[i]],
                        "loser": None if before.owner[i] == NEUTRAL else names[before.owner[i]],
                    })
            for i in survivors:
                if not self.in_play(i):
                    self.report(NOBODY, {"kind": "eliminated", "power": names[i]})
        return victors(position)

    cdef bint is_called(self, int seat) except -1:
        return self.in_play(seat) and has_choice(self.position, seat)

    cdef list survivors(self):
        return [seat for seat in range(len(self.powers)) if self.in_play(seat)]

    cdef end_game(self, list winners, str reason):
        cdef Power power
        for power in self.powers:
            power.called = False
        self.finish(winners, reason)

    # Snapshots

    cpdef pack(self, Packer packer):
        cdef Power power
        cdef Order order
        self.position.pack(packer)
        for power in self.powers:
            for number in (
                pack_vote(power.number in self.offers, self.proposals.get(power.number, ())),
                power.number in self.resigned, pack_vote(power.offers_draw, power.among),
                power.resigns, power.called, power.ready, len(power.orders),
            ):
                packer.put(number)
            for order in power.orders:
                for number in (
                    order.verb, order.kind, order.at, order.other_kind, order.other, order.to,
                    order.via, order.aboard,
                ):
                    packer.put(number)

    cpdef unpack(self, Unpacker unpacker):
        cdef Power power
        self.position.unpack(unpacker)
        del self.offers[:], self.resigned[:]
        self.proposals.clear()
        for power in self.powers:
            is_offered, among = unpack_vote(unpacker, len(self.powers))
            self.offers.extend([power.number] * is_offered)
            if among:
                self.proposals[power.number] = among
            self.resigned.extend([power.number] * unpacker.take(0, 1))
            power.offers_draw, power.among = unpack_vote(unpacker, len(self.powers))
            power.resigns, power.called, power.ready = [unpacker.take(0, 1) for _ in range(3)]
            power.orders = [
                self.unpack_order(unpacker, power) for _ in range(unpacker.take(0, MAX_UNITS))
            ]

    cdef Order unpack_order(self, Unpacker unpacker, Power power):
        cdef Order order = new_order(self.position.board, power.number, HOLD, UNSAID, NOWHERE)
        cdef int last = self.position.board.site_count - 1
        order.verb, order.kind = unpacker.take(HOLD, CAPITAL), unpacker.take(0, UNSAID)
        order.at, order.other_kind = unpacker.take(NOWHERE, last), unpacker.take(0, UNSAID)
        order.other, order.to = unpacker.take(NOWHERE, last), unpacker.take(NOWHERE, last)
        order.via, order.aboard = unpacker.take(0, 1), unpacker.take(0, 1)
        try:  # as a step, so that it has every field that its verb needs
            return from_step(order.board, power.number, VERBS[order.verb], order.data())
        except KeyError:
            raise ValueError("the snapshot holds half an order") from None


cdef int pack_vote(bint offer, tuple among) except -1:
    """One bit for the offer, then one for each power named, so a plain vote packs as it did."""
    return offer + sum([2 << power for power in among])


cdef tuple unpack_vote(Unpacker unpacker, int powers):
    cdef int power, bits = unpacker.take(0, (2 << powers) - 1)
    return bits & 1, tuple([power for power in range(powers) if bits & 2 << power])
