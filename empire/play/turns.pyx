"""A game in motion: the one loop that takes steps on a state, whoever listens.

It is compiled because a computer's turn is mostly hundreds of steps through here.
"""

from orjson import loads

from .._core cimport NOBODY, TypedStep, canonical, fold_event

from ..ruleset import STANDING

# In place of a seat: the inbox of recent messages, and of all that was public after the first.
cdef int PRESS = -3


cdef class Listener:
    cpdef begin_command(self):
        raise NotImplementedError

    cdef hear(self, int turn, str seat, str kind, str data):
        raise NotImplementedError

    cdef turn_begins(self):
        raise NotImplementedError

    def last_memo(self, int seat):
        """What a seat's computer wrote before this play began, or None."""
        raise NotImplementedError

    def reports_since_played(self, int seat):
        raise NotImplementedError

    def recent_press(self, int since):
        raise NotImplementedError


cdef class Inbox:
    """What a seat has been told since its last `end`, and the standing orders that led to it."""

    cdef list reports
    cdef int standing_from  # where the reports of its latest run of standing orders begin, or -1

    def __cinit__(self, list reports not None):
        self.reports, self.standing_from = reports, -1

    cdef note_step(self, str kind, by):
        if kind == "end":
            del self.reports[:len(self.reports) if self.standing_from < 0 else self.standing_from]
        if by != STANDING or kind == "end":
            self.standing_from = -1
        elif self.standing_from < 0:
            self.standing_from = len(self.reports)


