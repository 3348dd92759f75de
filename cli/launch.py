"""The entry point. A command is mostly start-up, so the tricks that shorten it are all here."""

import gc
import os
import sys
from importlib import import_module
from typing import NoReturn


def main() -> NoReturn:
    try:
        sys.exit(_run())
    except KeyboardInterrupt:
        sys.exit(130)


def _run() -> int:
    _stand_in_for_closed_streams()
    gc.disable()  # importing makes many objects and no garbage
    _import_sqlite_utils_alone()
    from .app import run
    from .output import ReaderGone

    gc.freeze()
    gc.enable()
    try:
        return run(sys.argv[1:])
    except (BrokenPipeError, ReaderGone):  # as `head` does
        return 141
    finally:
        _drop_what_cannot_be_written()


def _stand_in_for_closed_streams() -> None:
    """Python makes them None. Opened the wrong way round, they fail as any bad file does."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_WRONLY if mode == "r" else os.O_RDONLY)
            setattr(sys, name, os.fdopen(descriptor, mode))


def _drop_what_cannot_be_written() -> None:
    """Python would try again as it exits, complain, and change the exit code."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _import_sqlite_utils_alone() -> None:
    """It imports numpy and pandas wherever they are installed, which takes three times as long."""
    hidden = [name for name in ("numpy", "pandas") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes it fail
    try:
        import_module("sqlite_utils")
    finally:
        for name in hidden:
            del sys.modules[name]
