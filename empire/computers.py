"""Playing computer seats. A player gets its seat's knowledge, news and memo, and no more."""

from . import outlook
from .ruleset import LEVELS, Briefing, Json, Step
from .table import Table

GIVE_UP_TURNS = 2000

# A long run commits at the first turn boundary after this many events.
COMMIT_EVENTS = 2000


def awaited_computer(table: Table) -> int | None:
    players = table.history.setup.players
    return next((seat for seat in table.state.awaiting() if players[seat].kind in LEVELS), None)


def only_computers_remain(table: Table) -> bool:
    return all(
        player.kind in LEVELS or not table.state.in_play(seat)
        for seat, player in enumerate(table.history.setup.players)
    )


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
