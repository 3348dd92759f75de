"""Playing computer seats. A player gets its seat's knowledge, news and memo, and no more."""

from collections.abc import Callable, Mapping

from .._core import REFEREE, Dice, State
from ..errors import BadInput
from ..reading.text import quote
from ..ruleset import LEVELS, Briefing
from ..shapes import AiResult, Progress
from . import views
from .table import Table
from .turns import Play

GIVE_UP_TURNS = 2000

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
    return Briefing(level, news, play.last_memo(seat), dice, play.weights.get(seat))


def play_computer(play: Play, seat: int, level: str, reports: views.Reports | None = None) -> None:
    """Play one seat's turn, and add what came of it to `reports`."""
    briefing = brief(play, seat, level, play.state.dice(f"ai/{seat}/{play.state.turn}"))
    play.take_turn(seat, play.ruleset.computer(play.knowledge(seat), briefing), level, reports)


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
        while (seat := self._next_seat(state)) is not None and self._kinds[seat] in LEVELS:
            if state.turn != turn and self._table.needs_a_break():
                break
            if seat in self._stand_ins:
                self._table.require_move(seat)
            turn, reports = state.turn, self._new_reports()
            play_computer(play, seat, self._kinds[seat], reports)
            self._note(True, reports, state)
        return seat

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
    for seat in late:
        if (kind := play.setup.players[seat].kind) in LEVELS:
            play_computer(play, seat, kind)
        else:
            play.take_turn(seat, play.ruleset.lapse(play.knowledge(seat)), REFEREE, None)
    return late
