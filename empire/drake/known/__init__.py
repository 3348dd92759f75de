"""What every seat knows, which is all but the dice to come."""

from ._known import *  # noqa: F403  (_known.pyi lists the names)
