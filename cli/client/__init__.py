"""The full-screen client. Textual is slow to import, so that waits until there is a terminal."""

import os
from pathlib import Path

from .terminal import require_terminal

__all__ = ["play", "play_seat"]


def play(path: Path, seat: str | None = None, sound: bool = False) -> None:
    """Play at this keyboard, as one seat or as every person. With no file, offer set-up."""
    require_terminal()
    from .app import Client

    Client(path, seat, sound=sound, may_set_up=True).run_to_the_end()


def play_seat(path: str | os.PathLike[str], seat: str) -> None:
    """Play one seat of an existing game, for someone who may do nothing else on this machine."""
    require_terminal()
    # An SSH client may be allowed to set variables, and these name files to write and code to load.
    for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
        del os.environ[name]
    from .app import Client

    Client(Path(path), str(seat)).run_to_the_end()
