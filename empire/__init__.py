"""Empire: turn-based wargames on an event log. All that is public is named here."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import BadInput, DamagedGame, EmpireError, GameBusy, MalformedOrder, OrderRefused
from .game import Game
from .play.judging import adjudicate, what_if
from .simulation import Simulation

if TYPE_CHECKING:
    from .arena.tournament import run_tournament
    from .review.tables import tabulate
    from .together.listing import list_games
    from .together.tending import tend

__all__ = [
    "BadInput",
    "DamagedGame",
    "EmpireError",
    "Game",
    "GameBusy",
    "MalformedOrder",
    "OrderRefused",
    "Simulation",
    "adjudicate",
    "list_games",
    "run_tournament",
    "tabulate",
    "tend",
    "what_if",
]

# No other command should wait for these, or for the process pool and sqlite-utils that some bring.
_LATE = {
    "list_games": ".together.listing",
    "run_tournament": ".arena.tournament",
    "tabulate": ".review.tables",
    "tend": ".together.tending",
}


def __getattr__(name: str) -> object:
    if name not in _LATE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LATE[name], __name__), name)
