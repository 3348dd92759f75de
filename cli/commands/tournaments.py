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

if TYPE_CHECKING:  # `empire --help` imports this module, and should not pay for a process pool
    from empire.arena.matches import Terms
    from empire.arena.tournament import Standing


def tournament_(
    entrants: Annotated[
        list[str],
        typer.Argument(metavar="ENTRANT...", help='easy, standard, expert, or NAME="COMMAND".'),
    ],
    games: Annotated[
        int, typer.Option(metavar="N", help="Games between each two entrants: an even number.")
    ] = 20,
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
    from empire.arena.bots import read_seconds
    from empire.arena.matches import Terms, read_entrants
    from empire.arena.tournament import run_tournament

    options = read_settings(settings, size)
    seconds = read_seconds(bot_timeout)
    terms = Terms(read_entrants(entrants), games, rules, options, seed, max_turns, seconds)
    minimums = [_read_minimum(text, terms) for text in min_scores or []]
    with output.progress("Games played") as progress, stopping_bots_on_signals():
        records = run_tournament(terms, jobs, scheduler, out, progress)

    standings = [record.standing() for record in records]
    forfeits = [
        {"game": result["game"], "turn": result["turn"], **result["forfeit"]}
        for record in records
        if (result := record.first_forfeit) and result["forfeit"]
    ]
    fields: dict[str, object] = {
        "games": terms.total,
        "standings": standings,
        "first_forfeits": forfeits,
    }
    if not as_json:
        output.say(*_draw(standings))
        if out is not None:
            suggestions.name_game(out / "game-0001.jsonl.gz")
            output.say(suggestions.pasteable("`empire replay` shows the first game."))
    for forfeit in forfeits:
        text = "{name} first forfeited in game {game}, turn {turn}. {message}".format(**forfeit)
        suggestions.keep_verbatim(output.plain(text))  # it has the bot's own words
        output.warn(output.plain(text))
    scores = {standing["name"]: standing["score"] for standing in standings}
    shortfalls = [
        f"{name} scored {scores[name]:g}, short of the {least:g} that --min-score asks."
        for name, least in minimums
        if scores[name] < least
    ]
    if shortfalls:
        raise Failed(EmpireError("low-score", " ".join(shortfalls)), fields)
    if as_json:
        output.emit(fields)


def _read_minimum(text: str, terms: "Terms") -> tuple[str, float]:
    names = [entrant.name for entrant in terms.entrants]
    name, _, score = text.partition("=")
    with suppress(ValueError):
        if (entrant := find_name(name, names)) and 0 <= float(score) <= 1:
            return entrant, float(score)
    raise BadInput(
        "bad-option",
        f"Cannot use --min-score {quote(text)}. Give an entrant ({', '.join(names)}) and "
        f"a score from 0 to 1, such as {terms.entrants[0].name}=0.55.",
    )


def _draw(standings: list["Standing"]) -> list[str]:
    headings = ("Entrant", "Score", "95% interval", "Games", "Won", "Drawn", "Lost", "Forfeits")
    rows = [
        (
            each["name"],
            f"{each['score']:.3f}",
            "{:.3f}-{:.3f}".format(*each["interval"]),
            *(each["games"], each["wins"], each["draws"], each["losses"]),
            each["forfeits"] or None,
        )
        for each in standings
    ]
    return output.table(headings, rows)
