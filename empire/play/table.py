"""Where a game in motion is kept between calls. All that plays is handed one of these."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext

from .._core import EVERYONE
from ..errors import BadInput
from ..reading.text import find_name, quote
from ..ruleset import Setup
from .turns import Play

PUBLIC = "the public"  # in place of a seat, whose name could have no space


class Table(ABC):
    @property
    @abstractmethod
    def setup(self) -> Setup: ...

    def latest_setup(self) -> Setup:
        """With all of the host's acts, whoever wrote them. `setup` may lag, but costs nothing."""
        return self.setup

    def handed_seats(self) -> set[str]:
        """Those that have changed hands."""
        return set()

    @abstractmethod
    def now(self) -> Play:
        """The game as it stands, to look at. It may be another object after any write."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[Play]:
        """The game as it stands, to take steps on. They are kept when the block ends."""

    @abstractmethod
    def play_when(self, turn: int) -> Play:
        """The game as a turn began, to look at or to copy."""

    @abstractmethod
    def require_move(self, seat: int | None) -> None:
        """Refuse a seat, or the referee, that may not write here, whatever the rules say."""

    @abstractmethod
    def needs_a_break(self) -> bool:
        """Whether a long run should end its block of writing at the next turn."""

    def seat(self, name: str) -> int:
        seats = self.setup.seats
        if seat := find_name(name, seats):
            return seats.index(seat)
        raise BadInput(
            "unknown-seat", f"There is no seat {quote(name)}. The seats are: {', '.join(seats)}."
        )

    def onlooker(self, name: str | None) -> int | None:
        """A seat, or None for the referee."""
        return None if name is None else self.seat(name)

    def audience(self, name: str | None) -> int | None:
        """The same, or EVERYONE for the public. Only what serves the public may ask this."""
        return EVERYONE if name == PUBLIC else self.onlooker(name)


class BareTable(Table):
    """One with no log, and so no past and no other writer."""

    def __init__(self, play: Play, readers: Iterable[int] = ()) -> None:
        """`readers` are the seats of programs that will ask for their news."""
        self._play = play
        play.begin(range(len(play.state.seats)) if play.ruleset.computer_reads_news else readers)

    @property
    def setup(self) -> Setup:
        return self._play.setup

    def now(self) -> Play:
        return self._play

    def writing(self) -> AbstractContextManager[Play]:
        return nullcontext(self._play)

    def play_when(self, turn: int) -> Play:
        raise BadInput(
            "no-such-turn",
            "A simulation keeps no past. Keep a `copy()` of each turn that you need.",
        )

    def require_move(self, seat: int | None) -> None:
        return

    def needs_a_break(self) -> bool:
        return False
