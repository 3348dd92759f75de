"""The options that commands share, and which seat they mean."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from empire import BadInput, Game
from empire.reading.text import MAX_TEXT_BYTES, find_name, quote, read_stream, read_text
from empire.shapes import View

from . import output, suggestions

DEFAULT_GAME = Path("empire.db")
STDIN = "standard input"


def note_game(path: Path) -> Path:
    suggestions.name_game(path, path == Path(os.environ.get("EMPIRE_GAME") or DEFAULT_GAME))
    return path


GamePath = Annotated[
    Path,
    typer.Option(
        "-g",
        "--game",
        envvar="EMPIRE_GAME",
        metavar="PATH",
        readable=False,
        callback=note_game,
        help="The game file.",
    ),
]
# So that a script or an alias may give one -g to every command.
UnusedGame = Annotated[
    Path,
    typer.Option(
        "-g", "--game", metavar="PATH", readable=False, help="Unused: this needs no game file."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
Seat = Annotated[
    str | None,
    typer.Option(
        "--as", envvar="EMPIRE_SEAT", metavar="SEAT", help="Your seat, if several people play."
    ),
]
Referee = Annotated[bool, typer.Option("--all", help="The referee's view, with no fog.")]
Public = Annotated[bool, typer.Option("--public", help="Only what every seat knows.")]
IfTurn = Annotated[
    int | None,
    typer.Option("--if-turn", metavar="N", help="Do nothing unless the game is at this turn."),
]
NoAi = Annotated[bool, typer.Option("--no-ai", help="Do not play the computer seats that follow.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="An option: see `empire rules NAME`."),
]


def read_settings(texts: list[str] | None, size: str | None = None) -> dict[str, str]:
    settings = {}
    for text in texts or []:
        key, equals, value = text.partition("=")
        if not equals:
            raise BadInput(
                "bad-option", f"--set takes KEY=VALUE, and {quote(text)} has no =. Add it."
            )
        settings[key.strip()] = value.strip()
    if size is not None and settings.setdefault("size", size) != size:
        raise BadInput("usage", "--size and --set size differ. Give one of them.")
    return settings


@contextmanager
def standard_input() -> Iterator[BinaryIO]:
    try:
        yield sys.stdin.buffer
    except OSError as error:
        raise BadInput(
            "bad-file", f"Cannot read {STDIN}: {error.strerror or error}. Pipe the text to it."
        ) from None


def read_source(file: str, limit: int = MAX_TEXT_BYTES) -> str:
    """The text of a file, or for `-` of standard input."""
    if file != "-":
        return read_text(Path(file), limit)
    with standard_input() as stream:
        return read_stream(stream, STDIN, limit)


def people(game: Game) -> list[str]:
    return [player["name"] for player in game.players if player["kind"] == "human"]


def people_here(game: Game) -> list[str]:
    """Those who play on this file. A mailed copy is one person's."""
    owner = game.mail_seat
    return [owner] if owner else people(game)


def acting_seat(game: Game, seat: str | None) -> str:
    names, here = [player["name"] for player in game.players], people_here(game)
    lone = here[0] if len(here) == 1 else None
    if seat is not None:
        proper, usual = find_name(seat, names), _seat_of_environment() or lone
        suggestions.name_seat(None if usual and proper == find_name(usual, names) else proper)
        return seat
    if lone:
        return lone
    raise BadInput(
        "seat-needed", f"Say which seat you are with --as SEAT, one of: {', '.join(names)}."
    )


def _seat_of_environment() -> str | None:
    return os.environ.get("EMPIRE_SEAT") or None


def is_typed(seat: str | None) -> bool:
    return seat not in (None, _seat_of_environment())


def looking_seat(game: Game, seat: str | None, referee: bool, public: bool = False) -> str | None:
    """None is the referee, who is the default only where no person plays."""
    if public:
        # Refused, not left aside: whatever comes of it may be posted.
        if referee or is_typed(seat):
            other = "--all" if referee else "--as"
            raise BadInput("usage", f"--public and {other} are different views. Give one of them.")
        suggestions.name_public()
        return Game.PUBLIC
    if referee and is_typed(seat):
        # Not refused, since a script or an alias may give one --as to every command.
        output.warn("--all is the referee's view, so --as is left aside.")
    if referee or (seat is None and not people(game)):
        suggestions.name_seat(None, referee=bool(people(game) or _seat_of_environment()))
        return None
    return acting_seat(game, seat)


def is_number(text: str) -> bool:
    return re.fullmatch(r"\s*[+-]?\d{1,100}\s*", text) is not None


def turn_of(game: Game, at: str | None) -> int | None:
    """A turn that was given by its number or by its name."""
    if at is None:
        return None
    return int(at) if is_number(at) else game.turn_named(at)


def view_of(game: Game, seat: str | None, at: int | None = None) -> View:
    return game.referee_view(at) if seat is None else game.view(seat, at)
