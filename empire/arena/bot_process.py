"""Someone else's program, spoken to a line at a time, and within bounds. It knows no game."""

import os
import selectors
import shlex
import shutil
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic
from typing import IO, cast

from ..errors import BadInput
from ..reading.text import quote

GRACE_SECONDS = 1  # to leave by itself, once its input or its output has closed
LAST_WORDS = 400  # bytes kept from the end of its standard error
CHUNK = 2**16


class Fault(Exception):
    """What a bot did wrong, as the end of a sentence. `evidence` may show what its seat knows."""

    def __init__(self, what: str, evidence: str = "") -> None:
        super().__init__(what, evidence)
        self.what, self.evidence = what, evidence


class Finished(Fault):
    """It left in good order, after answering all but the last question."""


def split_command(text: str) -> tuple[str, ...]:
    """Words are quoted as in a shell, but nothing is expanded."""
    try:
        words = shlex.split(text)
    except ValueError as problem:
        raise BadInput(
            "bad-bot", f"Cannot read the command {quote(text)}: {str(problem).lower()}. Mend it."
        ) from None
    if not words:
        raise BadInput("bad-bot", 'A bot needs a command after the =, such as "python3 bot.py".')
    return tuple(words)


def require_program(command: Sequence[str]) -> None:
    if shutil.which(command[0]) is None:
        raise _cannot_start(command, "no such program, or it is not executable")


def _cannot_start(command: Sequence[str], cause: str) -> BadInput:
    return BadInput(
        "bad-bot",
        f"Cannot start {quote(command[0])}: {cause}. No shell reads the command, so give a "
        'program\'s name or path and then its arguments, such as "python3 bot.py".',
    )


def one_line(printed: bytes) -> str:
    lines = printed.decode(errors="replace").splitlines()
    return " | ".join(line.strip() for line in lines if line.strip())


class BotProcess:
    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            # In a session of its own, so that whatever it starts can be stopped with it.
            self._process = process = subprocess.Popen(
                command, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise _cannot_start(command, (error.strerror or str(error)).lower()) from None
        pipes = cast(list[IO[bytes]], [process.stdin, process.stdout, process.stderr])
        self._input, self._output, self._errors = pipes
        for each in pipes:
            os.set_blocking(each.fileno(), False)
        self._answered = False
        self._last_words = b""

    @property
    def last_words(self) -> str:
        return one_line(self._last_words)

    def ask(self, question: bytes, seconds: float, room: int) -> bytes:
        """Send a line, and give what comes back: a line, or more than `room` bytes of something."""
        deadline, unsent, answer = monotonic() + seconds, memoryview(question), bytearray()
        # All three pipes are served at once, since a bot may block on any of them.
        with selectors.DefaultSelector() as pipes:
            pipes.register(self._input, selectors.EVENT_WRITE)
            pipes.register(self._output, selectors.EVENT_READ)
            pipes.register(self._errors, selectors.EVENT_READ)
            while (unsent or b"\n" not in answer.lstrip()) and len(answer) <= room:
                if (left := deadline - monotonic()) <= 0:
                    raise Fault(_late(seconds, bool(unsent), bool(answer.strip())))
                for ready, _ in pipes.select(left):
                    if ready.fileobj is self._input:
                        if not (unsent := self._send(unsent)):
                            pipes.unregister(self._input)
                    elif ready.fileobj is self._errors:
                        if not self._hear_errors():
                            pipes.unregister(self._errors)
                    elif chunk := os.read(ready.fd, CHUNK):
                        answer += chunk
                    elif answer.strip():  # the end of the output ends a line too
                        answer, unsent = answer + b"\n", unsent[:0]
                        break
                    else:
                        raise self._departure()
        self._answered = True
        return bytes(answer)

    def stop(self, politely: bool = False) -> None:
        try:
            self._input.close()
            if politely:
                self._wait()
        finally:
            with suppress(ProcessLookupError, PermissionError):  # all of them have gone
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._hear_errors()
            self._output.close()
            self._errors.close()

    def _send(self, unsent: memoryview) -> memoryview:
        try:
            return unsent[os.write(self._input.fileno(), unsent) :]
        except BlockingIOError:
            return unsent
        except BrokenPipeError:  # it may have answered without reading
            return unsent[:0]

    def _hear_errors(self) -> bool:
        """False once there can be no more."""
        try:
            chunk = os.read(self._errors.fileno(), CHUNK)
        except BlockingIOError:
            return True
        self._last_words = (self._last_words + chunk)[-LAST_WORDS:]
        return bool(chunk)

    def _wait(self) -> int | None:
        try:
            return self._process.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return None

    def _departure(self) -> Fault:
        code = self._wait()
        if code is None:
            return Fault("closed its output without answering")
        if code < 0:
            return Fault(f"was killed by signal {-code} ({signal.strsignal(-code)})")
        kind = Finished if code == 0 and self._answered else Fault
        return kind(f"exited with code {code} without answering")


def _late(seconds: float, unread: bool, begun: bool) -> str:
    if unread:
        return f"did not read its question within {seconds:g} s"
    advice = "end it with a newline" if begun else "flush its output"
    return f"gave no answer within {seconds:g} s (it must {advice}; --bot-timeout allows longer)"
