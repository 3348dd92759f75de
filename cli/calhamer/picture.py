"""The 1958 game is painted as the standard one is."""

from ..diplomacy.picture import HEADLINES, PACE, ROUTINE, paint

__all__ = ["HEADLINES", "PACE", "ROUTINE", "paint"]
