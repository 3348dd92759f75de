"""The calls that a game with its log and a game without one have in common."""

from collections.abc import Callable, Sequence
from functools import partial

from .._core import State
from ..reading.text import fold_case
from ..ruleset import Json, Setup, find_ruleset
from ..shapes import (
    Advice,
    AiResult,
    EndResult,
    OrderResult,
    PlayerEntry,
    Progress,
    ScenarioEntry,
    Status,
    View,
)
from . import views
from .batch import give_letter, give_orders
from .computers import Run, play_computer, require_level
from .hints import advise, hint
from .messages import message_data, press_of, require_press
from .table import PUBLIC, Table
from .turns import Play
from .waiting import end_turns


class Playable:
    """A method that writes takes `if_turn`: it does nothing unless the game is at that turn.

    Where a seat may be None, that is the referee.
    """

    _table: Table

    @property
    def rules(self) -> str:
        return self._table.setup.rules

    @property
    def players(self) -> list[PlayerEntry]:
        return views.players(self._table.latest_setup())

    def scenario(self) -> ScenarioEntry | None:
        """Its name, briefing and goal, which every seat knows."""
        setup = self._table.setup
        return find_ruleset(setup.rules).describe(setup)

    # Looking

    def view(self, seat: str, at: int | None = None) -> View:
        """All that a seat knows now, or knew when turn `at` began."""
        if seat == PUBLIC:
            return self._for_the_public(views.public_view, at)
        return self._view(self._table.seat(seat), at)

    def referee_view(self, at: int | None = None) -> View:
        return self._view(None, at)

    def _view(self, seat: int | None, at: int | None) -> View:
        play = self._when(at)
        return views.view(play.setup, play.state, seat)

    def status(self, seat: str | None, at: int | None = None) -> Status:
        if seat == PUBLIC:
            status = self._for_the_public(views.public_status, at)
        else:
            play = self._when(at)
            deals = partial(_deals, play)
            status = views.status(play.setup, play.state, self._table.onlooker(seat), deals)
        return Status(**status, due=None)  # only a game with a log has a clock

    def _for_the_public(self, build: Callable[[Setup, State, bool], View], at: int | None) -> View:
        now = self._table.now()
        play = now if at is None else self._table.play_when(at)
        return build(play.setup, play.state, now.state.winners is not None)

    def _when(self, at: int | None) -> Play:
        return self._table.now() if at is None else self._table.play_when(at)

    def legal(self, seat: str, unit: str | None = None) -> list[str]:
        """Orders that the seat may give now: none, if it is not its turn."""
        play, number = self._table.now(), self._table.seat(seat)
        orders = play.ruleset.legal(play.knowledge(number), unit)
        return orders if play.state.winners is None and play.state.accepts(number) else []

    def hint(self, seat: str, unit: str | None = None) -> list[str]:
        """The orders that the master would give. Nothing is done, and no dice are looked at."""
        return hint(self._table.now(), self._table.seat(seat), unit)

    def advice(self, seat: str, unit: str | None = None) -> list[Advice]:
        """The same hint, grouped by purpose and with its reasons."""
        return advise(self._table.now(), self._table.seat(seat), unit)

    def odds(self, seat: str, unit: str, direction: str) -> Json:
        play = self._table.now()
        return play.ruleset.odds(play.knowledge(self._table.seat(seat)), unit, direction)

    def route(self, seat: str, unit: str, place: str) -> list[list[int]]:
        """The squares that `goto` would take a unit over by itself, on the seat's own map."""
        play = self._table.now()
        return play.ruleset.route(play.knowledge(self._table.seat(seat)), unit, place)

    # Playing

    def order(
        self,
        seat: str | None,
        *orders: str,
        keep_going: bool = False,
        if_turn: int | None = None,
        letter: Sequence[str] = (),
    ) -> OrderResult:
        """Give orders, as one command. The computer seats do not play until `play_ai`.

        A refused order raises OrderRefused, and those before it stay. With `keep_going` it is
        listed in the result instead. The lines of a `letter` follow the orders, and the rules may
        pass over its prose. The referee gives orders for the seats that their headings name.
        """
        number = None if seat is None else self._table.seat(seat)
        with self._table.writing() as play:
            if not ((orders or letter) and play.is_at(if_turn)):
                return OrderResult(applied=0, news=[], refused=[])
            for each in range(len(play.state.seats)) if number is None else [number]:
                self._table.require_move(each)
            if letter or number is None:
                result, refusal = give_letter(play, number, orders, letter, keep_going)
            else:
                result, refusal = give_orders(play, number, orders, keep_going)
        if refusal:  # only now, so that the orders before it are committed
            raise refusal
        return result

    def end_turns(
        self, seat: str, turns: int, if_turn: int | None = None, progress: Progress | None = None
    ) -> EndResult:
        """End this turn and play the computers, and so on until something needs the player."""

        def end(turn: int | None) -> OrderResult:
            return self.order(seat, "end", if_turn=turn)

        number, play_ai = self._table.seat(seat), partial(self.play_ai, watcher=seat)
        return end_turns(self._table, number, turns, if_turn, end, play_ai, progress)

    def say(self, seat: str, to: Sequence[str], text: str, if_turn: int | None = None) -> list[str]:
        """Send a message to some seats, or to "all". Gives those that it went to.

        Computers do not answer until `play_ai`.
        """
        seats, sender = self._table.setup.seats, self._table.seat(seat)
        names = [to] if isinstance(to, str) else to
        if any(fold_case(name) == "all" for name in names):
            names = [name for name in seats if name != seats[sender]]
        addressees = [seats[number] for number in sorted(set(map(self._table.seat, names)))]
        data = message_data(addressees, text)
        with self._table.writing() as play:
            if not play.is_at(if_turn):
                return []
            require_press(play.setup, seats[sender], addressees)
            self._table.require_move(sender)
            play.say(sender, data)
        return addressees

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
        run = Run(self._table, turns, to_end, self._table.onlooker(watcher), progress)
        return run.play(if_turn)

    def stand_in(self, seat: str, level: str = "standard", if_turn: int | None = None) -> AiResult:
        """Have the computer play the rest of one seat's turn, whoever holds that seat."""
        number = self._table.seat(seat)
        require_level(level)
        with self._table.writing() as play:
            if not play.is_at(if_turn) or number not in play.state.awaiting():
                return AiResult(played=0, gave_up=False, news=[])
            self._table.require_move(number)
            reports: views.Reports = []
            play_computer(play, number, level, reports)
        return AiResult(played=1, gave_up=False, news=views.tell(play.setup, reports, number))


def _deals(play: Play, seat: int) -> Json:
    press = press_of(play, seat) if play.state.winners is None else None
    return play.ruleset.deals(play.knowledge(seat), press) if press else {}


def table_of(game: Playable) -> Table:
    """The way in for other parts of the service, such as the bots."""
    return game._table