cdef class Play:
    def __cinit__(self, ruleset, setup, State state not None, Listener listener=None):
        self.ruleset, self.setup, self.state, self.listener = ruleset, setup, state, listener
        self.weights, self.memos, self.inboxes = {}, {}, {}
        self.press_is_read = listener is None

    def copy(self):
        """The same game from here on, with nobody listening."""
        cdef Play twin = Play(self.ruleset, self.setup, self.state.copy())
        twin.weights, twin.memos = self.weights.copy(), self.memos.copy()
        for seat in range(len(self.state.seats)):
            if self.listener is not None:
                memo = self.last_memo(seat)
                twin.memos[seat] = None if memo is None else canonical(memo)
            if self.ruleset.computer_reads_news:
                twin.inboxes[seat] = Inbox(self.reports_since_played(seat))
        if press := self.recent_press():
            twin.inboxes[PRESS] = Inbox(press.copy())
        return twin

    def is_at(self, if_turn):
        """The guard of every call that writes: it does nothing unless this holds."""
        return if_turn is None or if_turn == self.state.turn

    def knowledge(self, int seat):
        return self.ruleset.knowledge(self.state, seat)

    # What a computer is told of the past

    def last_memo(self, int seat):
        if seat in self.memos:
            return None if self.memos[seat] is None else loads(self.memos[seat])
        return None if self.listener is None else self.listener.last_memo(seat)

    def blank_memos(self, seats):
        """For computers whose past is unknown. No memo at all means that a person played last."""
        self.memos.update(dict.fromkeys(seats, "{}"))

    def begin(self, readers):
        """With no log to fold again, the seats that will read news must keep it as it comes.

        EVERYONE may be a reader too. It never plays, so it keeps all that is public.
        """
        for seat in readers:
            self.inboxes.setdefault(seat, Inbox([]))
        self.state.reports = []
        self.catch_up()
        self.deliver(NOBODY, "", None)

    def reports_since_played(self, int seat):
        if seat in self.inboxes:
            return list((<Inbox>self.inboxes[seat]).reports)
        return self.listener.reports_since_played(seat)

    def recent_press(self):
        """Every seat's, as far back as the ruleset asks. With none, nothing is kept for it."""
        cdef int turns = self.ruleset.press_turns, since = self.state.turn - turns, stale = 0
        if turns and not self.press_is_read:
            self.inboxes[PRESS], self.press_is_read = Inbox(self.listener.recent_press(since)), True
        if PRESS not in self.inboxes:
            return []
        cdef list press = (<Inbox>self.inboxes[PRESS]).reports
        for report in press:
            if report["kind"] == "message" and report["turn"] >= since:
                break
            stale += 1
        del press[:stale]
        if not press:
            del self.inboxes[PRESS]
        return press

    # Steps

    cpdef begin_command(self):
        if self.listener is not None:
            self.listener.begin_command()

    def take(self, int seat, step):
        """Take a step, or raise OrderRefused. Gives the reports that came of it."""
        self.state.reports = reports = []
        self.step(seat, step[0], step[1])
        if step[0] == "end":
            self.memos[seat] = None
        self.deliver(seat, step[0], step[1].get("by"))
        return reports

    def say(self, int seat, dict data):
        """Send a message that the press allows. Gives the reports that came of it."""
        cdef str name = self.state.seats[seat], text = canonical(data)
        self.state.reports = reports = []
        fold_event(self.state, (0, self.state.turn, name, "say", text))
        if self.listener is not None:
            self.listener.hear(self.state.turn, name, "say", text)
        self.deliver(NOBODY, "say", None)
        if self.press_is_read and self.ruleset.press_turns:
            (<Inbox>self.inboxes.setdefault(PRESS, Inbox([]))).reports.append(reports[0][1])
        return reports

    def take_alone(self, int seat, step):
        """Take a step, typed or not, as a command of its own and with no reports to give."""
        if self.listener is not None or self.inboxes:
            self.begin_command()
            self.take(seat, tuple(step))
            return
        self.state.reports = None
        if isinstance(step, TypedStep):
            self.state.play_typed(seat, step)
            self.catch_up()
        else:
            self.step(seat, step[0], step[1])

    def take_turn(self, int seat, steps, str by not None, list reports):
        """Take steps that are marked with who chose them, until the seat has finished.

        What comes of them is added to `reports`. That may be None, which saves making them.
        """
        cdef State state = self.state
        cdef int turn = state.turn
        cdef str kind, memo = None, name = state.seats[seat]
        cdef dict data
        cdef TypedStep typed
        self.begin_command()
        state.reports = reports
        for step in steps:
            if self.inboxes:
                state.reports = []
            if isinstance(step, TypedStep):
                typed, kind, chooser = step, (<TypedStep>step).kind, by
                state.play_typed(seat, typed)
                if self.listener is not None:
                    self.listener.hear(turn, name, kind, typed.logged(by))
                self.catch_up()
            else:
                kind, data = step[0], step[1]
                if kind == "memo":
                    memo = canonical(data)
                    continue
                if kind == "end":
                    self.memos[seat] = memo
                    if memo is not None and self.listener is not None:
                        self.listener.hear(turn, name, "memo", memo)  # where a later run looks
                data = data if "by" in data else data | {"by": by}
                chooser = data["by"]
                self.step(seat, kind, data)
            if self.inboxes:
                self.deliver(seat, kind, chooser)
                if reports is not None:
                    reports += state.reports
            if state.turn != turn or state.winners is not None or not state.awaits(seat):
                return
        raise RuntimeError(f"the {by} player did not end its turn")

    cdef step(self, int seat, str kind, dict data):
        cdef int turn = self.state.turn
        self.state.play(seat, kind, data)
        if self.listener is not None:
            self.listener.hear(turn, self.state.seats[seat], kind, canonical(data))
        self.catch_up()

    cpdef catch_up(self):
        """Do what follows by itself: the start of a turn, and the rules' own steps."""
        cdef State state = self.state
        cdef int turn
        while True:
            if state.digest_due:
                state.digest_due = False
                if self.listener is not None:
                    self.listener.turn_begins()
            due = state.due()
            if due is None:
                return
            turn = state.turn
            state.play(NOBODY, due[0], due[1])
            if self.listener is not None:
                self.listener.hear(turn, None, due[0], canonical(due[1]))

    cdef deliver(self, int seat, str kind, by):
        cdef Inbox inbox
        for owner, inbox in self.inboxes.items():
            if owner == seat:
                inbox.note_step(kind, by)
            for to, fields in self.state.reports:
                if to == owner or to == NOBODY:
                    inbox.reports.append(fields)
