"""The texts inside a saved e-mail: its bodies and attachments, with their encodings undone."""

import html
import re
from collections.abc import Iterator
from email.message import Message
from email.parser import BytesParser
from email.policy import compat32
from functools import partial
from json import detect_encoding
from typing import Any

# The parser's time grows with lines times depth, and with the square of a header's length.
MAX_LINES = 1_000_000
MAX_PARTS = 2000
MAX_DEPTH = 16
MAX_HEADER = 1000

ENCODING = "Content-Transfer-Encoding"

_HEADERS = re.compile(r"\s*+(?:From .*+\n)?[!-9;-~]++:")
_MIME = re.compile(r"(?:\A|[\r\n])content-t", re.IGNORECASE)
_HTML = re.compile(r"<(?:html|body|div|pre|p|br)[\s/>]", re.IGNORECASE)
_BREAK = re.compile(r"<(?:div|p|br|td|li)(?:[\s/][^<>]*+)?>", re.IGNORECASE)
_TAG = re.compile(r"<[A-Za-z/!][^<>]*+>")
_ENTITY = re.compile(r"&#?\w{1,32};")


class TooIntricate(Exception):
    """The message is past a limit. The argument says which."""


def texts_in(saved: str) -> list[str]:
    """A text that is neither e-mail nor HTML holds only itself."""
    return list(_open(saved, _Tally(), 0))


class _Tally:
    """What counts against the limits, across messages within messages."""

    lines = parts = 0


class _Part(Message):
    """Stops the parser at a limit, before it has spent the time."""

    def __init__(self, tally: _Tally, depth: int, policy: Any = compat32) -> None:
        super().__init__(policy)
        tally.parts += 1
        if tally.parts > MAX_PARTS:
            raise TooIntricate(f"over {MAX_PARTS:,} parts")
        self.sink_to(depth)

    def sink_to(self, depth: int) -> None:
        self.depth = depth
        if depth > MAX_DEPTH:
            raise TooIntricate(f"parts nested over {MAX_DEPTH} deep")

    def attach(self, payload: Any) -> None:
        payload.sink_to(self.depth + 1)
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        super().set_raw(name, value[:MAX_HEADER].strip())

    def get_boundary(self, failobj: Any = None) -> Any:
        try:
            return super().get_boundary(failobj)
        except (TypeError, ValueError):  # it is in pieces that do not join, or in no real charset
            return failobj

    def get_content_maintype(self) -> str:
        """The parser would not decode a forwarded message that is itself in base64."""
        kind = super().get_content_maintype()
        is_encoded = str(self[ENCODING]).lower() in ("base64", "quoted-printable")
        return "text" if kind == "message" and is_encoded else kind


def _open(text: str, tally: _Tally, depth: int, is_html: bool = False) -> Iterator[str]:
    if not (_HEADERS.match(text) and _MIME.search(text)):
        yield _without_markup(text) if is_html or _HTML.search(text) else text
        return
    # The decoder knows a soft line break only as =LF or =CRLF, with none of RFC 2045's padding.
    text = re.sub(r"=[ \t]++\n", "=\n", text.replace("\r\n", "\n").replace("\r", "\n")).lstrip()
    tally.lines += text.count("\n")
    if tally.lines > MAX_LINES:
        raise TooIntricate(f"over {MAX_LINES:,} lines")
    parser, is_mbox = BytesParser(partial(_Part, tally, depth)), text.startswith("From ")
    for letter in re.split(r"(?m)^From .*\n(?=[!-9;-~]++:)", text) if is_mbox else [text]:
        for part in parser.parsebytes(letter.encode(errors="replace")).walk():
            if isinstance(data := part.get_payload(decode=True), bytes):
                inner = data.decode(detect_encoding(data), "replace")
                yield from _open(inner, tally, part.depth + 1, part.get_content_subtype() == "html")


def _without_markup(page: str) -> str:
    """Not by `html.parser`, which takes quadratic time on a broken page."""
    words = _TAG.sub("", _BREAK.sub("\n", page))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), words)
