"""The 1938 game in the full-screen client."""

from .screen import TableScreen

SCREEN = TableScreen
