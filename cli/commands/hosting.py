"""Commands for whoever runs games for other people."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Literal

import typer

from empire import BadInput, Game, list_games, tend
from empire.play.views import tell_outcome
from empire.reading.inputs import name_of
from empire.together.host import Acted, Host
from empire.together.listing import Listed
from empire.together.tending import Tended

from .. import output
from ..drawing import headline, missed_turn, news_lines
from ..hosting import due_lines, from_now
from ..options import DEFAULT_GAME, AsJson, GamePath, IfTurn, NoAi, people
from ..ordering import following
from ..output import Failed

MAX_SKIPPED_SHOWN = 5

host_ = typer.Typer(
    help="Run games for other people. Every seat is told of each act. All take --game and --json."
)

Paths = Annotated[
    list[Path] | None,
    typer.Argument(metavar="PATH...", readable=False, help="Game files, or folders of them."),
]
OneMoreGame = Annotated[
    Path | None,
    typer.Option("-g", "--game", metavar="PATH", readable=False, help="The same as a PATH."),
]


@host_.command("seat", epilog="Example: empire host seat italy standard")
def _seat(
    name: Annotated[str, typer.Argument(help="The seat.")],
    kind: Annotated[str, typer.Argument(help="human, easy, standard, expert, master or bot.")],
    no_ai: NoAi = False,
    if_turn: IfTurn = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Hand a seat to a person, a level or a bot."""
    _act(lambda host: host.seat(name, kind, if_turn), if_turn, path, as_json, play_ai=not no_ai)


@host_.command("deadline", epilog="Example: empire host deadline --extend 12h")
def _deadline(
    length: Annotated[
        str | None,
        typer.Argument(metavar="[DURATION|off]", help="The time for each move, counted from now."),
    ] = None,
    extend: Annotated[
        str | None, typer.Option(metavar="DURATION", help="Add time to this move alone.")
    ] = None,
    pause: Annotated[bool, typer.Option("--pause", help="Stop the clock.")] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Let it run on.")] = False,
    lapses: Annotated[
        int | None, typer.Option(metavar="N", help="As for `new`; 0 is for no limit.")
    ] = None,
    if_turn: IfTurn = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Change, extend or pause the deadline."""
    if pause and resume:
        raise BadInput("usage", "Give --pause or --resume, not both.")
    paused = pause if pause or resume else None
    if {length, extend, paused, lapses} == {None}:
        raise BadInput(
            "usage",
            "Give a duration such as 48h, or off, --extend, --pause, --resume or --lapses. "
            "`empire status --public` shows the deadline.",
        )

    def act(host: Host) -> Acted:
        return host.deadline(length, extend=extend, paused=paused, lapses=lapses, if_turn=if_turn)

    _act(act, if_turn, path, as_json)


@host_.command("say", epilog='Example: empire host say "No deadline falls over New Year."')
def _say(
    words: Annotated[list[str], typer.Argument(metavar="TEXT...", help="The message.")],
    if_turn: IfTurn = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Tell every seat something, whatever the press."""
    _act(lambda host: host.say(" ".join(words), if_turn), if_turn, path, as_json)


@host_.command("finish", epilog="Example: empire host finish france turkey")
def _finish(
    winners: Annotated[
        list[str] | None, typer.Argument(metavar="[SEAT...]", help="The winners.")
    ] = None,
    draw: Annotated[bool, typer.Option("--draw", help="All who are still in play win.")] = False,
    abandon: Annotated[bool, typer.Option("--abandon", help="Nobody wins.")] = False,
    if_turn: IfTurn = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Declare the result. It cannot be undone."""
    if bool(winners) + draw + abandon != 1:
        raise BadInput("usage", "Name the winners, or else give one of --draw and --abandon.")
    names = [name.strip() for word in winners or () for name in word.split(",") if name.strip()]
    if winners and not names:
        raise BadInput("usage", "Name the winners, with spaces or commas between them.")
    _act(lambda host: host.finish(None if draw else names, if_turn), if_turn, path, as_json)


@host_.command("export", epilog="Example: empire host export allow")
def _export(
    ruling: Annotated[Literal["allow", "deny"], typer.Argument(help="At first it is denied.")],
    if_turn: IfTurn = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Let remote seats fetch the export once the game is over. It has every private message."""
    _act(lambda host: host.export(ruling == "allow", if_turn), if_turn, path, as_json)


def _act(
    act: Callable[[Host], Acted],
    if_turn: int | None,
    path: Path,
    as_json: bool,
    play_ai: bool = False,
) -> None:
    with Game.open(path) as game:
        news = act(game.host)["news"]
        with following("The act stands" if news else None, {"news": news}):
            if news and play_ai and people(game):
                game.play_ai()
            status, hosting = game.status(Game.PUBLIC), game.hosting
    if as_json:
        output.emit({"news": news, "due": status["due"], **output.public_fields(status)})
    elif not news and if_turn not in (None, status["turn"]):
        output.say(missed_turn(status["turn"], if_turn))
    else:
        output.say(*news_lines(news) or ["That is already so: nothing changed."], headline(status))
        output.say(*([] if status["outcome"] else due_lines(hosting, status["due"])))


@host_.command("tend", epilog="Example: empire host tend ~/games --notify ~/bin/notify")
def _tend(
    paths: Paths = None,
    notify: Annotated[
        str | None,
        typer.Option(metavar="COMMAND", help="Run for each notice, with its JSON on stdin."),
    ] = None,
    notify_timeout: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="How long that may take: 10 by default."),
    ] = None,
    path: OneMoreGame = None,
    as_json: AsJson = False,
) -> None:
    """Play computers, enforce deadlines and send notices. It is made for cron."""
    if not (paths or path):
        raise BadInput("usage", "Name the games or their folder, as in `empire host tend .`.")
    if notify is None and notify_timeout is not None:
        raise BadInput("usage", "--notify-timeout goes with --notify. Add that, or leave it out.")
    with output.progress("Games tended") as progress:
        result = tend(_named(paths, path), notify, notify_timeout, progress)
    if output.is_terminal() and not as_json:  # cron mails whatever is printed
        output.say(*map(output.plain, _deeds(result)))
        _note_skipped(result["skipped"])
    for failure in result["failed"]:
        output.complain(failure)
    if result["failed"]:
        faults = output.count(len(result["failed"]), "failure")
        error = BadInput("untended-games", f"All was tended but for {faults}.")
        raise Failed(error, dict(result))
    if as_json:
        output.emit(result)


