"""Who plays in a tournament: levels, programs and functions, each with a name."""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, cast

from ..errors import BadInput
from ..play.setup import MAX_NAME, check_player
from ..reading.text import fold_case, quote, read_json, suggest
from ..reading.weights import read_weights
from ..ruleset import LEVELS, Json, Player, find_ruleset
from .bot_function import Function
from .bots import Brain, read_bot

WITH_WEIGHTS = "NAME=master:FILE.json"

# What a name may stand for: a level, a command, `master:FILE.json`, weights, or a function.
Named = str | Sequence[str] | Mapping[str, object] | Function


class Entrant(NamedTuple):
    name: str
    kind: str
    brain: Brain = ()  # of a bot
    weights: Json | None = None  # of a master that has its own, unchecked until the rules are known
    source: str = "the weights"


Entries = Iterable[str | Function | tuple[str, Named] | Entrant] | Mapping[str, Named]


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
        case Entrant():
            return entry
        case str() if "=" in entry:
            name, _, command = entry.partition("=")
            return _read_text(name.strip(), command)
        case (str(name), str(text)):
            return _read_text(name, text)
        case (str(name), {**weights}):
            return Entrant(name, "master", (), cast(Json, weights), f"{name}'s weights")
        case (str(name), [*words]) if words and all(isinstance(word, str) for word in words):
            return Entrant(name, "bot", tuple(map(str, words)))
        case (str(name), function) if callable(function):
            return Entrant(name, "bot", function)
    return None


def _read_text(name: str, text: str) -> Entrant:
    level, _, file = text.strip().partition(":")
    if fold_case(text) in LEVELS and not shutil.which(text):
        return Entrant(name, fold_case(text))
    if fold_case(level) in LEVELS and file.lower().endswith(".json"):
        if fold_case(level) != "master":
            raise BadInput(
                "bad-weights", f"Only the master takes weights. Write {WITH_WEIGHTS} instead."
            )
        weights = read_json(Path(file))
        return Entrant(name, "master", (), {} if weights is None else weights, file)
    return Entrant(name, "bot", read_bot(text))


def check_weights(entrant: Entrant, rules: str) -> Entrant:
    if entrant.weights is None:
        return entrant
    weights = read_weights(entrant.weights, entrant.source, find_ruleset(rules).tuning())
    return entrant._replace(weights=dict(weights))


def _read_bare(entry: object) -> Entrant:
    if callable(entry):
        name = getattr(entry, "__name__", "bot")
        return Entrant(name[: MAX_NAME - 3] if name.isidentifier() else "bot", "bot", entry)
    level = fold_case(str(entry))
    if level not in LEVELS:
        raise BadInput(
            "bad-player",
            f"{quote(entry)} is no entrant.{suggest(level, LEVELS)} Give one of "
            f'{", ".join(LEVELS)}; a bot, as NAME="COMMAND" or NAME=py:MODULE:FUNCTION; '
            f"or weights, as {WITH_WEIGHTS}.",
        )
    return Entrant(level, level)


def _number_twins(entrant: Entrant, earlier: Mapping[str, Entrant]) -> Entrant:
    name, number = entrant.name, 1
    while (twin := earlier.get(fold_case(name))) and twin.kind == entrant.kind:
        number += 1
        name = f"{entrant.name}-{number}"
    return entrant._replace(name=name)
