"""The options that commands share, and which seat they mean."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from empire import BadInput, Game
from empire.reading.text import MAX_TEXT_BYTES, quote, read_stream, read_text
from empire.shapes import View

DEFAULT_GAME = Path("empire.db")
STDIN = "standard input"

GamePath = Annotated[
    Path,
    typer.Option(
        "-g", "--game", envvar="EMPIRE_GAME", metavar="PATH", readable=False, help="The game file."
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
IfTurn = Annotated[
    int | None,
    typer.Option("--if-turn", metavar="N", help="Do nothing unless the game is at this turn."),
]
NoAi = Annotated[bool, typer.Option("--no-ai", help="Do not play the computer seats that follow.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="An option: see `empire rules NAME`."),
]


def read_settings(texts: list[str] | None) -> dict[str, str]:
    settings = {}
    for text in texts or []:
        key, equals, value = text.partition("=")
        if not equals:
            raise BadInput(
                "bad-option", f"--set takes KEY=VALUE, and {quote(text)} has no =. Add it."
            )
        settings[key.strip()] = value.strip()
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
    if seat is not None:
        return seat
    if len(here := people_here(game)) == 1:
        return here[0]
    names = ", ".join(player["name"] for player in game.players)
    raise BadInput("seat-needed", f"Say which seat you are with --as SEAT, one of: {names}.")


def looking_seat(game: Game, seat: str | None, referee: bool) -> str | None:
    """None is the referee, who is the default only where no person plays."""
    if referee or (seat is None and not people(game)):
        return None
    return acting_seat(game, seat)


def view_of(game: Game, seat: str | None, at: int | None = None) -> View:
    return game.referee_view(at) if seat is None else game.view(seat, at)
