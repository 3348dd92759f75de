"""Empire Deluxe in the full-screen client."""

from .screen import WarScreen

SCREEN = WarScreen
