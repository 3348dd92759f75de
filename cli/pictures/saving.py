"""Writing a page or a picture, over nothing but an earlier one."""

import os
import zlib
from collections.abc import Callable
from pathlib import Path

from empire import BadInput
from empire.reading.inputs import open_input
from empire.store.files import new_file

from .. import output

_OTHER_FORMATS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf")


def save(path: Path, draw: Callable[[], str], as_json: bool) -> None:
    """The path is tried before the drawing, which may be slow, is begun."""
    if path.suffix.lower() in _OTHER_FORMATS:
        raise BadInput(
            "usage", f"Empire draws SVG and HTML, not {path.suffix}. End the name .svg or .html."
        )
    piped = output.is_standard_output(path)
    if not piped and os.path.lexists(path) and not _is_ours(path):
        raise BadInput(
            "file-exists",
            f"{path} already exists, and is not a page or a picture as Empire left it. "
            "Choose another name, or remove it.",
        )
    with output.whole_output(as_json) if piped else new_file(path, lambda: True) as stream:
        body = draw().encode()
        stream.write(body + _signature(body))


def announce(path: Path, what: str, as_json: bool) -> None:
    if as_json:
        output.emit({"file": output.plain(path)})
    elif not output.is_standard_output(path):
        output.say(f"Wrote {what} to {output.plain(path)}.")


def _signature(body: bytes) -> bytes:
    """With a checksum, a file that someone has since worked on is no longer taken for ours."""
    return b"\n<!-- Drawn by Empire: %08x -->\n" % zlib.crc32(body)


def _is_ours(path: Path) -> bool:
    length = len(_signature(b""))
    try:
        if path.is_symlink() or not path.is_file():
            return False
        with open_input(path) as file:
            # The first byte spares reading a large file of another kind.
            content = b"<" + file.read() if file.read(1) == b"<" else b""
    except (BadInput, OSError):
        return False
    return content[-length:] == _signature(content[:-length])
