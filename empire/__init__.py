"""Empire: turn-based wargames on an event log. All that is public is named here."""

from typing import TYPE_CHECKING

from .errors import BadInput, DamagedGame, EmpireError, GameBusy, MalformedOrder, OrderRefused
from .game import Game
from .play.judging import adjudicate
from .simulation import Simulation

if TYPE_CHECKING:
    from .arena.tournament import run_tournament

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
]


def __getattr__(name: str) -> object:
    """Tournaments bring a process pool with them, which no other command should wait for."""
    if name != "run_tournament":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .arena.tournament import run_tournament

    return run_tournament