def _deeds(result: Tended) -> Iterator[str]:
    for game in result["changed"]:
        if game["closed"]:
            yield f"{game['game']}: ended the turn of {', '.join(game['closed'])}."
        if game["played"]:
            yield f"{game['game']}: played {output.count(game['played'], 'computer turn')}."
    for notice in result["notices"]:
        yield f"{notice['game']}: notified {notice['seat']} ({notice['reason']})."


def _note_skipped(names: list[str]) -> None:
    more = len(names) - MAX_SKIPPED_SHOWN
    listed = ", ".join(names[:MAX_SKIPPED_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
    if names:
        output.warn(f"Skipped what is not a game file: {output.plain(listed)}.")


def _named(paths: Iterable[Path] | None, path: Path | None) -> list[Path]:
    return [*(paths or ()), *([path] if path else [])]


def games_(
    paths: Paths = None,
    seat: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Only those that wait for you.")
    ] = None,
    path: OneMoreGame = None,
    as_json: AsJson = False,
) -> None:
    """List games, and who is awaited in each. By default, those in this folder."""
    named = _named(paths, path) or [Path()]
    with output.progress("Games read") as progress:
        result = list_games(named, seat, progress)
    if as_json:
        output.emit(result["games"])
    elif result["games"]:
        headings = ("Game", "Rules", "Turn", "Waiting for", "Since", "Deadline", "Result")
        output.say(*output.table(headings, map(_row, result["games"])))
    elif not result["failed"]:
        output.say(f"No game waits for {output.plain(seat)}." if seat else "There is no game here.")
    _note_skipped(result["skipped"])
    # A stranger in a folder is no fault of the command, but a file that was asked for is.
    is_missed = {each["game"] for each in result["failed"]} & set(map(name_of, named))
    for failure in result["failed"]:
        output.complain(failure)
    if is_missed:
        raise typer.Exit(2)


def _row(game: Listed) -> tuple[object, ...]:
    since, due = (when and from_now(when) for when in (game["since"], game["due"]))
    result = game["outcome"] and tell_outcome(game["outcome"])
    return (
        game["game"],
        game["rules"],
        game["turn"],
        ", ".join(game["awaiting"]),
        since,
        due,
        result,
    )
