"""The truth, and the playing of phases. No seat's output is made from it."""

from ._rules import *  # noqa: F403  (_rules.pyi lists the names)
