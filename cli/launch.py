"""The entry point. A command is mostly start-up, so the tricks that shorten it are all here."""

import gc
import os
import sys
from typing import NoReturn


def main() -> NoReturn:
    try:
        sys.exit(_run())
    except KeyboardInterrupt:
        sys.exit(130)


def _run() -> int:
    _stand_in_for_closed_streams()
    gc.disable()  # importing makes many objects and no garbage
    sys.meta_path.insert(0, _SqliteUtilsAlone())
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


class _SqliteUtilsAlone:
    """It imports numpy and pandas wherever they are installed, which takes three times as long."""

    def find_spec(self, name: str, *_: object) -> None:
        package = sys.modules.get("sqlite_utils")
        if name in ("numpy", "pandas") and package and not hasattr(package, "Database"):
            raise ModuleNotFoundError(name=name)  # until it is whole; a bot may want them after
