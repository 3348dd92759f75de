"""A bot that is a Python function, spoken to in the same lines as a program. It knows no game."""

import io
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib import import_module, util
from operator import attrgetter
from pathlib import Path
from threading import current_thread, main_thread
from time import monotonic
from types import ModuleType
from typing import Any

import orjson

from ..errors import BadInput
from ..reading.text import quote
from ..ruleset import Json
from .bot_process import LAST_WORDS, Fault, one_line

Function = Callable[[Json], Any]


class Terminated(SystemExit):
    """For a signal handler to raise, so that it is not taken for a function's own `sys.exit`."""


class _Overrun(BaseException):
    """Not an Exception, which a bot might well catch."""


@dataclass(frozen=True, repr=False)
class NamedFunction:
    """A function that each process imports for itself, so that only its name has to travel."""

    source: str  # a module, or a file that ends in .py
    name: str

    def __repr__(self) -> str:
        return f"py:{self.source}:{self.name}"

    def __call__(self, question: Json) -> Any:
        return self.load()(question)

    def load(self) -> Function:
        return _load(self, Path.cwd())


@cache
def _load(named: NamedFunction, folder: Path) -> Function:
    try:
        with _muffled(_Tail()):
            function: Function = attrgetter(named.name)(_import(named.source, folder))
    except Terminated:
        raise
    except (Exception, SystemExit) as error:
        raise _cannot_load(named, _describe(error)) from None
    if not callable(function):
        raise _cannot_load(named, f"It is a {type(function).__name__}, which cannot be called.")
    return function


def _import(source: str, folder: Path) -> ModuleType:
    """The search path begins as it would for `python FILE.py` or `python -m MODULE`."""
    file = (folder / source).resolve() if source.endswith(".py") else None
    if (first := str(file.parent if file else folder)) not in sys.path:
        sys.path.insert(0, first)
    if file is None:
        return import_module(source)
    name = str(file.with_suffix("")).replace(".", "_")  # old/bot.py may meet new/bot.py
    spec = util.spec_from_file_location(name, file)
    assert spec is not None
    assert spec.loader is not None
    sys.modules[name] = module = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _cannot_load(named: NamedFunction, cause: str) -> BadInput:
    return BadInput(
        "bad-bot",
        f"Cannot load {quote(named.name)} from {quote(named.source)}. {cause} "
        "Name a function as py:MODULE:FUNCTION or py:FILE.py:FUNCTION.",
    )


class BotFunction:
    """What `BotProcess` is to a program."""

    def __init__(self, function: Function) -> None:
        self._function, self._printed = function, _Tail()

    @property
    def last_words(self) -> str:
        return one_line(self._printed.kept)

    def ask(self, question: bytes, seconds: float, room: int) -> bytes:
        """By way of JSON, the function shares nothing with the game and has no other powers."""
        try:
            return orjson.dumps(answer := self._call(orjson.loads(question), seconds))
        except orjson.JSONEncodeError as error:
            evidence = f"It returned a {type(answer).__name__}. {error}."
            raise Fault("gave an answer that is not JSON", evidence) from None

    def stop(self, politely: bool = False) -> None:
        return

    def _call(self, question: Json, seconds: float) -> Any:
        late = f"gave no answer within {seconds:g} s (--bot-timeout allows longer)"
        with ExitStack() as stack:
            # One that Python code handed us prints where that code does.
            if isinstance(self._function, NamedFunction):
                stack.enter_context(_muffled(self._printed))
            began = monotonic()
            try:
                with _alarm(seconds):
                    answer = self._function(question)
            except (KeyboardInterrupt, Terminated):
                raise
            except _Overrun as error:
                raise Fault(late, f"It was interrupted{_last_line(error)}.") from None
            except BaseException as error:
                raise Fault("raised an exception", _describe(error)) from None
            if monotonic() - began > seconds:
                raise Fault(late)
        return answer


def _describe(error: BaseException) -> str:
    summary = traceback.format_exception_only(error)
    words = " ".join("".join(summary).split())[:LAST_WORDS].rstrip(".")
    return f"{words}{_last_line(error)}."


def _last_line(error: BaseException) -> str:
    """Where the bot's own code last was: a line of Empire's or of a library would not help."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.line and not Path(frame.filename).is_relative_to(Path(__file__).parents[1])
    ]
    libraries = Path(os.__file__).parent
    own = [
        frame
        for frame in frames
        if not (path := Path(frame.filename)).is_relative_to(libraries)
        and "site-packages" not in path.parts
        and path.suffix == ".py"
    ]
    # An installed bot is itself among the libraries.
    if not (own := own or [each for each in frames if Path(each.filename).parent != libraries]):
        return ""
    last = own[-1]
    return f", at {Path(last.filename).name} line {last.lineno}: {(last.line or '')[:LAST_WORDS]}"


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Only the main thread hears signals, and a timer that is due sooner is left to run."""
    pending, interval = signal.getitimer(signal.ITIMER_REAL)
    handler = signal.getsignal(signal.SIGALRM)
    if current_thread() is not main_thread() or handler is None or 0 < pending <= seconds:
        yield
        return

    def interrupt(*_: object) -> None:
        raise _Overrun

    began = monotonic()
    signal.signal(signal.SIGALRM, interrupt)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds, 1)  # again, should the bot swallow it
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    finally:
        signal.signal(signal.SIGALRM, handler)
        left = max(pending - (monotonic() - began), 0.001) if pending else 0
        signal.setitimer(signal.ITIMER_REAL, left, interval)


class _Tail(io.BytesIO):
    """A stream that keeps only the end of what is written to it."""

    kept = b""

    def write(self, data: Any) -> int:
        self.kept = (self.kept + data)[-LAST_WORDS:]
        return len(data)

    def close(self) -> None:
        """A bot's logger may hold on to it, and each question wraps it anew."""


@contextmanager
def _muffled(tail: _Tail) -> Iterator[None]:
    """Keep what a bot prints out of our output. Threads share the streams, so only one may."""
    if current_thread() is not main_thread():
        yield
        return
    text = io.TextIOWrapper(tail, "utf-8", "replace", write_through=True)
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(text))
        stack.enter_context(redirect_stderr(text))
        if ours := sys.__stdout__:  # compiled code and child processes write to its descriptor
            ours.flush()
            stack.callback(os.close, saved := os.dup(1))
            stack.callback(os.dup2, saved, 1)
            stack.callback(ours.flush)
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), 1)
        yield
