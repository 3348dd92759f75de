"""What a remote seat may do. sshd has proved who it is, and all that it sends is untrusted.

A command is served with every parameter cut out of it but those listed here, so a new command or
option is forbidden until it is listed. The game and the seat never pass through the parser.
"""

import re
import shlex
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from typing import Any

import typer

from empire import BadInput, EmpireError, Game, OrderRefused
from empire.play.playable import table_of
from empire.reading.text import find_name, quote, suggest
from empire.ruleset import LEVELS, find_ruleset

from . import app, output
from .options import STDIN
from .output import Failed

# Each command's options by their long names, and its arguments by their parameters' names.
ALLOWED = {
    "status": {"--json", "--public", "--at"},
    "map": {"--json", "--public", "--around", "--whole", "--at"},
    "units": {"--json", "--public", "--idle", "--at"},
    "cities": {"--json", "--public", "--at"},
    "news": {"--json", "--public", "--at"},
    "view": {"--json", "--public", "--at"},
    "legal": {"--json", "unit"},
    "odds": {"--json", "unit", "target"},
    "hint": {"--json", "unit"},
    "log": {"--json", "--public", "--since", "--until", "--kind", "--unit"},
    "replay": {"--json", "--public", "--since", "--at", "--speed"},
    "review": {"--json", "--public", "--at", "--playouts"},
    "rules": {"--json", "name"},
    "receipt": {"--json"},
    "export": {"file"},  # only `-`, once the game is over and if the host allows
    "order": {"--json", "--if-turn", "--keep-going", "--file", "texts"},  # the file is only `-`
    "say": {"--json", "--if-turn", "--to", "words"},
    "ai": {"--json", "--if-turn", "--level"},
    "undo": {"--json", "--if-turn"},
    "redo": {"--json", "--if-turn"},
    "play": set(),
    "end": {"--json", "--if-turn", "--turns", "words"},
}
ALLOWED_IN_ORDERS = {"--json", "--if-turn", "words"}  # of `move` and the like

# A spectator has the commands that take --public, which is then always given.
ALLOWED_TO_SPECTATORS = {
    name: allowed - {"--idle", "--playouts"}
    for name, allowed in ALLOWED.items()
    if "--public" in allowed or name == "rules"
}

# These can take orders back, so are not served where undo is free.
REWINDING = ("undo", "redo", "play")
# By the game's undo mode, the commands that are always refused.
USELESS = {"free": REWINDING, "off": ("undo", "redo")}

MAX_REQUEST = 65_536  # characters
# The most of each option that spends the host's CPU. A playout is a whole game.
MOST = {"playouts": 20, "turns": 100}

# Errors that a player can cause, beside refusals. Any other may tell of the host's files.
PLAYERS_ERRORS = {"usage", "not-allowed", "not-public", "bad-option", "bad-message"}
PLAYERS_ERRORS |= {"unknown-seat", "unknown-rules", "no-such-turn", "no-terminal", "small-terminal"}


def remote_seat(game: Game, name: str) -> str:
    """The proper name of a seat that can be given away."""
    seats = [player["name"] for player in game.players if player["kind"] not in LEVELS]
    if seat := find_name(name, seats):
        return seat
    raise BadInput(
        "unknown-seat",
        f"No person or bot has a seat {quote(name)}. "
        + (f"Choose one of: {', '.join(seats)}." if seats else "Start a game with `-p NAME`."),
    )


def serve(request: str, path: Path, seat: str | None, as_json: bool) -> int:
    """Run one request for one seat, or with None for a spectator, and give its exit code."""
    flags = ["--json"] if as_json or "--json" in request.split() else []
    path = path.absolute()
    try:
        _run(_words(request), path, seat, as_json)
    except typer.Exit as done:  # after --help
        return done.exit_code
    except Failed as failed:
        failed.error = _discreet(failed.error, path)
        return app.fail(flags, failed)
    except EmpireError as error:
        return app.fail(flags, Failed(_discreet(error, path), {}))
    except BrokenPipeError:
        raise
    except Exception:  # whatever EMPIRE_TRACEBACK says: a traceback shows paths, and may show more
        return app.fail(flags, Failed(_discreet(EmpireError("internal", ""), path), {}))
    return 0


def _discreet(error: EmpireError, path: Path) -> EmpireError:
    if isinstance(error, OrderRefused) or error.code in PLAYERS_ERRORS:
        return error
    if error.code == "bad-file" and STDIN in error.message.replace(str(path), ""):
        return error
    if error.code == "busy":
        return type(error)("busy", "Another player is still writing to the game. Try again.")
    kind = EmpireError if error.code == "internal" else BadInput
    return kind(error.code, f"The host cannot serve the game ({error.code}). Tell the host.")


def _words(request: str) -> list[str]:
    """Split as a shell would, with nothing expanded."""
    if len(request) > MAX_REQUEST:
        raise BadInput(
            "usage",
            f"A command has up to {MAX_REQUEST:,} characters. Pipe orders to `order --file -`.",
        )
    # The player's own shell has taken the quotes from "don't", so that apostrophe opens nothing.
    try:
        words = shlex.split(re.sub(r"(?<=\w)'(?=\w)", "\0", request))
    except ValueError:
        raise BadInput(
            "usage", "The command has an open quote or a last backslash. Close it, or escape it."
        ) from None
    words = [word.replace("\0", "'") for word in words]
    # Replies say such things as `empire map`.
    return app.command_first(words[1:] if words[:1] == ["empire"] else words)


