"""Playing computer seats. A player gets its seat's knowledge, news and memo, and no more."""

from . import outlook
from .audit import Progress
from .ruleset import LEVELS, Briefing, Json, Step
from .shapes import AiResult
from .table import Table

GIVE_UP_TURNS = 2000

# A long run commits at the first turn boundary after this many events.
COMMIT_EVENTS = 2000


class Computers:
    """The computer players at one table. They stay briefed for as long as only they write."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._news: dict[int, list[Json]] = {}
        self._memos: dict[int, Json | None] = {}

    def play(self, seat: int, level: str) -> outlook.Reports:
        """Play one seat's turn."""
        table = self.table
        state, ruleset, turn = table.state, table.history.ruleset, table.state.turn
        if seat not in self._news:
            table.flush()
            reports = outlook.reports_since_played(table.history, seat)
            self._news[seat] = outlook.addressed_to(seat, reports)
            self._memos[seat] = outlook.last_memo(table.history, seat)
        news = self._news[seat]
        briefing = Briefing(level, news, self._memos[seat], state.dice(f"ai/{seat}/{turn}"))
        memo = None
        happened: outlook.Reports = []
        table.begin_command()
        for kind, data in ruleset.computer(ruleset.knowledge(state, seat), briefing):
            if kind == "memo":
                memo = data  # logged just before the end, where the next run will look for it
                continue
            if kind == "end":
                news.clear()
                self._memos[seat] = memo
                if memo is not None:
                    table.take(seat, Step("memo", memo))
            reports = table.take(seat, Step(kind, data | {"by": level}))
            happened += reports
            news += outlook.addressed_to(seat, reports)
            if state.turn != turn or state.winners is not None or not state.awaits(seat):
                break
        else:
            raise RuntimeError(f"the {level} player of {ruleset.name} did not end its turn")
        for other, theirs in self._news.items():
            if other != seat:
                theirs += outlook.addressed_to(other, happened)
        return happened


class Run:
    """One call of `play_ai`, which may take several transactions."""

    def __init__(
        self, turns: int | None, to_end: bool, watcher: int | None, progress: Progress | None
    ) -> None:
        self.result = AiResult(played=0, gave_up=False, news=[])
        self._until_person = turns is None and not to_end
        self._turns, self._watcher, self._progress = turns, watcher, progress
        self._first_turn = 0
        self._computers: Computers | None = None

    def play_a_while(self, table: Table) -> bool:
        """True if there is more to play after a commit."""
        state, players, committed = table.state, table.history.setup.players, table.seq
        if self._computers is None or self._computers.table is not table:
            self._computers = Computers(table)
        self._first_turn = self._first_turn or state.turn
        while seats := [seat for seat in state.awaiting() if players[seat].kind in LEVELS]:
            turn, passed = state.turn, state.turn - self._first_turn
            if self._until_person and passed and _only_computers_remain(table):
                return False
            limit = GIVE_UP_TURNS if self._turns is None else self._turns
            if passed >= limit:
                self.result["gave_up"] = self._turns is None
                return False
            reports = self._computers.play(seats[0], players[seats[0]].kind)
            self.result["played"] += 1
            if self._watcher is not None:
                self.result["news"] += outlook.tell(table.history, reports, self._watcher)
            if self._progress:
                self._progress(state.turn - self._first_turn, limit)
            if state.turn != turn and table.seq - committed >= COMMIT_EVENTS:
                return True
        return False


def _only_computers_remain(table: Table) -> bool:
    return all(
        player.kind in LEVELS or not table.state.in_play(seat)
        for seat, player in enumerate(table.history.setup.players)
    )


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
        for kind, data in history.ruleset.lapse(history.ruleset.knowledge(state, seat)):
            table.take(seat, Step(kind, {"by": "referee"} | data))
            if seat not in state.awaiting():
                break
    return late
