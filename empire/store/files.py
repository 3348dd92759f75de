"""Files that appear whole or not at all."""

import os
import signal
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import BadInput
from .log import Log

ANYONE = 0o666  # a mode, which the umask narrows


def mode_of(path: Path | None) -> int:
    """The mode for what is made of a file: it holds the same secret, so is no more public."""
    with suppress(OSError):
        if path is not None and path.is_file():
            return path.stat().st_mode & ANYONE | 0o600
    return ANYONE


@contextmanager
def new_game(path: Path, mode: int = ANYONE) -> Iterator[Log]:
    """An empty log, in a transaction. It takes `path` once that has ended."""
    with (
        _draft(path, False, mode, _drop_journals) as draft,
        closing(Log.create(draft, str(path))) as log,
        log.writing(),
    ):
        yield log


@contextmanager
def new_file(
    path: Path, may_replace: Callable[[], bool] = lambda: False, mode: int = ANYONE
) -> Iterator[BinaryIO]:
    """`may_replace` is asked if there is a file already. A pipe or a device is just written to."""
    with _explained(path):
        if path.is_fifo() or path.is_char_device():
            with path.open("wb") as stream:
                yield stream
        else:
            replace = path.is_file() and may_replace()
            with _draft(path, replace, mode) as draft, draft.open("wb") as stream:
                yield stream


@contextmanager
def _draft(
    path: Path, replace: bool, mode: int, make_way: Callable[[Path], None] = lambda _: None
) -> Iterator[Path]:
    with _explained(path):
        if path.exists() and not replace:
            raise already_exists(path)
        target = Path(os.path.realpath(path))  # so that a link stays one
        draft = target.with_name(f".empire-{os.urandom(6).hex()}.draft")
        with _removed_in_the_end([draft]) as litter:
            draft.touch(mode, exist_ok=False)
            yield draft
            _sync(draft, os.O_RDWR)
            if replace:
                draft.chmod(stat.S_IMODE(target.stat().st_mode) & mode)
            else:
                target.touch(mode, exist_ok=False)  # claims the name, which a rename would not
                litter.append(target)
                make_way(target)
            del litter[1:]
            draft.replace(target)
    _sync_folder(target)


def _drop_journals(path: Path) -> None:
    """One that a deleted game left behind would be rolled into the next file of its name."""
    for ending in ("-journal", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").unlink()
            _sync_folder(path)


@contextmanager
def _removed_in_the_end(litter: list[Path]) -> Iterator[list[Path]]:
    """Even if the end is a signal that would stop the process on the spot."""

    def remove() -> None:
        for path in litter:
            path.unlink(missing_ok=True)

    def remove_and_die(number: int, _: object) -> None:
        remove()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    caught = []
    with suppress(AttributeError, ValueError):  # Windows has no SIGHUP; a thread may catch none
        for name in ("SIGTERM", "SIGHUP"):
            if signal.getsignal(number := getattr(signal, name)) == signal.SIG_DFL:
                signal.signal(number, remove_and_die)
                caught.append(number)
    try:
        yield litter
    finally:
        remove()
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise already_exists(path) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(
            "storage", f"Cannot write {path}: {error.strerror or error}. Check its folder."
        ) from None


def already_exists(path: Path) -> BadInput:
    return BadInput("file-exists", f"{path} already exists. Choose another name, or remove it.")


def _sync_folder(path: Path) -> None:
    with suppress(OSError):  # not every system can open a folder
        _sync(path.parent, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
