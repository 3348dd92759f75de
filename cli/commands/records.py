"""Commands for a game's past: its log, its replay, its audit, and copies of it."""

import sys
from collections.abc import Iterable
from contextlib import nullcontext
from itertools import groupby
from pathlib import Path
from typing import Annotated

import orjson
import typer

from empire import BadInput, EmpireError, Game
from empire.play.playable import table_of
from empire.ruleset import Json
from empire.saves import FORMATS, NATIVE

from .. import output, suggestions
from ..drawing import news_lines
from ..options import (
    DEFAULT_GAME,
    AsJson,
    GamePath,
    Public,
    Referee,
    Seat,
    Settings,
    UnusedGame,
    looking_seat,
    read_settings,
    standard_input,
    turn_of,
    view_of,
)
from ..output import Failed
from ..playback import play_back, show

MAX_DATA_SHOWN = 100
TERMINAL_SPEED = 8

Since = Annotated[int, typer.Option(metavar="TURN", help="Begin at this turn.")]


def log_(
    since: Since = 1,
    until: Annotated[int | None, typer.Option(metavar="TURN", help="End with this turn.")] = None,
    kind: Annotated[
        list[str] | None,
        typer.Option("--kind", metavar="KIND,...", help="Only such entries: order, built..."),
    ] = None,
    unit: Annotated[
        str | None, typer.Option(metavar="ID", help="Only what names this piece.")
    ] = None,
    seat: Seat = None,
    referee: Referee = False,
    public: Public = False,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Your orders and your news, turn by turn. With --all, the rows of the log itself."""
    with Game.open(path) as game:
        seat = looking_seat(game, seat, referee, public)
        kinds = [each for text in kind or () for each in text.split(",")]
        entries = game.log(seat, since, until, kinds, unit)
        if as_json:
            output.emit_list(entries)
            return
        turn = None
        for turn, items in groupby(entries, key=lambda entry: entry["turn"]):
            output.say(output.paint(f"Turn {turn}", bold=True))
            output.say(*(line for item in items for line in _log_lines(item, seat is None)))
        if turn is None and (kinds or unit):
            output.warn(_no_match(game.log(seat, since, until), bool(kinds)))


def _no_match(entries: Iterable[Json], by_kind: bool) -> str:
    present = sorted({entry["kind"] for entry in entries}) if by_kind else []
    advice = f" In those turns it has the kinds: {', '.join(present)}." if present else ""
    return output.plain(f"Nothing in the log matches.{advice}")


def _log_lines(entry: Json, is_row: bool) -> list[str]:
    if is_row:
        data = orjson.dumps(entry["data"]).decode()
        data = data if len(data) <= MAX_DATA_SHOWN else f"{data[:MAX_DATA_SHOWN]}..."
        row = f"{entry['seq']:>7}  {entry['seat'] or '-'}  {entry['kind']}  {data}"
        return [output.plain(row + ("  (taken back)" if entry["undone"] else ""))]
    if entry["kind"] in ("order", "undo", "redo"):
        chooser = f"  ({entry['by']})" if entry.get("by") else ""
        return [output.plain(f"> {entry['text']}{chooser}")]
    if entry["kind"] == "note":
        return [output.plain(f"# {entry['text']}")]
    return [f"  {line}" for line in news_lines([entry])]


def replay_(
    at: Annotated[
        str | None, typer.Option(metavar="TURN", help="Show only how this turn began.")
    ] = None,
    since: Since = 1,
    speed: Annotated[
        float | None, typer.Option(metavar="N", min=0.1, help="Turns a second.")
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="Write a page for a browser instead."),
    ] = None,
    seat: Seat = None,
    referee: Referee = False,
    public: Public = False,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Play the game back as you saw it. In a pipe, or with --json, give the last frame."""
    with Game.open(path) as game:
        seat, turn = looking_seat(game, seat, referee, public), turn_of(game, at)
        if since != 1:  # a turn that the game lacks is an error even where no frame is played
            next(game.replay(seat, since))
            if turn is not None and turn < since:
                raise BadInput(
                    "usage", f"--at {at} is before --since {since}. Leave out one of them."
                )
        if html is not None:
            from ..pictures.page import page
            from ..pictures.saving import announce, save

            with output.progress("Turns drawn") as progress:
                save(html, lambda: page(game, seat, since, turn, speed, progress), as_json)
            announce(html, f"{seat}'s replay" if seat else "the replay, with no fog,", as_json)
            return
        if at is None and not as_json:
            play_back(game, seat, since, speed or TERMINAL_SPEED)
            return
        view = view_of(game, seat, turn)
    if as_json:
        output.emit(view)
    else:
        output.say(*show(view))


def audit_(
    head: Annotated[
        str | None, typer.Option(metavar="HASH", help="A head that the log must still contain.")
    ] = None,
    receipts: Annotated[
        list[str] | None,
        typer.Option("--receipt", metavar="RECEIPT", help="One that the log must honour."),
    ] = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Refold the whole log, and check every order, hash and digest."""
    with Game.open(path) as game, output.progress("Events checked") as progress:
        report = game.audit(head, progress, receipts or ())
    if not report["ok"]:
        raise Failed(EmpireError(**report["error"]), dict(report))
    if as_json:
        output.emit(report)
        return
    undos = output.count(report["undos"], "time")
    output.say(
        f"The audit passed: {output.count(report['events'], 'event')}, every order legal.",
        f"Undo was used {undos}." if report["undos"] else "Undo was never used.",
        *([f"The log honours {output.count(len(receipts), 'receipt')}."] if receipts else []),
        *news_lines(
            {"text": f"Turn {act['turn']}: {act['text']}"} for act in report.get("host", ())
        ),
        f"head    {report['head']}",
        f"digest  {report['digest']}",
    )


def receipt_(seat: Seat = None, path: GamePath = DEFAULT_GAME, as_json: AsJson = False) -> None:
    """Bind the host to the dice and the log so far. Keep it for `audit --receipt`."""
    with Game.open(path) as game:
        if seat is not None:  # every seat gets the same, but a slip is still refused
            table_of(game).seat(seat)
        receipt = game.receipt()
    if as_json:
        output.emit(receipt)
        return
    output.say(receipt["receipt"])
    if output.is_terminal():
        output.say("Keep it. When the game is over, check the export with `audit --receipt`.")


def fork_(
    new: Annotated[Path, typer.Argument(readable=False, help="The file to make.")],
    at: Annotated[
        str | None, typer.Option(metavar="TURN", help="Stop where this turn began.")
    ] = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Copy the game to a new file, to try another way. A damaged one is saved as far as it goes."""
    if output.is_standard_output(new):
        raise BadInput("usage", "A fork is a file of its own. For a pipe, use `empire export -`.")
    with Game.open(path) as game, output.progress("Events checked") as progress:
        try:
            copy, lost = game.fork(new, turn_of(game, at), progress), None
        except EmpireError as error:
            if at is not None or error.code not in ("audit-failed", "bad-file"):
                raise
            copy, lost = game.fork(new, None, progress, salvage=True), game.audit()["first_bad"]
    with copy:
        _announce(copy, new, as_json, **({"first_bad": lost} if lost else {}))
    if lost:
        name = output.plain(path)
        output.warn(f"{name} is damaged, so event {lost:,} and all after it are left out.")


def import_(
    file: Annotated[Path, typer.Argument(readable=False, help="An export; - is stdin.")],
    format: Annotated[
        str | None, typer.Option(metavar="NAME", help="As for export. It shows by itself.")
    ] = None,
    settings: Settings = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Check an export, and make a new game file of it."""
    piped = str(file) == "-"
    suggestions.name_game(None if piped else file)  # an error's advice is about the export
    with (
        standard_input() if piped else nullcontext(file) as source,
        output.progress("Events checked") as progress,
        Game.import_from(source, path, format, progress, read_settings(settings)) as game,
    ):
        _announce(game, path, as_json)


def _announce(game: Game, path: Path, as_json: bool, **more: int) -> None:
    turn = game.status(None)["turn"]
    if as_json:
        output.emit({"game": output.plain(path), "turn": turn, **more})
    else:
        output.say(f"Made {output.plain(path)}, at turn {turn}. Every order in it is legal.")


def export_(
    file: Annotated[
        Path, typer.Argument(readable=False, help="Gzipped if it ends in .gz; - is stdout.")
    ],
    format: Annotated[
        str, typer.Option(metavar="NAME", help=f"One of: {', '.join([NATIVE, *FORMATS])}.")
    ] = NATIVE,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Write the log as JSON Lines. It holds the whole game, with no fog."""
    if output.is_standard_output(file):
        with Game.open(path) as game, output.whole_output(as_json) as stream:
            game.export(stream, format)
        return
    with Game.open(path) as game, output.progress("Events written") as progress:
        game.export(file, format, progress)
    if as_json:
        output.emit({"file": output.plain(file), "format": format})
    else:
        output.say(f"Wrote the game to {output.plain(file)}.")


def tabulate_(
    out: Annotated[
        Path, typer.Argument(metavar="OUT.db", readable=False, help="The tables to make or add to.")
    ],
    games: Annotated[
        list[Path],
        typer.Argument(
            metavar="GAME...", readable=False, help="Game files, exports or folders; - is stdin."
        ),
    ],
    path: UnusedGame = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Put games into plain tables, for SQL. Run again, it adds only what is new."""
    from empire import tabulate

    if output.is_standard_output(out):
        raise BadInput("usage", "The tables are a database, which cannot be piped. Name a file.")
    with output.progress("Games read") as progress:
        sources = [sys.stdin.buffer if str(game) == "-" else game for game in games]
        result = tabulate(out, sources, progress)
    for failure in result["failed"]:
        output.complain(failure)
    reply = {"file": output.plain(out), **result}
    if not as_json:
        output.say(
            f"{reply['file']}: {output.count(result['added'], 'game')} added, "
            f"{result['updated']:,} brought up to date, {result['unchanged']:,} unchanged."
        )
    if result["failed"]:
        unread = output.count(len(result["failed"]), "game")
        raise Failed(
            BadInput("unread-games", f"{unread} could not be read. Any others are kept."), reply
        )
    if as_json:
        output.emit(reply)
