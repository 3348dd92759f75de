"""Text as people save and type it."""

import re
import unicodedata
from collections.abc import Iterable
from json import detect_encoding
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from ..errors import BadInput
from .inputs import open_input, too_large

MAX_TEXT_BYTES = 16 * 2**20
MAX_NESTING = 254


def quote(value: object) -> str:
    """A user's value, short and harmless enough to repeat in a message."""
    shown = repr(value)
    return shown if len(shown) <= 60 else f"{shown[:57]}..."


def is_printable(text: str) -> bool:
    """Persian, the Indic scripts and emoji need the two joiners, which Python does not count."""
    return text.isprintable() or re.sub("[\u200c\u200d]", "", text).isprintable()


def is_storable(text: str) -> bool:
    """The check of a name in a stored game. It must not ask the Unicode tables, which grow."""
    return not re.search(
        "[\x00-\x1f\x7f-\x9f\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", text
    )


def fold_case(text: str) -> str:
    """The form in which two spellings of one word are equal."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def mentions(text: str, name: str) -> bool:
    """Whether a text has a name as whole words, in any case."""
    return re.search(rf"(?<!\w){re.escape(fold_case(name))}(?!\w)", fold_case(text)) is not None


def find_name(typed: object, names: Iterable[str]) -> str | None:
    """The one of some names that was meant, in whatever case it was typed."""
    wanted, names = fold_case(str(typed)), list(names)
    exact = next((name for name in names if name == typed), None)
    return exact or next((name for name in names if fold_case(name) == wanted), None)


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or nothing if none is near."""
    from difflib import get_close_matches

    near = get_close_matches(word[:60], list(choices), n=1)
    return f" Did you mean {near[0]}?" if near else ""


def read_stream(stream: BinaryIO, name: str, limit: int = MAX_TEXT_BYTES) -> str:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise too_large(name, limit)
    try:
        return data.decode(detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(
            "bad-file", f"Line {line} of {name} is not UTF-8 or UTF-16 text. Save it as UTF-8."
        ) from None


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    with open_input(path) as stream:
        return read_stream(stream, str(path), limit)


def parse_json(text: str) -> Any:
    """JSON that was pasted from a page may have no-break spaces between its values."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        if text.isascii():
            raise
        return orjson.loads(re.sub(r'("(?:[^"\\]|\\.)*+"?)|[^\S\n]', lambda m: m[1] or " ", text))


def read_json(path: Path) -> Any:
    return read_document(read_text(path), str(path))


def read_document(text: str, name: str) -> Any:
    try:
        document = parse_json(text)
        orjson.dumps(document)  # which stops at MAX_NESTING, before Python's own recursion would
    except orjson.JSONEncodeError:
        raise too_deep(name) from None
    except orjson.JSONDecodeError as error:
        raise BadInput(
            "bad-file",
            f"{name} is not JSON: {error.msg}. Mend line {error.lineno}, column {error.colno}.",
        ) from None
    return document


def too_deep(name: str) -> BadInput:
    return BadInput(
        "bad-file", f"{name} nests over {MAX_NESTING} deep. Check that it is the right file."
    )
