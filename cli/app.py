"""The table of commands, and what becomes of an error."""

import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from empire import BadInput, GameBusy, MalformedOrder
from empire.reading.text import quote, suggest
from empire.ruleset import REGISTRY, Json, OrderForm, find_ruleset

from . import output, suggestions
from .output import Failed, Unfinished

# By help panel: the module in commands/, and each command with its example.
COMMANDS = {
    ("Start", "starting"): {
        "demo": "",
        "new": "-p red -p blue:standard --size 60x40",
        "rules": "deluxe",
    },
    ("Start", "client"): {"play": "--as red"},
    ("Look", "looking"): {
        "status": "--as red",
        "map": "--around I1",
        "units": "--idle",
        "cities": "--as red",
        "news": "--as red",
        "view": "--json",
        "legal": "I1",
        "odds": "I1 ne",
        "hint": "I1",
    },
    ("Play", "playing"): {
        "order": '"move I1 ne" "build 12,30 armor" end',
        "ai": "--turns 10",
        "say": '--to blue "Truce in the north?"',
        "advance": "--if-turn 12",
        "undo": "--as red",
        "redo": "--as red",
    },
    ("Play", "tournaments"): {"tournament": "expert standard --games 20"},
    ("Play", "judging"): {"adjudicate": "cases.jsonl --rules calhamer"},
    ("Records", "records"): {
        "log": "--since 20 --until 30 --kind attacked",
        "replay": "--all --at 50",
        "audit": "--json",
        "receipt": "--as red",
        "fork": "what-if.db --at 50",
        "export": "war.jsonl.gz",
        "import": "war.jsonl.gz -g copy.db",
        "tabulate": "wars.db empire.db replays",
    },
    ("Records", "reviewing"): {"review": "--at 50 --playouts 100"},
    ("Play", "together"): {
        "mail": "send --as red turn.txt",
        "invite": "blue --key blue.pub",
        "remote": "-g /srv/war.db --as blue",
    },
    ("Play", "hosting"): {"host": "tend ~/games --notify ~/bin/notify", "games": "--as ann"},
}
NAMES = [name for commands in COMMANDS.values() for name in commands]
GROUPS = ("host",)  # those that have commands of their own
HELP_FLAGS = ["-h", "--help"]

# Typer does not export it, and has moved it between releases.
UsageError: Any = next(base for base in typer.BadParameter.__mro__ if base.__name__ == "UsageError")


def order_forms() -> Iterator[OrderForm]:
    for rules in REGISTRY:
        yield from find_ruleset(rules).orders


