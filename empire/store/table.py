"""A game in motion that is kept in a log, which other processes may be writing too."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..errors import BadInput, DamagedGame
from ..play.table import Table
from ..play.turns import Play
from ..play.views import Reports
from ..ruleset import Json, Setup
from .history import History
from .log import Log
from .recorder import Recorder

# A long run commits at the first turn boundary after this many events.
COMMIT_EVENTS = 2000

# Refuses a seat, or the referee, that may not write.
Guard = Callable[[Recorder, int | None], None]


class StoredTable(Table):
    def __init__(self, log: Log, guard: Guard | None = None, is_export: bool = False) -> None:
        self.log, self.is_export, self._guard = log, is_export, guard
        self._history: History | None = None
        self._head: tuple[Recorder, Play] | None = None
        self._committed, self._is_writing = 0, False

    @property
    def history(self) -> History:
        """The one that follows the head of the log."""
        if self._history is None:
            self._history = History(self.log)
        return self._history

    def fixed_history(self) -> History:
        """One up to the present head, which later writes leave as it is."""
        history = History(self.log)
        history.advance(self.log.length())
        return history

    @property
    def setup(self) -> Setup:
        return self.history.setup

    def latest_setup(self) -> Setup:
        acts = self.history.all_acts()
        return acts[-1].setup if acts else self.setup

    def handed_seats(self) -> set[str]:
        return {act.data["player"] for act in self.history.all_acts() if "player" in act.data}

    def _current(self) -> tuple[Recorder, Play]:
        if self._head is not None and self._is_writing:
            return self._head
        head = self.log.head()
        if head is None:
            raise DamagedGame(1, "the first event is missing")
        if self._head is None or self._head[0].hash != head.hash:
            self._head = None
            recorder = Recorder(self.history, head)
            self._head = recorder, recorder.new_play()
        return self._head

    def now(self) -> Play:
        return self._current()[1]

    def recorder(self) -> Recorder:
        return self._current()[0]

    def forget(self) -> None:
        """After an undo or a redo, the state is no longer that of the head."""
        self._head = None

    @contextmanager
    def writing(self) -> Iterator[Play]:
        if self.is_export:
            raise BadInput(
                "read-only",
                f"{self.log.name} is an export. To play on, run `empire import` on it first.",
            )
        try:
            with self.log.writing():
                recorder, play = self._current()
                self._committed, self._is_writing = recorder.seq, True
                play.begin_command()
                play.catch_up()  # a log that was cut short may still owe a digest
                recorder.flush()
                play.begin_command()
                yield play
                recorder.flush()
        except BaseException:
            self._history = self._head = None  # they may be ahead of the file
            raise
        finally:
            self._is_writing = False

    def enact(self, act: Json) -> Reports:
        """Log an act of the host, while writing. The play that follows it is another object."""
        recorder = self.recorder()
        reports = recorder.enact(act)
        self._head = recorder, recorder.new_play()
        return reports

    def play_when(self, turn: int) -> Play:
        history = self.fixed_history()
        last = history.turn_start(turn)
        return Recorder(history, next(self.log.between(last, last))).new_play()

    def require_move(self, seat: int | None) -> None:
        if self._guard:
            self._guard(self.recorder(), seat)

    def needs_a_break(self) -> bool:
        return self.recorder().seq - self._committed >= COMMIT_EVENTS
