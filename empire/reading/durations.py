"""Lengths of time as people write them: 90s, 30m, 48h, 3d or 1d12h."""

import re

from ..errors import BadInput
from .text import fold_case, quote

UNITS = {"d": 86_400, "h": 3600, "m": 60, "s": 1}
MAX_SECONDS = 365 * UNITS["d"]

_PARTS = re.compile(" *".join(f"(?:([0-9]{{1,9}}) *{unit})?" for unit in UNITS))


def read_duration(text: str) -> int:
    """In seconds."""
    found = _PARTS.fullmatch(fold_case(str(text)))
    counts = found.groups("0") if found else ()
    seconds = sum(int(count) * unit for count, unit in zip(counts, UNITS.values(), strict=False))
    if not 0 < seconds <= MAX_SECONDS:
        raise BadInput(
            "bad-option",
            f"{quote(text)} is no duration from 1s to 365d. Give a whole number and its unit, "
            "such as 90s, 30m, 48h or 3d.",
        )
    return seconds


def write_duration(seconds: int, most_parts: int = len(UNITS)) -> str:
    parts: list[str] = []
    for letter, unit in UNITS.items():
        count, seconds = divmod(seconds, unit)
        if count or parts:
            parts.append(f"{count}{letter}" if count else "")
    return " ".join(filter(None, parts[:most_parts])) or "0s"
