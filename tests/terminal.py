"""Running the installed command on a pseudo-terminal."""

import os
import select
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


def typed_on_a_terminal(command, cue, keys):
    """The exit code and the output of a program that is sent keys once it has written `cue`."""
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    environment = os.environ | {"TERM": "xterm-256color", "EMPIRE_TRACEBACK": ""}
    written = b""
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, env=environment, **streams) as process:
        os.close(theirs)
        with suppress(OSError):  # how Linux says that the other end has closed
            while select.select([ours], [], [], 60)[0] and (chunk := os.read(ours, 65536)):
                written += chunk
                if keys and cue in written:
                    keys = keys[os.write(ours, keys) :]
        with suppress(subprocess.TimeoutExpired):
            process.wait(30)
        process.kill()
    os.close(ours)
    return process.returncode, written.decode()
