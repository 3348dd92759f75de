"""Playing computer seats. A player gets its seat's knowledge, news and memo, and no more."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from .._core import REFEREE, Dice, State
from ..errors import BadInput, OrderRefused
from ..reading.text import quote
from ..ruleset import LEVELS, Audience, Briefing, Step
from ..shapes import AiResult, Progress
from . import views
from .messages import message_data, press_of
from .table import Table
from .turns import Play

GIVE_UP_TURNS = 2000
MAX_ROUNDS = 4  # of computers writing to each other, before one of them plays

# Plays a seat's turn by itself, with no lock held, and adds what came of it to the reports if it
# is given a list. False if another writer got there first.
Outsider = Callable[[views.Reports | None], bool]


def require_level(level: str) -> str:
    if level not in LEVELS:
        raise BadInput(
            "bad-option", f"{quote(level)} is no level. Use one of: {', '.join(LEVELS)}."
        )
    return level


def brief(play: Play, seat: int, level: str, dice: Dice) -> Briefing:
    news = play.reports_since_played(seat) if play.ruleset.computer_reads_news else []
    memo, weights = play.last_memo(seat), play.weights.get(seat)
    press, stands_in = press_of(play, seat), play.setup.players[seat].kind not in LEVELS
    return Briefing(level, news, memo, dice, weights, press=press, stands_in=stands_in)


def _own_briefing(play: Play, seat: int, level: str) -> Briefing:
    return brief(play, seat, level, play.state.dice(f"ai/{seat}/{play.state.turn}"))


def play_computer(play: Play, seat: int, level: str, reports: views.Reports | None = None) -> None:
    """Play one seat's turn, and add what came of it to `reports`."""
    briefing = _own_briefing(play, seat, level)
    play.take_turn(seat, play.ruleset.computer(play.knowledge(seat), briefing), level, reports)


def negotiate(
    play: Play,
    reports: views.Reports | None,
    next_to_play: int | None = None,
    stand_ins: Collection[int] = (),
) -> None:
    """Have the computers answer their messages, or the one that is `next_to_play` make its offers.

    A stand-in writes nothing in the name of a seat's holder.
    """
    state, press = play.state, play.setup.hosting.press
    if not play.ruleset.press_turns or press == "none" or state.winners is not None:
        return
    if next_to_play is None and not play.recent_press():
        return
    kinds = {n: player.kind for n, player in enumerate(play.setup.players) if n not in stand_ins}
    computers = {seat for seat, kind in kinds.items() if kind in LEVELS and state.accepts(seat)}
    people = {seat for seat in state.awaiting() if kinds.get(seat) == "human"}
    audience = Audience(computers, (), press == "public")
    due = computers if next_to_play is None else computers & {next_to_play}
    for _ in range(MAX_ROUNDS):
        written_to: set[int] = set()
        for seat in sorted(due):
            hearers = sorted(computers | people) if seat == next_to_play else ()
            written_to |= _write(play, seat, audience._replace(hearers=hearers), reports)
        due, next_to_play = written_to & computers, None


def _write(play: Play, seat: int, audience: Audience, reports: views.Reports | None) -> set[int]:
    """Gives the seats that its messages were meant for."""
    level, seats, meant = play.setup.players[seat].kind, play.state.seats, set()
    briefing = _own_briefing(play, seat, level)
    for kind, data in play.ruleset.negotiate(play.knowledge(seat), briefing, audience):
        if kind == "say":
            meant.add(seats.index(data["to"]))
            to = [*seats[:seat], *seats[seat + 1 :]] if audience.is_public else [data["to"]]
            play.begin_command()
            told = play.say(seat, message_data(to, data["text"]))
        else:  # in the command of the message that led to it
            told = play.take(seat, Step(kind, data | {"by": level}))
        if reports is not None:
            reports += told
    return meant


def answer_messages(table: Table) -> views.Reports:
    """The computers' answers alone: none of them ends a turn."""
    reports: views.Reports = []
    if table.now().recent_press():
        with table.writing() as play:
            if _may_write(table, play.state):
                negotiate(play, reports)
    return reports


