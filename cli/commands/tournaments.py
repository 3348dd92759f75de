"""The command that has levels and bots play many games, and ranks them."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from empire import BadInput, EmpireError
from empire.reading.text import find_name, quote

from .. import output, suggestions
from ..bots import BotTimeout, stopping_bots_on_signals
from ..options import DEFAULT_GAME, AsJson, Settings, UnusedGame, read_settings
from ..output import Failed
from ..standings import draw_report, tell_verdict

if TYPE_CHECKING:  # `empire --help` imports this module, and should not pay for a process pool
    from empire.arena.entrants import Entrant
    from empire.arena.standings import Standing


def tournament_(
    entrants: Annotated[
        list[str],
        typer.Argument(
            metavar="ENTRANT...",
            help='A level, NAME="COMMAND", NAME=py:FILE.py:FUNCTION or NAME=master:FILE.json.',
        ),
    ],
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Games between each two entrants: 20, or 10,000 for --sprt."
        ),
    ] = None,
    sprt: Annotated[
        str | None,
        typer.Option(metavar="ELO0,ELO1", help="Play until it is clear if the first is stronger."),
    ] = None,
    solo: Annotated[
        bool,
        typer.Option("--solo", help="Seat the first alone, and the second in all other seats."),
    ] = False,
    seats: Annotated[
        int | None, typer.Option(metavar="N", help="Seats in each game, if not the usual.")
    ] = None,
    rules: Annotated[str, typer.Option(metavar="NAME", help="Which game to play.")] = "deluxe",
    size: Annotated[str | None, typer.Option(metavar="WxH", help="Each world's size.")] = None,
    settings: Settings = None,
    seed: Annotated[
        str, typer.Option(metavar="TEXT", help="The same seed gives the same worlds and dice.")
    ] = "tournament",
    max_turns: Annotated[
        int, typer.Option(metavar="N", help="After this turn, whoever leads wins.")
    ] = 300,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=4096, help="Games at once: one for each processor."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", readable=False, help="Keep the games here, and resume."),
    ] = None,
    min_scores: Annotated[
        list[str] | None,
        typer.Option("--min-score", metavar="NAME=SCORE", help="Exit 1 if it scores less."),
    ] = None,
    bot_timeout: BotTimeout = None,
    path: UnusedGame = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Rank levels and bots. Each two play every world twice, with the seats swapped."""
    from empire.arena.entrants import read_entrants
    from empire.arena.tournament import run_tournament
    from empire.arena.venues import processors

    players = {entrant.name: entrant for entrant in read_entrants(entrants)}
    minimums = [_read_minimum(text, list(players)) for text in min_scores or []]
    with output.progress("Games played") as progress, stopping_bots_on_signals():
        report = run_tournament(
            players.values(),
            games,
            rules=rules,
            options=read_settings(settings, size),
            seats=seats,
            seed=seed,
            max_turns=max_turns,
            solo=solo,
            sprt=sprt,
            bot_timeout=bot_timeout,
            jobs=jobs if jobs or scheduler is not None else processors(),
            scheduler=scheduler,
            out=out,
            progress=progress,
        )
    names = list(players)
    if not as_json:
        output.say(*draw_report(report))
        if "sprt" in report and report["sprt"]["verdict"] == "stronger":
            output.say(*output.wrap(tell_verdict(report, *names)))
        if out is not None:
            suggestions.name_game(out / "game-0001.jsonl.gz")
            output.say(suggestions.pasteable("`empire replay` shows the first game."))
    for forfeit in report["first_forfeits"]:
        text = "{name} first forfeited in game {game}, turn {turn}. {message}".format(**forfeit)
        suggestions.keep_verbatim(output.plain(text))  # it has the bot's own words
        output.warn(output.plain(text))
    standings = {standing["name"]: standing for standing in report["standings"]}
    shortfalls = [_shortfall(standings[name], players[name], least) for name, least in minimums]
    if any(shortfalls):
        raise Failed(EmpireError("low-score", " ".join(filter(None, shortfalls))), dict(report))
    if "sprt" in report and report["sprt"]["verdict"] != "stronger":
        raise Failed(EmpireError("not-stronger", tell_verdict(report, *names)), dict(report))
    if as_json:
        output.emit(report)


def _read_minimum(text: str, names: list[str]) -> tuple[str, float]:
    name, _, score = text.partition("=")
    with suppress(ValueError):
        if (entrant := find_name(name, names)) and 0 <= float(score) <= 1:
            return entrant, float(score)
    raise BadInput(
        "bad-option",
        f"Cannot use --min-score {quote(text)}. Give an entrant ({', '.join(names)}) and "
        f"a score from 0 to 1, such as {names[0]}=0.55.",
    )


def _shortfall(standing: "Standing", entrant: "Entrant", least: float) -> str | None:
    name, score = standing["name"], standing["score"]
    if score < least:
        return f"{name} scored {score:g}, short of the {least:g} that --min-score asks."
    # A gate on a level is there to test the bots that it meets, and their forfeits are told.
    if (entrant.brain or entrant.weights) and standing["earned_score"] < least:
        return (
            f"{name} reaches the {least:g} that --min-score asks only through the "
            f"{output.count(standing['won_by_forfeit'], 'game')} that an opponent forfeited. "
            "Mend the opponent, or allow it a longer --bot-timeout."
        )
    return None
