"""Files that appear whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import BadInput


@contextmanager
def new_file(path: Path, replace: bool = False) -> Iterator[Path]:
    """An empty draft that takes `path` once it is whole and on disk."""
    draft = path.parent / f".empire-{os.urandom(6).hex()}.draft"
    try:
        if os.path.lexists(path) and not replace:
            raise already_exists(path)
        draft.touch(exist_ok=False)
        try:
            yield draft
            _sync(draft, os.O_RDWR)
            if not replace:
                path.touch(exist_ok=False)  # claims the name, which a rename alone would not
            elif path.exists():
                shutil.copymode(path, draft)  # it may hold the secret, and have been made private
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise already_exists(path) from None
    except OSError as error:
        raise BadInput(
            "storage", f"Cannot write {path}: {error.strerror or error}. Check its folder."
        ) from None
    with suppress(OSError):  # not every system can open a folder
        _sync(path.parent, os.O_RDONLY)


def already_exists(path: Path) -> BadInput:
    return BadInput("file-exists", f"{path} already exists. Choose another name, or remove it.")


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
