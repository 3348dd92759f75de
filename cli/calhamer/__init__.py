"""The 1958 game is drawn as the standard one is."""

from ..diplomacy import *  # noqa: F403