def _may_write(table: Table, state: State) -> bool:
    """Of the copies of a mailed game, only the one that has the move may answer."""
    for seat in state.awaiting():
        with suppress(OrderRefused):
            table.require_move(seat)
            return True
    return False


class Run:
    """The turns of the levels and any outsiders, until a person is awaited or a limit is met."""

    def __init__(
        self,
        table: Table,
        turns: int | None,
        to_end: bool,
        watcher: int | None,
        progress: Progress | None,
        outsiders: Mapping[int, Outsider] | None = None,
        stand_ins: Mapping[int, str] | None = None,
    ) -> None:
        """`stand_ins` gives the level that plays a seat in place of whoever holds it."""
        self._table, self._turns, self._to_end = table, turns, to_end
        self._watcher, self._progress, self._outsiders = watcher, progress, outsiders or {}
        self._limit = GIVE_UP_TURNS if turns is None else turns
        self._stand_ins = stand_ins or {}
        self._result = AiResult(played=0, gave_up=False, news=[])
        self._first_turn = 0

    def play(self, if_turn: int | None) -> AiResult:
        while True:
            with self._table.writing() as play:
                if not self._result["played"] and not play.is_at(if_turn):
                    break
                seat = self._play_levels(play)
            if seat is None:
                break
            if self._kinds[seat] not in LEVELS:
                reports = self._new_reports()
                self._note(self._outsiders[seat](reports), reports, self._table.now().state)
        return self._result

    def _play_levels(self, play: Play) -> int | None:
        """Gives the seat that is next, if there is more to play once this much is committed."""
        state, turn = play.state, play.state.turn
        self._see_who_plays(play)
        self._negotiate(play)
        while (seat := self._next_seat(state)) is not None and self._kinds[seat] in LEVELS:
            if state.turn != turn and self._table.needs_a_break():
                break
            if seat in self._stand_ins:
                self._table.require_move(seat)
            turn, reports = state.turn, self._new_reports()
            negotiate(play, reports, seat, self._stand_ins)
            play_computer(play, seat, self._kinds[seat], reports)
            self._note(True, reports, state)
            if state.turn != turn:
                self._negotiate(play)
        return seat

    def _negotiate(self, play: Play) -> None:
        if play.recent_press() and _may_write(self._table, play.state):
            reports = self._new_reports()
            negotiate(play, reports, None, self._stand_ins)
            self._result["news"] += views.tell(play.setup, reports or [], self._watcher)

    def _see_who_plays(self, play: Play) -> None:
        """A seat may change hands whenever the run holds no lock."""
        players = enumerate(play.setup.players)
        self._kinds = [self._stand_ins.get(seat, player.kind) for seat, player in players]
        self._automatic = {seat for seat, kind in enumerate(self._kinds) if kind in LEVELS}
        self._automatic |= {seat for seat in self._outsiders if self._kinds[seat] == "bot"}

    def _next_seat(self, state: State) -> int | None:
        self._first_turn = self._first_turn or state.turn
        passed = state.turn - self._first_turn
        for seat in state.awaiting():
            if seat in self._automatic:
                break
        else:
            return None
        if passed and self._turns is None and not self._to_end:
            people = (other for other in range(len(state.seats)) if other not in self._automatic)
            if not any(map(state.in_play, people)):
                return None
        if passed >= self._limit:
            self._result["gave_up"] = self._turns is None
            return None
        return seat

    def _new_reports(self) -> views.Reports | None:
        return None if self._watcher is None else []

    def _note(self, played: bool, reports: views.Reports | None, state: State) -> None:
        self._result["played"] += played
        if reports:
            self._result["news"] += views.tell(self._table.setup, reports, self._watcher)
        if self._progress:
            self._progress(state.turn - self._first_turn, self._limit)


def close_turn(play: Play) -> list[int]:
    """Finish the turn of each seat that is awaited now, and give those seats."""
    late = play.state.awaiting()
    negotiate(play, None)
    for seat in late:
        if (kind := play.setup.players[seat].kind) in LEVELS:
            play_computer(play, seat, kind)
        else:
            play.take_turn(seat, play.ruleset.lapse(play.knowledge(seat)), REFEREE, None)
    return late
