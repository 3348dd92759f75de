"""What a power may know. Nothing here leads to the secret, or to another power's orders."""

from ._known import *  # noqa: F403  (_known.pyi lists the names)
