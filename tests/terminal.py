"""Running the installed command on a pseudo-terminal."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

EMPIRE = [sys.executable, "-m", "empire_cli"]


def on_a_terminal(*arguments, program=EMPIRE, size=(24, 80), **settings):
    """All that a command writes to a terminal of that many lines and columns."""
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, size)
    environment = os.environ | {"TERM": "xterm-256color"} | settings
    chunks = []
    with subprocess.Popen(
        [*program, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ):
        os.close(theirs)
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(ours, 65536):
                chunks.append(chunk)
    os.close(ours)
    return b"".join(chunks).decode().replace("\r\n", "\n")
