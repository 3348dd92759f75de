"""A tournament's folder: its terms, and each finished game beside its result."""

import hashlib
from pathlib import Path
from typing import cast

import orjson

from ..errors import MALFORMED, BadInput
from ..reading.text import read_json
from ..ruleset import Json
from ..store.files import new_file
from .matches import Match, Result, Terms, points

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
            whole = (
                result.keys() == Result.__required_keys__
                and (result["game"], result["seats"]) == (match.number, seats)
                and (result["outcome"] is None) != (forfeit is None)
                and (forfeit is None or (forfeit["name"] in seats.values() and forfeit["message"]))
            )
        except (BadInput, *MALFORMED):
            return None
        if whole and self._path(match.number, ".jsonl.gz").exists():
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


def _describe(terms: Terms) -> Json:
    """The number of games is left out, so that a finished tournament can be lengthened."""
    world = terms.world(1)
    return {
        "entrants": [[entrant.name, entrant.kind] for entrant in terms.entrants],
        # A command may hold a password, and a seed foretells the dice.
        "commands": _fingerprint([entrant.command for entrant in terms.entrants]),
        "seed": _fingerprint(terms.seed),
        "rules": [world.rules, world.version],
        "max_turns": terms.max_turns,
        "bot_timeout": terms.seconds,
        "options": world.options,
        "worlds": _fingerprint(world.position),
    }


def _fingerprint(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()


def _as_json(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)


def _write(path: Path, data: bytes) -> None:
    with new_file(path, lambda: True) as stream:
        stream.write(data)
