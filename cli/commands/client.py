"""The command that opens the full-screen client."""

from typing import Annotated

import typer

from empire import Game

from .. import output
from ..options import DEFAULT_GAME, AsJson, GamePath, Seat


def play_(
    sound: Annotated[
        bool, typer.Option("--sound", help="A cue when a land, sea or air unit awaits orders.")
    ] = False,
    seat: Seat = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Play full-screen, by keys and mouse. With no game file, set one up."""
    from ..client import play

    play(path, seat, sound)
    fields: dict[str, object] = {"game": None}
    if path.exists():  # not if the set-up was abandoned
        with Game.open(path) as game:
            fields = {"game": output.plain(path), **output.public_fields(game.status(None))}
    if as_json:
        output.emit(fields)
    elif fields["game"]:
        output.say(f"The game is in {fields['game']}, at turn {fields['turn']}.")
