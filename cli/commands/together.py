"""Commands for people who are not at one keyboard: mail, and remote seats."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from empire import BadInput, Game
from empire.store.files import mode_of
from empire.together.turn_file import read_mail, read_mail_file

from .. import output, suggestions
from ..drawing import headline, missed_turn, next_steps
from ..options import DEFAULT_GAME, AsJson, GamePath, IfTurn, Seat, acting_seat, standard_input

Spectator = Annotated[
    bool, typer.Option("--public", help="A spectator, who sees only what every seat knows.")
]


def mail_(
    action: Annotated[Literal["send", "receive"], typer.Argument(help="Which way it goes.")],
    file: Annotated[str, typer.Argument(help="The turn file; - is stdout or stdin.")],
    if_turn: IfTurn = None,
    seat: Seat = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Play by mail: send writes your turn file, and receive adds another's to your copy."""
    (_send if action == "send" else _receive)(file, if_turn, seat, path, as_json)


def _send(file: str, if_turn: int | None, seat: str | None, path: Path, as_json: bool) -> None:
    piped = output.is_standard_output(Path(file))
    if piped and as_json:
        raise BadInput("usage", "The turn and --json cannot share standard output. Name a file.")
    with Game.open(path) as game:
        sent = game.send_mail(acting_seat(game, seat), None if piped else file, if_turn)
        standing = output.public_fields(game.status(None))
    if piped:
        output.write(sent["text"])
    elif as_json:
        written = output.plain(file) if sent["text"] else None
        output.emit({"file": written, "to": sent["to"], "head": sent["head"], **standing})
    elif not sent["text"]:
        output.say(missed_turn(standing["turn"], if_turn))
    else:
        if standing["outcome"]:
            advice = "The game is over: send it to everyone."
        elif sent["to"]:
            advice = f"Send it to {sent['to']}, who moves next."
        else:
            advice = "It passes the move to nobody: send another when your turn is over."
        output.say(*output.wrap(f"Wrote {output.plain(file)}. {advice}"))


def _receive(file: str, if_turn: int | None, seat: str | None, path: Path, as_json: bool) -> None:
    if file == "-":
        with standard_input() as stream:
            text, mode = read_mail(stream), mode_of(Path("/dev/stdin"))
    else:
        text, mode = read_mail_file(Path(file)), mode_of(Path(file))
    received = Game.receive_mail(text, path, seat, if_turn, mode)
    with Game.open(path) as game:
        status = game.status(None)
        if as_json:
            output.emit({"game": output.plain(path), **received, **output.public_fields(status)})
            return
        seat, sender, copy = received["seat"], received["sender"], output.plain(path)
        turn = status["turn"]
        suggestions.name_seat(None if seat else "SEAT")
        steps = next_steps(game.view(seat)) if seat else [headline(status)]
    if not received["events"] and if_turn not in (None, turn):
        output.say(missed_turn(turn, if_turn))
        return
    if not received["events"]:
        output.say(f"Nothing new: {copy} already has this file from {sender}.", *steps)
        return
    output.say(f"Added {sender}'s file to {copy}. Every order in it is legal.", *steps)
    output.say(suggestions.pasteable("`empire news` tells what happened."))


def invite_(
    key: Annotated[
        Path, typer.Option(metavar="FILE", readable=False, help="The player's public SSH key.")
    ],
    seat: Annotated[str | None, typer.Argument(help="The seat to give.")] = None,
    public: Spectator = False,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Let a key play one seat or watch over SSH: only print its line for authorized_keys."""
    from ..invitation import authorized_line, read_public_key
    from ..remote import remote_seat

    _require_one(seat, public, "a seat")
    with Game.open(path) as game:
        seat = None if seat is None else remote_seat(game, seat)
        free_undo = game.undo_mode == "free"
    line = authorized_line(path, seat, read_public_key(key))
    if as_json:
        output.emit({"seat": seat, "line": line})
    else:
        output.say(line)
    if seat and free_undo:
        output.warn(f"Undo in this game is free, so {seat} gets neither `undo` nor `play`.")
    if output.is_terminal() and not as_json:
        guest = seat or "The spectator"
        output.warn(f"Add that line to ~/.ssh/authorized_keys. {guest} then runs `ssh HOST help`.")


def remote_(
    # Neither comes from the environment, of which an SSH client may be allowed to set some.
    path: Annotated[
        Path, typer.Option("-g", "--game", metavar="PATH", readable=False, help="The game file.")
    ],
    seat: Annotated[
        str | None, typer.Option("--as", metavar="SEAT", help="The seat to serve.")
    ] = None,
    public: Spectator = False,
    as_json: AsJson = False,
) -> None:
    """Serve the command in SSH_ORIGINAL_COMMAND to one seat. sshd runs this for `invite`."""
    from ..remote import serve

    _require_one(seat, public, "--as SEAT")
    raise typer.Exit(serve(os.environ.get("SSH_ORIGINAL_COMMAND", ""), path, seat, as_json))


def _require_one(seat: str | None, public: bool, how: str) -> None:
    if public == (seat is not None):
        raise BadInput("usage", f"Give either {how} for a player, or --public for a spectator.")
