"""Playing computer seats. A player gets its seat's knowledge, news and memo, and no more."""

from .._core import State
from ..ruleset import LEVELS, Briefing, Json
from ..shapes import AiResult, Progress
from ..store.history import History
from . import views
from .table import Table

GIVE_UP_TURNS = 2000

# A long run commits at the first turn boundary after this many events.
COMMIT_EVENTS = 2000


class Computers:
    """The computer players at one table. They keep their memos for as long as only they write."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._memos: dict[int, Json | None] = {}

    def play(self, seat: int, level: str, reports: views.Reports | None = None) -> None:
        """Play one seat's turn, and add what came of it to `reports`."""
        table = self.table
        state, history, ruleset = table.state, table.history, table.history.ruleset
        if seat not in self._memos or ruleset.computer_reads_news:
            table.flush()
            self._memos[seat] = views.last_memo(history, seat)
        dice = state.dice(f"ai/{seat}/{state.turn}")
        briefing = Briefing(level, briefing_news(history, seat), self._memos[seat], dice)
        table.begin_command()
        steps = ruleset.computer(ruleset.knowledge(state, seat), briefing)
        self._memos[seat] = table.take_turn(seat, steps, level, reports)


def briefing_news(history: History, seat: int) -> list[Json]:
    if not history.ruleset.computer_reads_news:
        return []
    return views.addressed_to(seat, views.reports_since_played(history, seat))


class Run:
    """One call of `play_ai` or `play_bots`, which may take several transactions."""

    def __init__(
        self, turns: int | None, to_end: bool, watcher: int | None, progress: Progress | None
    ) -> None:
        self.result = AiResult(played=0, gave_up=False, news=[])
        self._turns, self._to_end = turns, to_end
        self._watcher, self._progress = watcher, progress
        self._first_turn = 0
        self._computers: Computers | None = None

    @property
    def _limit(self) -> int:
        return GIVE_UP_TURNS if self._turns is None else self._turns

    def next_seat(self, state: State, automatic: list[int]) -> int | None:
        """Which of some seats plays now, or None if the run is over."""
        self._first_turn = self._first_turn or state.turn
        passed = state.turn - self._first_turn
        seat = next((seat for seat in state.awaiting() if seat in automatic), None)
        if seat is None:
            return None
        if passed and self._turns is None and not self._to_end:
            people = (other for other in range(len(state.seats)) if other not in automatic)
            if not any(map(state.in_play, people)):
                return None
        if passed >= self._limit:
            self.result["gave_up"] = self._turns is None
            return None
        return seat

    def show_progress(self, state: State) -> None:
        if self._progress:
            self._progress(state.turn - self._first_turn, self._limit)

    def play_a_while(self, table: Table) -> bool:
        """True if there is more to play after a commit."""
        state, players, committed = table.state, table.history.setup.players, table.seq
        if self._computers is None or self._computers.table is not table:
            self._computers = Computers(table)
        automatic = [seat for seat, player in enumerate(players) if player.kind in LEVELS]
        while (seat := self.next_seat(state, automatic)) is not None:
            turn = state.turn
            reports: views.Reports | None = None if self._watcher is None else []
            self._computers.play(seat, players[seat].kind, reports)
            self.result["played"] += 1
            if reports:
                self.result["news"] += views.tell(table.history, reports, self._watcher)
            self.show_progress(state)
            if state.turn != turn and table.seq - committed >= COMMIT_EVENTS:
                return True
        return False


def close_turn(table: Table) -> list[int]:
    """Finish the turn of each seat that is awaited now, and give those seats."""
    state, history = table.state, table.history
    late = state.awaiting()
    for seat in late:
        kind = history.setup.players[seat].kind
        if kind in LEVELS:
            Computers(table).play(seat, kind)
            continue
        table.begin_command()
        steps = history.ruleset.lapse(history.ruleset.knowledge(state, seat))
        table.take_turn(seat, steps, "referee", None)
    return late
