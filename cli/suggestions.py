"""A suggested command can be pasted as it stands.

The library and the drawings write `empire units`, and know nothing of the command line that they
answer. `pasteable` adds the flags of that line which the suggested command needs too.
"""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from empire.reading.text import is_printable

SUGGESTION = r"`empire (?P<words>[^`]+)`"

# The commands that differ from an order, which has an existing game and a seat.
GAMELESS = {"demo", "rules", "tournament", "adjudicate", "tabulate", "games"}
MAKING = {"new", "import"}
SEATLESS = {*GAMELESS, *MAKING, "advance", "audit", "fork", "export", "invite", "host"} - {"games"}
REFEREED = {"status", "map", "units", "cities", "news", "view", "legal", "odds", "hint"}
REFEREED |= {"log", "replay", "review", "order"}
PUBLISHED = REFEREED - {"legal", "odds", "hint", "order"}

# What `quote` makes of a user's words, whether or not it cuts them short.
_QUOTED = r"""(?<!\w)(?P<mark>['"])(?:.{56}\.\.\.|(?:\\.|[^\\]){0,58}?(?P=mark))"""


class _Asked:
    def __init__(self, arguments: Iterable[str]) -> None:
        self.game: Path | None = None  # never known to a remote seat, which so gets no flags
        self.is_default = True
        self.seat: str | None = None
        self.referee = self.public = False
        self.verbatim = list(arguments)
        self.on_screen: set[str] = set()


_asked: ContextVar[_Asked] = ContextVar("asked")


def _now() -> _Asked:
    return _asked.get(None) or _Asked([])


@contextmanager
def answering(arguments: list[str]) -> Iterator[None]:
    token = _asked.set(_Asked(arguments))
    try:
        yield
    finally:
        _asked.reset(token)


def name_game(path: Path | None, is_default: bool = False) -> None:
    _now().game, _now().is_default = path, is_default


def name_seat(seat: str | None, referee: bool = False) -> None:
    """Who is asking, if a command with neither --as nor --all would take them for another."""
    _now().seat, _now().referee = seat, referee


def name_public() -> None:
    _now().public = True


def keep_verbatim(text: str) -> None:
    """Another's words, which an error is about to repeat without quotes."""
    _now().verbatim.append(text)


def typed_on_screen(commands: Iterable[str]) -> None:
    """The client takes these on its own order line, where there are no flags."""
    _now().on_screen = set(commands)


def pasteable(text: str) -> str:
    """For our own sentences and for errors. News and messages must not pass through here."""
    asked = _now()
    is_usual = asked.is_default and not (asked.seat or asked.referee or asked.public)
    if asked.game is None or is_usual or "`empire " not in text:
        return text
    theirs = [re.escape(each) for each in asked.verbatim if "`empire " in each]
    return re.sub(
        "|".join([*theirs, _QUOTED, SUGGESTION]),
        lambda found: f"`{command(found['words'])}`" if found["words"] else found[0],
        text,
    )


def command(words: str) -> str:
    """The whole command line for the likes of `units --idle`."""
    flags = _flags(_now(), *words.split())
    return " ".join(["empire", words, *map(_shell_word, flags)])


def _shell_word(text: str) -> str:
    """A terminal must not be sent a control character, so the shell is told to make it."""
    if is_printable(text):
        return shlex.quote(text)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(text)) + "'"


def _flags(asked: _Asked, name: str = "help", *given: str) -> list[str]:
    if asked.game is None or {name, *given} & {"help", "--help", "-g"}:
        return []
    if name in GAMELESS or name in asked.on_screen:
        return []
    flags = []
    # A game is made only where there is none, and `mail receive` makes one or adds to one.
    fits = name == "mail" or (name in MAKING) != os.path.lexists(asked.game)
    if fits and not asked.is_default:
        flags += ["-g", str(asked.game)]
    if name in SEATLESS or {"--as", "--all", "--public"} & {*given}:
        return flags
    if asked.public and name in PUBLISHED:
        return [*flags, "--public"]
    if asked.referee and name in REFEREED:
        return [*flags, "--all"]
    return [*flags, "--as", asked.seat] if asked.seat else flags
