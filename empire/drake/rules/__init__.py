"""The truth: the position with the dice to come, and the passing of turns."""

from ._rules import *  # noqa: F403  (_rules.pyi lists the names)
