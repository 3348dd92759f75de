"""A tournament's folder: its terms, and each finished game beside its result."""

import hashlib
from pathlib import Path
from typing import cast

import orjson

from ..errors import MALFORMED, BadInput
from ..game import Game
from ..play.playable import table_of
from ..reading.text import read_json
from ..ruleset import Json, find_ruleset
from ..store.files import new_file
from .bot_function import NamedFunction
from .bots import Brain
from .matches import DEEDS, Match, Pieces, Result, Terms, count_pieces, points

TERMS_FILE = "tournament.json"


class Archive:
    """Every file appears whole or not at all, so a run may be killed at any moment."""

    def __init__(self, folder: Path, terms: Terms) -> None:
        self._folder, self._terms = folder, _describe(terms)
        self._claimed = (folder / TERMS_FILE).exists()
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(
                "storage", f"Cannot make the folder {folder}: {error.strerror}. Give another --out."
            ) from None
        if self._claimed:
            self._require_same_terms()
        elif any(folder.glob("game-*.json*")):
            raise BadInput(
                "other-tournament", f"{folder} has games but no {TERMS_FILE}. Give another --out."
            )

    def recall(self, match: Match) -> Result | None:
        """The result of a game that was kept. One that is missing or spoilt is played again."""
        seats = dict(zip(match.world.seats, (each.name for each in match.entrants), strict=True))
        try:
            result = read_json(self._path(match.number, ".json"))
            points(result)
            forfeit = result["forfeit"]
            export = self._path(match.number, ".jsonl.gz")
            if "pieces" not in result:  # as an earlier Empire kept it
                result["pieces"] = _count_again(match, export)
            whole = (
                result.keys() == Result.__required_keys__
                and all(_is_count(result["pieces"][name]) for name in seats.values())
                and (result["game"], result["seats"]) == (match.number, seats)
                and (result["outcome"] is None) != (forfeit is None)
                and (forfeit is None or (forfeit["name"] in seats.values() and forfeit["message"]))
            )
        except (BadInput, *MALFORMED):
            return None
        if whole and export.exists():
            return cast(Result, result)
        return None

    def keep(self, result: Result, export: bytes) -> None:
        # Not before now, so that a run that failed to start leaves the folder free for the next.
        if not self._claimed:
            if (self._folder / TERMS_FILE).exists():
                self._require_same_terms()
            _write(self._folder / TERMS_FILE, _as_json(self._terms))
            self._claimed = True
        _write(self._path(result["game"], ".jsonl.gz"), export)
        _write(self._path(result["game"], ".json"), _as_json(result))

    def _path(self, number: int, ending: str) -> Path:
        return self._folder / f"game-{number:04}{ending}"

    def _require_same_terms(self) -> None:
        found = read_json(self._folder / TERMS_FILE)
        for field, value in self._terms.items():
            if not isinstance(found, dict) or found.get(field) != value:
                raise BadInput(
                    "other-tournament",
                    f"{self._folder} holds a tournament that differs in its {field}. "
                    "Repeat the command that began it, or give another --out.",
                )


def _count_again(match: Match, export: Path) -> dict[str, Pieces]:
    with Game.open(export) as game:
        return count_pieces(match, table_of(game).now().state, game.log(match.world.seats[0]))


def _is_count(pieces: Pieces) -> bool:
    return all(type(number) is int for deed in DEEDS for number in pieces[deed].values())


def _describe(terms: Terms) -> Json:
    """The number of games is left out, so that a finished tournament can be lengthened."""
    world = terms.world(1)
    weights = [sorted((each.weights or {}).items()) for each in terms.entrants]
    unlogged = find_ruleset(world.rules).unlogged_options(world.seats, terms.options)
    return {
        "entrants": [[entrant.name, entrant.kind] for entrant in terms.entrants],
        # A command may hold a password, and a seed foretells the dice.
        "commands": _fingerprint([_identify(entrant.brain) for entrant in terms.entrants]),
        "seed": _fingerprint(terms.seed),
        "rules": [world.rules, world.version],
        "max_turns": terms.max_turns,
        "bot_timeout": terms.seconds,
        "solo": terms.solo or None,
        "seats": terms.seats,
        "weights": _fingerprint(weights) if any(weights) else None,
        "options": world.options | unlogged,
        "worlds": _fingerprint(world.position),
    }


def _identify(brain: Brain) -> object:
    """The same in every process, which a function's own `repr` is not."""
    if not callable(brain) or isinstance(brain, NamedFunction):
        return brain
    return getattr(brain, "__qualname__", type(brain).__qualname__)


def _fingerprint(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()


def _as_json(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)


def _write(path: Path, data: bytes) -> None:
    with new_file(path, lambda: True) as stream:
        stream.write(data)
