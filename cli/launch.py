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
    gc.disable()  # importing makes many objects and no garbage
    _import_sqlite_utils_alone()
    from .app import run
    from .output import ReaderGone

    gc.freeze()
    gc.enable()
    try:
        return run(sys.argv[1:])
    except (BrokenPipeError, ReaderGone):
        # The reader has gone, as `head` does. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _import_sqlite_utils_alone() -> None:
    """It imports numpy and pandas wherever they are installed, which takes three times as long."""
    hidden = [name for name in ("numpy", "pandas") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes it fail
    try:
        import_module("sqlite_utils")
    finally:
        for name in hidden:
            del sys.modules[name]
