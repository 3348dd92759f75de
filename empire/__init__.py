"""Empire: turn-based wargames on an event log. All that is public is named here."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import BadInput, DamagedGame, EmpireError, GameBusy, MalformedOrder, OrderRefused
from .game import Game
from .play.judging import adjudicate
from .simulation import Simulation

if TYPE_CHECKING:
    from .arena.tournament import run_tournament
    from .review.tables import tabulate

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
    "run_tournament",
    "tabulate",
]

# These bring a process pool or sqlite-utils with them, which no other command should wait for.
_LATE = {"run_tournament": ".arena.tournament", "tabulate": ".review.tables"}


def __getattr__(name: str) -> object:
    if name not in _LATE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LATE[name], __name__), name)
