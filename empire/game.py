"""The service: one game, and all that can be done with it."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self

from .errors import BadInput, DamagedGame
from .play import views
from .play.batch import give_orders
from .play.computers import Computers, Run, close_turn
from .play.hints import hint
from .play.messages import message_data
from .play.start import Scenario, new_setup
from .play.table import Table, write_start
from .reading.text import find_name, fold_case, quote
from .ruleset import LEVELS, Json
from .shapes import (
    AiResult,
    AuditReport,
    Frame,
    NewsItem,
    OrderResult,
    PlayerEntry,
    Progress,
    UndoResult,
    View,
)
from .store import exports, foreign, undo
from .store.audit import audit
from .store.files import new_file
from .store.history import History
from .store.log import Log, owner_of

if TYPE_CHECKING:
    from .together.mail import Received, Sent

FilePath = str | os.PathLike[str]


class Game:
    """One game. Get it from `create` or `open`, and close it or use it in a `with`.

    Every call sees what other processes have written. A method that writes takes `if_turn`: it
    does nothing unless the game is at that turn. Where a seat may be None, that is the referee.
    """

    def __init__(self, log: Log, is_export: bool = False) -> None:
        self._log, self._is_export = log, is_export
        self._history: History | None = None
        self._table: Table | None = None

    @classmethod
    def create(
        cls,
        path: FilePath | None,
        rules: str = "deluxe",
        players: Sequence[str] = (),
        seed: str | None = None,
        options: Mapping[str, object] | None = None,
        scenario: Scenario | None = None,
        undo: str | None = None,
        max_turns: int | None = None,
    ) -> Self:
        """Start a game in a new file, or in memory if `path` is None."""
        setup = new_setup(rules, players, seed, options or {}, scenario, undo, max_turns)
        if path is None:
            log = Log.create(None, "the game")
            write_start(log, setup)
            return cls(log)
        with new_file(Path(path)) as draft, closing(Log.create(draft, str(path))) as log:
            write_start(log, setup)
        return cls.open(path)

    @classmethod
    def open(cls, path: FilePath) -> Self:
        """Open a game file, or an export, which can be read but not played."""
        return cls(*exports.open_log(Path(path)))

    @classmethod
    def import_from(
        cls,
        source: FilePath,
        path: FilePath,
        format: str | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """Check an exported game, and make a new game file of it. The format shows by itself."""
        format = format or foreign.recognise(Path(source))
        if format == foreign.NATIVE:
            with cls.open(source) as exported:
                log = exported._log
                exports.copy(log.between(1, log.length()), Path(path), progress)
        else:
            foreign.import_game(Path(source), Path(path), format)
        return cls.open(path)

    def close(self) -> None:
        self._log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def rules(self) -> str:
        return self._story().setup.rules

    @property
    def players(self) -> list[PlayerEntry]:
        return [{"name": name, "kind": kind} for name, kind in self._story().setup.players]

    @property
    def undo_mode(self) -> str:
        return self._story().setup.undo

    @property
    def mail_seat(self) -> str | None:
        """Whose copy this is, in a game that is played by mail."""
        return owner_of(self._log.correspondents())

    # Looking

    def view(self, seat: str, at: int | None = None) -> View:
        """All that a seat knows now, or knew when turn `at` began."""
        return self._view(self._seat(seat), at)

    def referee_view(self, at: int | None = None) -> View:
        return self._view(None, at)

    def status(self, seat: str | None) -> View:
        table = self._now()
        return views.status(table.history, table.state, self._onlooker(seat))

    def legal(self, seat: str, unit: str | None = None) -> list[str]:
        """Orders that the seat may give now: none, if it is not its turn."""
        table, number = self._now(), self._seat(seat)
        ruleset = table.history.ruleset
        orders = ruleset.legal(ruleset.knowledge(table.state, number), unit)
        return orders if table.state.winners is None and table.state.accepts(number) else []

    def hint(self, seat: str) -> list[str]:
        """The orders that the expert would give. Nothing is done, and no dice are looked at."""
        return hint(self._now(), self._seat(seat))

    def odds(self, seat: str, unit: str, direction: str) -> Json:
        table = self._now()
        ruleset = table.history.ruleset
        return ruleset.odds(ruleset.knowledge(table.state, self._seat(seat)), unit, direction)

    def route(self, seat: str, unit: str, place: str) -> list[list[int]]:
        """The squares that `goto` would take a unit over by itself, on the seat's own map."""
        table = self._now()
        ruleset = table.history.ruleset
        return ruleset.route(ruleset.knowledge(table.state, self._seat(seat)), unit, place)

    def news(self, seat: str | None) -> list[NewsItem]:
        """What the seat has seen since it last ended its turn."""
        table = self._now()
        return views.news(table.history, table.state.turn, self._onlooker(seat))

    def log(self, seat: str | None, since: int = 1) -> Iterator[Json]:
        """A seat's orders and news from a turn on. The referee gets the rows themselves."""
        if seat is None:
            return views.referee_log(self._past(), since)
        return views.seat_log(self._past(), self._seat(seat), since)

    def replay(self, seat: str | None, since: int = 1) -> Iterator[Frame]:
        """A frame for the start of each turn, and one for the game as it stands."""
        return views.frames(self._past(), self._onlooker(seat), since)

    # Playing

    def order(
        self, seat: str, *orders: str, keep_going: bool = False, if_turn: int | None = None
    ) -> OrderResult:
        """Give orders, as one command. The computer seats do not play until `play_ai`.

        A refused order raises OrderRefused, and those before it stay. With `keep_going` it is
        listed in the result instead.
        """
        number = self._seat(seat)
        with self._writing() as table:
            if if_turn not in (None, table.state.turn):
                return OrderResult(applied=0, news=[], refused=[])
            if orders:
                self._require_move(table, number)
            result, refusal = give_orders(table, number, orders, keep_going)
        if refusal:  # only now, so that the orders before it are committed
            raise refusal
        return result

    def play_ai(
        self,
        turns: int | None = None,
        *,
        to_end: bool = False,
        watcher: str | None = None,
        if_turn: int | None = None,
        progress: Progress | None = None,
    ) -> AiResult:
        """Play awaited computer seats until a person is awaited, or `turns` have passed.

        With only computers in play, the default is one turn. The result's news is what the
        `watcher` seat saw.
        """
        watching = self._onlooker(watcher)
        run = Run(turns, to_end, watching, progress)
        with self._writing() as table:
            more = if_turn in (None, table.state.turn) and run.play_a_while(table)
        while more:
            with self._writing() as table:
                more = run.play_a_while(table)
        return run.result

    def stand_in(self, seat: str, level: str = "standard", if_turn: int | None = None) -> AiResult:
        """Have the computer play the rest of one seat's turn, whoever holds that seat."""
        number = self._seat(seat)
        if level not in LEVELS:
            raise BadInput(
                "bad-option", f"{quote(level)} is no level. Use one of: {', '.join(LEVELS)}."
            )
        with self._writing() as table:
            if if_turn not in (None, table.state.turn) or number not in table.state.awaiting():
                return AiResult(played=0, gave_up=False, news=[])
            self._require_move(table, number)
            reports: views.Reports = []
            Computers(table).play(number, level, reports)
        return AiResult(played=1, gave_up=False, news=views.tell(table.history, reports, number))

    def advance(self, if_turn: int | None = None, if_awaiting: str | None = None) -> list[str]:
        """Enforce a deadline: end the turn of every seat that is awaited. Gives those seats.

        A computer plays its turn. Anyone else's missing orders are treated as the rules say.
        With `if_awaiting`, it does nothing unless that seat is awaited.
        """
        late = self._onlooker(if_awaiting)
        with self._writing() as table:
            awaited = table.state.awaiting()
            if if_turn not in (None, table.state.turn) or late not in (None, *awaited):
                return []
            self._require_move(table, None)
            return [table.state.seats[seat] for seat in close_turn(table)]

    def say(self, seat: str, to: Sequence[str], text: str, if_turn: int | None = None) -> list[str]:
        """Send a message to some seats, or to "all". Gives those that it went to."""
        seats, sender = self._story().setup.seats, self._seat(seat)
        names = [to] if isinstance(to, str) else to
        if any(fold_case(name) == "all" for name in names):
            names = [name for name in seats if name != seats[sender]]
        addressees = [seats[number] for number in sorted(set(map(self._seat, names)))]
        data = message_data(addressees, text)
        with self._writing() as table:
            if if_turn not in (None, table.state.turn):
                return []
            self._require_move(table, sender)
            table.write(table.state.turn, seats[sender], "say", data)
        return addressees

    def undo(self, seat: str, if_turn: int | None = None) -> UndoResult:
        """Take back the seat's last command, and all that followed from it."""
        return self._rewind("undo", seat, if_turn)

    def redo(self, seat: str, if_turn: int | None = None) -> UndoResult:
        return self._rewind("redo", seat, if_turn)

    # For whoever holds the file

    def audit(self, head: str | None = None, progress: Progress | None = None) -> AuditReport:
        """Refold and check the whole log. With `head`, that hash must also be in it."""
        if head is not None:
            head = head.strip().lower()
            if not re.fullmatch("[0-9a-f]{64}", head):
                raise BadInput(
                    "bad-option", "A head is 64 hex digits. Copy it whole from an earlier audit."
                )
        if not self._is_export:
            return audit(self._log, head, progress)
        with self._log.writing():  # an export has no snapshots, and each undo would need one
            return audit(self._log, head, progress, keep_snapshots=True)

    def export(
        self, path: FilePath, format: str = foreign.NATIVE, progress: Progress | None = None
    ) -> None:
        """Write the log as JSON Lines, gzipped if the name ends .gz; or in another format."""
        if format == foreign.NATIVE:
            exports.export(self._log, Path(path), progress)
        else:
            foreign.export_game(self._past(), Path(path), format)

    def fork(
        self,
        path: FilePath,
        at: int | None = None,
        progress: Progress | None = None,
        salvage: bool = False,
    ) -> Self:
        """Copy the game to a new file, whole or up to the start of a turn, and open the copy.

        A damaged game is refused, or with `salvage` is copied as far as its last good event.
        """
        if at is not None:
            last = self._past().turn_start(at)
        else:
            last = self.audit()["events"] if salvage else self._log.length()
        exports.copy(self._log.between(1, last), Path(path), progress)
        return self.open(path)

    def send_mail(
        self, seat: str, path: FilePath | None = None, if_turn: int | None = None
    ) -> "Sent":
        """Play the awaited computers, and make a turn file. This copy is the seat's from now on."""
        from .together import mail

        sender = self._story().setup.seats[self._seat(seat)]
        file = None if path is None else Path(path)
        if if_turn not in (None, self._now().state.turn):
            return mail.Sent(to=None, head=self._now().hash, text="")
        mail.require_sender(self._now(), sender, file)
        self.play_ai(to_end=True, if_turn=if_turn)
        with self._writing() as table:
            return mail.send(table, sender, file)

    @staticmethod
    def receive_mail(
        text: str, path: FilePath, seat: str | None = None, if_turn: int | None = None
    ) -> "Received":
        """Check a turn file's text, and start or extend the copy at `path`, which is `seat`'s."""
        from .together import mail

        return mail.receive(text, Path(path), seat, if_turn)

    # Inside

    def _story(self) -> History:
        if self._history is None:
            self._history = History(self._log)
        return self._history

    def _past(self) -> History:
        """A history up to the present head, which later writes leave as it is."""
        history = History(self._log)
        history.advance(self._log.length())
        return history

    def _now(self) -> Table:
        head = self._log.head()
        if head is None:
            raise DamagedGame(1, "the first event is missing")
        if self._table is None or self._table.hash != head.hash:
            self._table = None
            self._table = Table(self._story(), head)
        return self._table

    @contextmanager
    def _writing(self) -> Iterator[Table]:
        if self._is_export:
            raise BadInput(
                "read-only",
                f"{self._log.name} is an export. To play on, run `empire import` on it first.",
            )
        try:
            with self._log.writing():
                table = self._now()
                table.catch_up()  # a log that was cut short may still owe a digest
                table.flush()
                table.begin_command()
                yield table
                table.flush()
        except BaseException:
            self._history = self._table = None  # they may be ahead of the file
            raise

    def _require_move(self, table: Table, seat: int | None) -> None:
        """In a mailed copy, only the seat that is to move may write."""
        if self._log.correspondents():
            from .together import mail

            mail.require_move(table, seat)

    def _seat(self, name: str) -> int:
        seats = self._story().setup.seats
        if seat := find_name(name, seats):
            return seats.index(seat)
        raise BadInput(
            "unknown-seat", f"There is no seat {quote(name)}. The seats are: {', '.join(seats)}."
        )

    def _onlooker(self, seat: str | None) -> int | None:
        return None if seat is None else self._seat(seat)

    def _view(self, seat: int | None, at: int | None) -> View:
        if at is None:
            table = self._now()
            return views.view(table.history, table.state, seat)
        history = self._past()
        return views.view(history, history.state_at(history.turn_start(at)), seat)

    def _rewind(self, kind: str, seat: str, if_turn: int | None) -> UndoResult:
        number = self._seat(seat)
        with self._writing() as table:
            if if_turn not in (None, table.state.turn):
                return UndoResult(orders=[])
            self._require_move(table, number)
            history, name = table.history, table.state.seats[number]
            data, spans = undo.plan(history, name, kind)
            table.write(table.state.turn, name, kind, data)
            orders = views.phrases(history, undo.events_in(history, spans), name)
        self._table = None
        return UndoResult(orders=orders)