def _run(words: list[str], path: Path, seat: str | None, as_json: bool) -> None:
    name, *arguments = words or [""]
    is_help = name in ("help", *app.HELP_FLAGS)
    with Game.open(path) as game:
        seat = None if seat is None else _admit(game, seat, "rules" if is_help else name)
        rules, undo = game.rules, game.undo_mode
    if is_help:
        as_json = as_json or "--json" in arguments
        if seat is None:
            _help_a_spectator(as_json)
        else:
            _help(seat, rules, undo, as_json)
        return
    allowed = _allowed(name) if seat else _allowed_to_spectators(name)
    if name in REWINDING and undo == "free":
        raise BadInput(
            "not-allowed",
            f"Undo in this game is free, so a remote seat has no `{name}`. Use the other "
            "commands, or ask the host for a game with --undo fair.",
        )
    if seat and name == "play":
        _play(arguments, path, seat)
        return
    group: Any = typer.main.get_command(app.build(name, app.asks_for_help(arguments)))
    command = group.commands[name]
    fixed = {"path": path, "seat": seat} | ({"as_json": True} if as_json else {})
    taken = {parameter.name for parameter in command.params}
    command.params = [each for each in command.params if allowed.intersection(each.opts)]
    command.epilog = None  # its example may use what was cut out
    with _parse(command, name, arguments) as context:
        if context.params.get("file") not in (None, "-"):
            advice = (
                "Use `export - > FILE`" if name == "export" else "Pipe orders to `order --file -`"
            )
            raise BadInput("not-allowed", f"A remote seat cannot name a file. {advice}.")
        for work, most in MOST.items():
            if (context.params.get(work) or 0) > most:
                raise BadInput(
                    "not-allowed", f"A remote seat has up to {most} {work}. Ask for fewer."
                )
        if seat is None or context.params.get("public"):
            fixed |= {"seat": None, "public": True}
        context.params |= {key: value for key, value in fixed.items() if key in taken}
        command.invoke(context)


def _admit(game: Game, name: str, command: str) -> str:
    """The seat's proper name, unless the way that the game is hosted bars it from a command."""
    if command == "export" and not game.hosting["export"]:
        raise BadInput(
            "not-allowed", "A remote seat has the export only if the host allows. Ask the host."
        )
    if command == "export" and game.status(Game.PUBLIC)["outcome"] is None:
        raise BadInput(
            "not-allowed", "A remote seat has the export only once the game is over. Ask then."
        )
    seat = find_name(name, table_of(game).handed_seats()) or remote_seat(game, name)
    is_computer = any(each["name"] == seat and each["kind"] in LEVELS for each in game.players)
    if is_computer and (
        command == "play" or "--if-turn" in ALLOWED.get(command, ALLOWED_IN_ORDERS)
    ):
        raise BadInput(
            "not-allowed", f"The computer now plays {seat}, so you can only look. Ask the host."
        )
    return seat


def _allowed(name: str) -> set[str]:
    if name in ALLOWED:
        return ALLOWED[name]
    if name not in app.NAMES and any(form.verb == name for form in app.order_forms()):
        return ALLOWED_IN_ORDERS
    fault = f"has no command {quote(name)}.{suggest(name, ALLOWED)}" if name else "has no shell."
    raise BadInput("not-allowed", f"A remote seat {fault} `ssh HOST help` lists what it can do.")


def _allowed_to_spectators(name: str) -> set[str]:
    if name not in ALLOWED_TO_SPECTATORS:
        raise BadInput("not-allowed", "A spectator can only look. `ssh HOST help` lists how.")
    return ALLOWED_TO_SPECTATORS[name]


def _parse(command: Any, name: str, arguments: list[str]) -> Any:
    try:
        return command.make_context(f"ssh HOST {name}", arguments, help_option_names=app.HELP_FLAGS)
    except app.UsageError as error:
        advice = f"`ssh HOST {name} --help` shows how to use it."
        if type(error).__name__ == "NoSuchOption":
            raise BadInput(
                "not-allowed", f"A remote seat has no option {quote(error.option_name)}. {advice}"
            ) from None
        raise BadInput("usage", f"{error.format_message().rstrip('.')}. {advice}") from None


def _play(arguments: list[str], path: Path, seat: str) -> None:
    if arguments:
        raise BadInput("not-allowed", "A remote seat's `play` has no options: `ssh -t HOST play`.")
    client = import_module(".client", __package__)
    with chdir(path.parent):  # the client shows errors itself, so it must not know the folder
        client.play_seat(Path(path.name), seat)


def _help_a_spectator(as_json: bool) -> None:
    if as_json:
        output.emit({"seat": None, "commands": list(ALLOWED_TO_SPECTATORS)})
        return
    output.say(
        "You are a spectator, and see what every seat knows. Run `ssh HOST COMMAND`.",
        *output.wrap(f"Commands: {', '.join(ALLOWED_TO_SPECTATORS)}."),
        "`ssh HOST COMMAND --help` says more.",
    )


def _help(seat: str, rules: str, undo: str, as_json: bool) -> None:
    orders = [form.verb for form in find_ruleset(rules).orders]
    commands = [name for name in ALLOWED if name not in (*orders, *USELESS.get(undo, ()))]
    if as_json:
        output.emit({"seat": seat, "commands": [*commands, *orders]})
        return
    screen = ", or `ssh -t HOST play` for the full screen" if "play" in commands else ""
    output.say(
        f"You are {seat}. Run `ssh HOST COMMAND`{screen}.",
        *output.wrap(f"Commands: {', '.join(commands)}."),
        *output.wrap(f"Orders: {', '.join(orders)}."),
        "`ssh HOST COMMAND --help` says more. `ssh HOST order --file -` reads orders from a pipe.",
    )
