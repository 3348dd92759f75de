"""Who plays in a tournament: levels, programs and functions, each with a name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..errors import BadInput
from ..play.setup import MAX_NAME, check_player
from ..reading.text import fold_case, quote, suggest
from ..ruleset import LEVELS, Player
from .bot_function import Function
from .bots import Brain, read_bot

# A level, `NAME=COMMAND`, a function, or a name beside a level, a command or a function.
Entry = str | Function | tuple[str, str | Sequence[str] | Function]
Entries = Iterable[Entry] | Mapping[str, str | Sequence[str] | Function]


class Entrant(NamedTuple):
    name: str
    kind: str
    brain: Brain = ()  # of a bot


def read_entrants(entries: Entries) -> list[Entrant]:
    entrants: dict[str, Entrant] = {}
    if isinstance(entries, Mapping):
        entries = entries.items()
    for entry in [entries] if isinstance(entries, str) else entries:
        entrant = _read_named(entry) or _number_twins(_read_bare(entry), entrants)
        check_player(Player(entrant.name, entrant.kind))
        if entrants.setdefault(fold_case(entrant.name), entrant) is not entrant:
            raise BadInput("bad-player", f"Two entrants are called {entrant.name}. Rename one.")
    if len(entrants) < 2:
        raise BadInput(
            "bad-player", "A tournament needs two entrants or more, such as `expert standard`."
        )
    return list(entrants.values())


def _read_named(entry: object) -> Entrant | None:
    match entry:
        case str() if "=" in entry:
            name, _, command = entry.partition("=")
            return Entrant(name.strip(), "bot", read_bot(command))
        case (str(name), str(text)):
            level = fold_case(text)
            return Entrant(name, level) if level in LEVELS else Entrant(name, "bot", read_bot(text))
        case (str(name), [*words]) if words and all(isinstance(word, str) for word in words):
            return Entrant(name, "bot", tuple(map(str, words)))
        case (str(name), function) if callable(function):
            return Entrant(name, "bot", function)
    return None


def _read_bare(entry: object) -> Entrant:
    if callable(entry):
        name = getattr(entry, "__name__", "bot")
        return Entrant(name[: MAX_NAME - 3] if name.isidentifier() else "bot", "bot", entry)
    level = fold_case(str(entry))
    if level not in LEVELS:
        raise BadInput(
            "bad-player",
            f"{quote(entry)} is no entrant.{suggest(level, LEVELS)} Give one of "
            f'{", ".join(LEVELS)}, or a bot as NAME="COMMAND" or NAME=py:MODULE:FUNCTION.',
        )
    return Entrant(level, level)


def _number_twins(entrant: Entrant, earlier: Mapping[str, Entrant]) -> Entrant:
    name, number = entrant.name, 1
    while (twin := earlier.get(fold_case(name))) and twin.kind == entrant.kind:
        number += 1
        name = f"{entrant.name}-{number}"
    return entrant._replace(name=name)
