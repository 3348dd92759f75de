"""The contract for another program's saved games, and the registry of such formats."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from .ruleset import Json, Setup, Step

NATIVE = "empire"  # the name of our own format of export

# Other programs' file formats. Each module is a Format.
FORMATS = {
    "diplomacy": "empire.diplomacy.saved_game",
}


class Record(NamedTuple):
    """A game as another program saved it."""

    rules: str
    players: Sequence[str]
    seed: str
    options: Json
    scenario: Json | None
    # Given the live state, yields each (seat, step) to take, or `say`. It raises an EmpireError
    # where the state differs from the record.
    script: Callable[[Any], Iterator[tuple[int, Step]]]


class Format(Protocol):
    def recognises(self, document: object) -> bool: ...

    def read(self, documents: Iterable[object], options: Mapping[str, object]) -> Record:
        """`documents` are the JSON values of one file, and `options` those of `--set`."""

    def write(self, setup: Setup, story: Iterator[tuple[Any, list[tuple[int, Json]]]]) -> Json:
        """`story` gives the state after each event, and the (seat, report)s that came of it."""
