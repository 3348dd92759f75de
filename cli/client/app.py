"""The application: which seat has the keyboard, and noticing what other processes write."""

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import ClassVar, cast

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widget import AwaitMount

from empire import EmpireError, Game

from ..drawing import drawing_for
from ..options import acting_seat, people, people_here
from .board import BoardScreen
from .chair import Chair
from .dialogs import Cramped, Curtain
from .seat import SeatScreen
from .setup import SetupScreen
from .sound import Speaker
from .terminal import cramped

WATCH_SECONDS = 0.5


def screen_for(rules: str) -> Callable[[Chair], SeatScreen]:
    """A game's drawing may have a `client` with a SCREEN. Any other game gets the board."""
    drawing = cast(ModuleType, drawing_for(rules))
    name = f"{drawing.__name__}.client"
    has_own = hasattr(drawing, "__path__") and find_spec(name)
    return import_module(name).SCREEN if has_own else BoardScreen


class Client(App[None]):
    CSS_PATH = "client.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(
        self, path: Path, seat: str | None, sound: bool = False, may_set_up: bool = False
    ) -> None:
        super().__init__()
        self.animation_level = "none"
        self.speaker = Speaker(self.bell) if sound else None
        self.fault: Exception | None = None
        self._path, self._asked_seat = path, seat
        self._game: Game | None = None
        self._seats: list[str] = []  # those that play at this keyboard
        self._opening: AwaitMount | None = None
        if path.exists() or not may_set_up:
            self._take(Game.open(path))

    def run_to_the_end(self) -> None:
        try:
            self.run()
        finally:
            self._put_away()
        if self.fault:
            raise self.fault

    def _take(self, game: Game) -> None:
        try:
            asked = self._asked_seat
            names = (asked is None and people_here(game)) or [acting_seat(game, asked)]
            self._seats = [str(game.status(name)["seat"]) for name in names]
        except BaseException:
            game.close()
            raise
        self._game = game

    def _put_away(self) -> None:
        if self._game:
            self._game.close()
        if self.speaker:
            self.speaker.close()

    def on_mount(self) -> None:
        if self._game:
            self._begin()
        else:
            self.open(SetupScreen(self._path, self._asked_seat, self._created))
        self.set_interval(WATCH_SECONDS, self.watch_the_file)

    def on_unmount(self) -> None:
        self._put_away()

    def _created(self, game: Game) -> None:
        self._take(game)
        self._begin()

    # Seats

    def _awaited(self) -> list[str]:
        assert self._game
        awaiting = self._game.status(self._seats[0])["awaiting"]
        return [seat for seat in self._seats if seat in awaiting]

    def _begin(self) -> None:
        assert self._game
        if set(self._seats) & set(people(self._game)) and not self._awaited():
            with suppress(EmpireError):  # a file that cannot be written can still be looked at
                self._game.play_ai()
        self._call(next(iter(self._awaited() or self._seats)))

    def _call(self, seat: str) -> None:
        if len(self._seats) > 1:
            self._replace(Curtain(seat, lambda: self._sit(seat)))
        else:
            self._sit(seat)

    def _sit(self, seat: str) -> None:
        assert self._game
        screen = screen_for(self._game.rules)(Chair(self._game, self._path, seat))
        self._replace(screen)
        if screen.chair.view["turn"] == 1:
            screen.brief(self.size.width)

    def pass_the_keyboard(self, chair: Chair) -> bool:
        """Draw the curtain if this seat has finished and another here is awaited."""
        if chair.awaited or len(self._seats) == 1 or not (awaited := self._awaited()):
            return False
        self._call(awaited[0])
        return True

    def watch_the_file(self) -> None:
        """Under a menu this waits, so that nothing changes between a question and its answer."""
        screen = self.screen_stack[-1] if self.screen_stack else None
        if isinstance(screen, SeatScreen) and screen.is_mounted and screen.chair.is_behind():
            screen.catch_up()

    # Screens

    def open(self, screen: Screen[None]) -> None:
        self._opening = self.push_screen(screen)

    def _replace(self, screen: Screen[None]) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.open(screen)

    async def on_event(self, event: events.Event) -> None:
        # A key that was typed ahead is meant for the screen that the one before it opened.
        if isinstance(event, events.Key) and self._opening:
            opening, self._opening = self._opening, None
            await opening
        await super().on_event(event)

    def on_resize(self, event: events.Resize) -> None:
        if isinstance(self.screen, Cramped):
            self.pop_screen()
        if fault := cramped(*event.size):
            self.open(Cramped(fault))

    # What Textual would otherwise offer to someone who holds only a seat

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Its own actions save screenshots, suspend to a shell and more."""
        return action in ("quit", "focus_next", "focus_previous")

    def _handle_exception(self, error: Exception) -> None:
        """It would print a traceback with every local value, the game's secret among them."""
        self.fault = self.fault or error
        self.panic()
