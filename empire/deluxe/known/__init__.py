"""What a seat may know, and all that follows from that alone. Nothing here sees the truth."""

from ._known import *  # noqa: F403  (_known.pyi lists the names)
