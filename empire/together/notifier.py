"""The host's command for notices: run with no shell, given one line, and stopped if it hangs."""

import os
import shlex
import shutil
import signal
import subprocess
from contextlib import suppress
from tempfile import TemporaryFile

import orjson

from ..errors import BadInput
from ..reading.text import quote
from .notices import Notice

MAX_SECONDS = 3600
LAST_WORDS = 400  # bytes kept from the end of what it printed


class Undelivered(Exception):
    """The argument says what the command did."""


class Command:
    def __init__(self, text: str, seconds: float) -> None:
        """Words are quoted as in a shell, but nothing is expanded."""
        if not 0 < seconds <= MAX_SECONDS:
            raise BadInput(
                "bad-option",
                f"Give --notify-timeout in seconds, above 0 and up to {MAX_SECONDS:,}.",
            )
        try:
            self._words, self._seconds = shlex.split(text), seconds
        except ValueError as problem:
            raise BadInput(
                "bad-option", f"Cannot read the notifier {quote(text)}: {problem}. Mend it."
            ) from None
        if not self._words:
            raise BadInput("bad-option", "--notify needs a command. Give one, or leave it out.")

    def __call__(self, notice: Notice) -> None:
        if shutil.which(self._words[0]) is None:
            raise Undelivered(f"{quote(self._words[0])} is no program that can be run")
        # Not a pipe, which a child that it leaves running, as `mail` does, would hold open.
        with TemporaryFile() as printed:
            process = subprocess.Popen(
                self._words,
                stdin=subprocess.PIPE,
                stdout=printed,
                stderr=printed,
                start_new_session=True,  # so that whatever it starts can be stopped with it
            )
            try:
                line = orjson.dumps(notice, option=orjson.OPT_APPEND_NEWLINE)
                process.communicate(line, self._seconds)
            except subprocess.TimeoutExpired:
                raise Undelivered(f"it was stopped after {self._seconds:g} s") from None
            finally:
                if process.returncode is None:
                    with suppress(ProcessLookupError, PermissionError):  # all of them have gone
                        os.killpg(process.pid, signal.SIGKILL)
                    process.wait()
            if process.returncode:
                printed.seek(max(0, printed.seek(0, os.SEEK_END) - LAST_WORDS))
                words = " ".join(printed.read(LAST_WORDS).decode(errors="replace").split())
                raise Undelivered(f"exit {process.returncode}" + (f", {words}" if words else ""))
