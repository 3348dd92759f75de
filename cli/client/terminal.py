"""What the client needs of a terminal."""

import shutil
import sys

from empire import BadInput

from .. import output

LEAST_COLUMNS, LEAST_LINES = 72, 20


def cramped(columns: int, lines: int) -> str | None:
    """What is wrong with a terminal of this size, if anything."""
    if columns >= LEAST_COLUMNS and lines >= LEAST_LINES:
        return None
    return (
        f"The terminal is {columns}x{lines}, and the client needs "
        f"{LEAST_COLUMNS}x{LEAST_LINES}. Enlarge the window."
    )


def require_terminal() -> None:
    # Textual reads standard input, draws on standard error and measures standard output.
    if not (output.is_terminal() and sys.stdin.isatty() and sys.stderr.isatty()):
        raise BadInput(
            "no-terminal",
            "The client needs a terminal that can move its cursor. Run it in one, with no pipe "
            "or redirection (over ssh, add -t), or play by commands such as `empire map`.",
        )
    if fault := cramped(*shutil.get_terminal_size()):
        raise BadInput("small-terminal", fault)
