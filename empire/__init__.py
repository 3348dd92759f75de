"""Empire: turn-based wargames on an event log. All that is public is named here."""

from .errors import BadInput, DamagedGame, EmpireError, GameBusy, MalformedOrder, OrderRefused
from .game import Game
from .play.judging import adjudicate
from .simulation import Simulation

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
]
