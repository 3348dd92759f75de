"""A game with its log, and all that can be done with it."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Self

from ._core import EVERYONE
from .errors import BadInput
from .play.acts import new_hosting
from .play.playable import Playable
from .play.setup import Scenario, new_secret, new_setup
from .play.table import PUBLIC
from .reading.inputs import FilePath
from .ruleset import Json
from .saves import NATIVE
from .shapes import AuditReport, Frame, NewsItem, Progress, Review, Status, UndoResult
from .simulation import Simulation
from .store import copies, finding, news, public, retelling, undo
from .store.audit import audit
from .store.files import ANYONE, mode_of, new_game
from .store.history import History
from .store.log import Log, owner_of
from .store.recorder import Recorder, write_start
from .store.table import StoredTable

if TYPE_CHECKING:
    from .together.host import Host
    from .together.mail import Received, Sent
    from .together.receipts import Receipt


class Game(Playable):
    """One game. Get it from `create` or `open`, and close it or use it in a `with`.

    Every call sees what other processes have written. A method that writes takes `if_turn`: it
    does nothing unless the game is at that turn. Where a seat may be None, that is the referee.
    `Game.PUBLIC` stands for a seat in `view`, `status`, `news`, `log`, `replay` and `review`.
    """

    PUBLIC = PUBLIC

    _table: StoredTable

    # What it shares with Simulation. They are named again since `vars(Game)` is pinned.
    rules, players = vars(Playable)["rules"], vars(Playable)["players"]
    scenario = Playable.scenario
    view, referee_view = Playable.view, Playable.referee_view
    legal, hint, odds, route = Playable.legal, Playable.hint, Playable.odds, Playable.route
    advice, end_turns, say = Playable.advice, Playable.end_turns, Playable.say
    order, play_ai, stand_in = Playable.order, Playable.play_ai, Playable.stand_in

    def __init__(self, log: Log, is_export: bool = False, mode: int = ANYONE) -> None:
        self._log, self._mode = log, mode
        self._table = StoredTable(log, _guard_mailed_copy, is_export)
        self._newsroom: news.Newsroom | None = None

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
        *,
        deadline: str | None = None,
        lapses: int | None = None,
        press: str = "open",
    ) -> Self:
        """Start a game in a new file, or in memory if `path` is None."""
        hosting = new_hosting(deadline, lapses, press)
        setup = new_setup(rules, players, seed, options or {}, scenario, undo, max_turns)
        return cls._make(
            path, ANYONE, lambda log: write_start(log, setup._replace(hosting=hosting))
        )

    @classmethod
    def _make(cls, path: FilePath | None, mode: int, fill: Callable[[Log], object]) -> Self:
        if path is not None:
            with new_game(Path(path), mode) as log:
                fill(log)
            return cls.open(path)
        with ExitStack() as unless_whole:
            log = unless_whole.enter_context(closing(Log.create(None, "the game")))
            with log.writing():
                fill(log)
            unless_whole.pop_all()
        return cls(log, mode=mode)

    @classmethod
    def open(cls, path: FilePath) -> Self:
        """Open a game file, or an export, which can be read but not played."""
        return cls(*copies.open_log(Path(path)), mode_of(Path(path)))

    @classmethod
    def import_from(
        cls,
        source: FilePath | BinaryIO,
        path: FilePath,
        format: str | None = None,
        progress: Progress | None = None,
        options: Mapping[str, object] | None = None,
    ) -> Self:
        """Check an exported game, and make a new game file of it. The format shows by itself.

        `options` are for another program's saved game, which may not say all of its own.
        """
        copies.import_game(_file(source), Path(path), format, progress, options or {})
        return cls.open(path)

    def close(self) -> None:
        self._log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def undo_mode(self) -> str:
        return self._table.setup.undo

    @property
    def mail_seat(self) -> str | None:
        """Whose copy this is, in a game that is played by mail."""
        return owner_of(self._log.correspondents())

    @property
    def hosting(self) -> Json:
        """How it is run: `deadline` in seconds, `paused`, `lapses`, `press` and `export`."""
        return self._table.latest_setup().hosting._asdict()

    # Looking

    def status(self, seat: str | None, at: int | None = None) -> Status:
        status = super().status(seat, at)
        if at is None and self._table.setup.hosting.deadline:
            from .together.deadlines import awaited_move, due_in_utc

            status["due"] = due_in_utc(awaited_move(self._table.recorder()))
        return status

    def receipt(self) -> "Receipt":
        """What binds the host to the secret, and to the log up to the start of this turn.

        It is the same for every seat. `audit` checks it, once the host has given up the log.
        """
        from .together import receipts

        return receipts.issue(self._table.fixed_history())

    def news(self, seat: str | None, unseen: bool = False, at: int | None = None) -> list[NewsItem]:
        """What the seat has seen since it last ended its turn itself, and its recent messages.

        With `unseen`, only what came after its last command, which a reply to the next one shows.
        With `at`, the news as it stood when that turn began.
        """
        state, number = self._table.now().state, self._table.audience(seat)
        history = self._table.history
        if at is not None:
            last, history = history.turn_start(at), History(self._log)
            history.advance(last)
            state = history.state_at(last)
        if number == EVERYONE and unseen:
            raise BadInput("usage", "The public gives no commands, so leave out `unseen`.")
        if number == EVERYONE:
            return public.news(history, state)
        if unseen and number is not None:
            return news.unseen(history, state, number)
        if self._newsroom is None or self._newsroom.history is not history:
            self._newsroom = news.Newsroom(history)
        return self._newsroom.news(state, number)

    def log(
        self,
        seat: str | None,
        since: int = 1,
        until: int | None = None,
        kind: str | Sequence[str] | None = None,
        unit: str | None = None,
    ) -> Iterator[Json]:
        """A seat's orders and news in some turns. The referee gets the rows themselves.

        `kind` keeps the entries of one kind or of several, and `unit` those that name a piece.
        """
        history, number = self._table.fixed_history(), self._table.audience(seat)
        return finding.find(history, number, since, until, kind or (), unit)

    def replay(self, seat: str | None, since: int = 1) -> Iterator[Frame]:
        """A frame for the start of each turn, and one for the game as it stands."""
        history, number = self._table.fixed_history(), self._table.audience(seat)
        return retelling.frames(history, number, since)

    def turn_named(self, name: str) -> int:
        """The number of a turn that has a name, such as the phase S1901M."""
        return public.turn_named(self._table.fixed_history(), name)

    def review(
        self,
        seat: str | None,
        at: int | None = None,
        playouts: int | None = None,
        progress: Progress | None = None,
    ) -> Review:
        """Who was winning, where it turned, the luck and the mistakes.

        Until the game is over, a seat's review is built from its own knowledge alone. With
        `playouts`, the position is also played out that often: as it stands, or as `at` began.
        """
        from .review.reviewing import review

        if seat != PUBLIC:
            return review(self._table, self._table.onlooker(seat), at, playouts, progress)
        if self._table.now().state.winners is None:
            raise BadInput(
                "not-public", "A review is public only once the game is over. Ask again then."
            )
        return review(self._table, None, at, playouts, progress) | {"public": True}

    # Playing

    def advance(
        self, if_turn: int | None = None, if_awaiting: str | None = None, if_due: bool = False
    ) -> list[str]:
        """Enforce a deadline: end the turn of every seat that is awaited. Gives those seats.

        A computer plays its turn. Anyone else's missing orders are treated as the rules say.
        With `if_awaiting`, it does nothing unless that seat is awaited; and with `if_due`, unless
        the game's own deadline has passed.
        """
        from .together import deadlines

        return deadlines.advance(self._table, if_turn, self._table.onlooker(if_awaiting), if_due)

    def undo(self, seat: str, if_turn: int | None = None) -> UndoResult:
        """Take back the seat's last command, and all that followed from it."""
        return self._rewind("undo", seat, if_turn)

    def redo(self, seat: str, if_turn: int | None = None) -> UndoResult:
        return self._rewind("redo", seat, if_turn)

    def _rewind(self, kind: str, seat: str, if_turn: int | None) -> UndoResult:
        table = self._table
        number = table.seat(seat)
        with table.writing() as play:
            if not play.is_at(if_turn):
                return UndoResult(orders=[])
            table.require_move(number)
            history, name = table.history, play.state.seats[number]
            data, spans = undo.plan(history, name, kind)
            table.recorder().write(number, kind, data)
            orders = retelling.phrases(history, undo.events_in(history, spans), name)
        table.forget()
        return UndoResult(orders=orders)

    # For whoever holds the file

    @property
    def host(self) -> "Host":
        """The host's acts: `game.host.seat("bob", "standard")`."""
        from .together.host import Host

        return Host(self._table)

    def audit(
        self,
        head: str | None = None,
        progress: Progress | None = None,
        receipt: str | Sequence[str] = (),
    ) -> AuditReport:
        """Refold and check the whole log. It must also hold any `head`, and honour each receipt."""
        if receipt or isinstance(receipt, str):
            from .together import receipts

            claims = receipts.read_receipts(receipt)
            return receipts.hold_to(claims, self._log, self.audit(head, progress))
        if head is not None:
            head = head.strip().lower()
            if not re.fullmatch("[0-9a-f]{64}", head):
                raise BadInput(
                    "bad-option", "A head is 64 hex digits. Copy it whole from an earlier audit."
                )
        if not self._table.is_export:
            return audit(self._log, head, progress)
        with self._log.writing():  # an export has no snapshots, and each undo would need one
            return audit(self._log, head, progress, keep_snapshots=True)

    def simulate(self, at: int | None = None, seed: str | None = None) -> Simulation:
        """The whole game as it stands, or as turn `at` began, to play on with no log.

        It meets the dice that this game would, unless a seed gives it others.
        """
        play = self._when(at).copy()
        if seed is not None:
            play.state.change_dice(new_secret(seed))
        return Simulation(play)

    def export(
        self, path: FilePath | BinaryIO, format: str = NATIVE, progress: Progress | None = None
    ) -> None:
        """Write the log as JSON Lines, gzipped if the name ends .gz; or in another format."""
        copies.export(self._log, _file(path), format, self._mode, progress)

    def fork(
        self,
        path: FilePath | None,
        at: int | None = None,
        progress: Progress | None = None,
        salvage: bool = False,
    ) -> Self:
        """Copy the game, whole or up to the start of a turn, to a new file or into memory.

        A damaged game is refused, or with `salvage` is copied as far as its last good event.
        """
        if at is not None:
            last = self._table.fixed_history().turn_start(at)
        else:
            last = self.audit()["events"] if salvage else self._log.length()
        events = self._log.between(1, last)
        return self._make(path, self._mode, lambda log: copies.fill(log, events, progress))

    def send_mail(
        self, seat: str, path: FilePath | None = None, if_turn: int | None = None
    ) -> "Sent":
        """Play the awaited computers, and make a turn file. This copy is the seat's from now on."""
        from .together import mail

        table = self._table
        sender, file = table.setup.seats[table.seat(seat)], None if path is None else Path(path)
        if not table.now().is_at(if_turn):
            return mail.Sent(to=None, head=table.recorder().hash, text="")
        mail.require_sender(table.recorder(), sender, file)
        self.play_ai(to_end=True, if_turn=if_turn)
        with table.writing():
            return mail.send(table.recorder(), sender, file, self._mode)

    @staticmethod
    def receive_mail(
        text: str,
        path: FilePath,
        seat: str | None = None,
        if_turn: int | None = None,
        mode: int = ANYONE,
    ) -> "Received":
        """Check a turn file's text, and start or extend the copy at `path`, which is `seat`'s.

        A new copy gets the permissions in `mode`, less the umask.
        """
        from .together import mail

        return mail.receive(text, Path(path), seat, if_turn, mode)


def _file(file: FilePath | BinaryIO) -> Path | BinaryIO:
    return Path(file) if isinstance(file, str | os.PathLike) else file


def _guard_mailed_copy(head: Recorder, seat: int | None) -> None:
    """In a mailed copy, only the seat that is to move may write."""
    if head.history.log.correspondents():
        from .together import mail

        mail.require_move(head, seat)
