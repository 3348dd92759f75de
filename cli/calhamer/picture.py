"""The 1958 game is painted as the standard one is."""

from ..diplomacy.picture import HEADLINES, PACE, events, paint

__all__ = ["HEADLINES", "PACE", "events", "paint"]