class _Program(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Orders are hidden only now, since the shell would not complete a hidden command."""
        for name, command in self.commands.items():
            command.hidden = name not in NAMES
        option: Any
        for option in self.get_params(ctx):  # so that all fits a tall window
            option.hidden = option.name in ("help", "show_completion")
        super().format_help(ctx, formatter)
        formatter.write("\n".join(_orders_in_brief()))


def _orders_in_brief() -> list[str]:
    verbs = {rules: [form.verb for form in find_ruleset(rules).orders] for rules in REGISTRY}
    first, *others = verbs.values()
    shared = [verb for verb in first if all(verb in each for each in others)]
    lines = [f" Orders, each a command with its own --help. Every game: {' '.join(shared)}"]
    for rules, own in verbs.items():
        lines.append(f" {rules}: {' '.join(verb for verb in own if verb not in shared)}")
    return [part for line in lines for part in output.wrap(line, "   ")]


def build(only: str | None = None, helping: bool = False) -> typer.Typer:
    """The application. Registering a command takes a millisecond, so a run has just its own."""
    app = typer.Typer(
        name="empire",
        cls=_Program,
        help="Turn-based wargames on an event log. Try `empire demo`, then `empire new`.",
        context_settings={"help_option_names": HELP_FLAGS},
        pretty_exceptions_enable=False,
    )
    app.callback()(_group)
    for (panel, module), commands in COMMANDS.items():
        for name, example in commands.items():
            if only in (None, name):
                command = getattr(import_module(f".commands.{module}", __package__), f"{name}_")
                text = command.info.help if name in GROUPS else command.__doc__
                shown: Json = {
                    "name": name,
                    "short_help": None if only else _first_clause(text or ""),
                    "epilog": _example(name, example),
                    "rich_help_panel": panel,
                }
                if name in GROUPS:
                    app.add_typer(command, **shown)
                else:
                    app.command(**shown)(command)
    if only not in NAMES:
        _add_order_commands(app, only, helping)
    return app


def _first_clause(text: str) -> str:
    return re.split(r"[.;:](?:\s|$)", text)[0] + "."


def _add_order_commands(app: typer.Typer, only: str | None, helping: bool) -> None:
    from .commands.playing import order_command

    verbs: dict[str, dict[OrderForm, list[str]]] = {}  # each form of each, and the games with it
    for rules in REGISTRY:
        for form in find_ruleset(rules).orders:
            if only in (None, form.verb):
                verbs.setdefault(form.verb, {}).setdefault(form, []).append(rules)
        if only and verbs and not helping:  # every form is run alike, so load no more games
            break
    if only and not verbs:
        known = [*NAMES, *(form.verb for form in order_forms())]
        raise BadInput(
            "usage",
            f"There is no command {quote(only)}.{suggest(only, known)} `empire --help` lists them.",
        )
    for verb, forms in verbs.items():
        (first, games), *others = forms.items()
        text = _order_help(forms)
        app.command(
            verb,
            help=text.replace("[", r"\[") if app.rich_markup_mode == "rich" else text,
            short_help=f"In {games[0]}: {first.help}" if others else first.help,
        )(order_command(verb, "WORDS..." if others else first.arguments))


def _order_help(forms: dict[OrderForm, list[str]]) -> str:
    """A paragraph that begins with \\b keeps its lines."""
    return "\b\n" + "\n".join(
        f"In {' and '.join(games)}: {form.verb} {form.arguments}\n"
        f"  {form.help}\n  {_example(form.verb, form.example)}"
        for form, games in forms.items()
    )


def asks_for_help(arguments: list[str]) -> bool:
    return any(flag in arguments for flag in HELP_FLAGS)


def _example(name: str, arguments: str) -> str:
    return f"Example: empire {name} {arguments}".strip()


def _group(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
    """Without a callback, Typer would make a lone command the whole program."""


def run(arguments: list[str]) -> int:
    """Run one command line, and give its exit code."""
    with suggestions.answering(arguments):
        try:
            with redirect_stdout(output.Outlet(sys.stdout)):
                return _dispatch(command_first(arguments))
        except BrokenPipeError:
            raise
        except Exception as error:
            return fail(arguments, output.as_failure(error))


def _dispatch(arguments: list[str]) -> int:
    if arguments[:1] == ["--version"]:
        from importlib.metadata import version

        output.say(f"empire {version('empire-games')}")
        return 0
    if arguments and arguments[0] in ("help", *HELP_FLAGS):
        topic = command_first(arguments[1:])[:1]
        arguments = [*(word for word in topic if not word.startswith("-")), "--help"]
    name = arguments[0] if arguments and not arguments[0].startswith("-") else None
    command = typer.main.get_command(build(name, asks_for_help(arguments)))
    try:
        code = command.main(arguments or ["--help"], "empire", standalone_mode=False)
    except UsageError as error:
        words = error.ctx.command_path if error.ctx else f"empire {name or ''}".strip()
        message = " ".join(error.format_message().split()).rstrip(".")  # choices come a line each
        raise BadInput("usage", f"{message}. `{words} --help` shows how to use it.") from None
    return code if isinstance(code, int) else 0


def command_first(arguments: list[str]) -> list[str]:
    """Let the options that every command shares come before it: `empire -g war.db map`."""
    index = 0
    while index < len(arguments):
        if arguments[index] in ("-g", "--game", "--as"):
            index += 2
        elif arguments[index].startswith(("-g", "--game=", "--as=", "--json")):
            index += 1
        else:
            break
    name, rest = arguments[index : index + 1], [*arguments[:index], *arguments[index + 1 :]]
    return [*name, *(command_first(rest) if set(name) & set(GROUPS) else rest)]


def fail(arguments: list[str], failed: Failed) -> int:
    error = failed.error
    if error.code == "not-a-game":  # so no suggestion should name it as one
        suggestions.name_game(None)
    message = suggestions.pasteable(output.plain(failed.message))
    if "--json" in arguments:
        details = {"code": error.code, "message": message, **failed.details}
        with suppress(BadInput):  # standard output itself may be what failed
            output.emit(failed.fields | {"error": details})
    output.warn(message)
    if isinstance(failed, Unfinished):
        return 3
    if isinstance(error, GameBusy):
        return 75
    if error.code == "internal":
        return 70
    return 2 if isinstance(error, BadInput | MalformedOrder) else 1
