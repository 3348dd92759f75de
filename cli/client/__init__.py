"""The full-screen client. Textual is slow to import, so that waits until there is a terminal."""

import os
import shutil
import sys
from pathlib import Path

from empire import BadInput

from .. import output

__all__ = ["play", "play_seat"]

LEAST_COLUMNS, LEAST_LINES = 72, 20


def play(path: Path, seat: str | None = None, sound: bool = False) -> None:
    """Play at this keyboard, as one seat or as every person. With no file, offer set-up."""
    _require_terminal()
    from .app import Client

    Client(path, seat, sound=sound, may_set_up=True).run_to_the_end()


def play_seat(path: str | os.PathLike[str], seat: str) -> None:
    """Play one seat of an existing game, for someone who may do nothing else on this machine."""
    _require_terminal()
    # An SSH client may be allowed to set variables, and these name files to write and code to load.
    for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
        del os.environ[name]
    from .app import Client

    Client(Path(path), str(seat)).run_to_the_end()


def cramped(columns: int, lines: int) -> str | None:
    """What is wrong with a terminal of this size, if anything."""
    if columns >= LEAST_COLUMNS and lines >= LEAST_LINES:
        return None
    return (
        f"The terminal is {columns}x{lines}, and the client needs "
        f"{LEAST_COLUMNS}x{LEAST_LINES}. Enlarge the window."
    )


def _require_terminal() -> None:
    # Textual reads standard input, draws on standard error and measures standard output.
    if not (output.is_terminal() and sys.stdin.isatty() and sys.stderr.isatty()):
        raise BadInput(
            "no-terminal",
            "The client needs a terminal that can move its cursor. Run it in one, with no pipe "
            "or redirection (over ssh, add -t), or play by commands such as `empire map`.",
        )
    if fault := cramped(*shutil.get_terminal_size()):
        raise BadInput("small-terminal", fault)
