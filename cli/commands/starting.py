"""Commands that begin a game, or explain one."""

from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer

from empire import EmpireError, Game
from empire.play.playable import table_of
from empire.ruleset import REGISTRY, Json, Ruleset, find_ruleset

from .. import output, suggestions
from ..drawing import briefing_lines, next_steps
from ..hosting import terms_lines
from ..options import (
    DEFAULT_GAME,
    STDIN,
    AsJson,
    GamePath,
    Settings,
    UnusedGame,
    note_game,
    people,
    read_settings,
    read_source,
)
from ..playback import play_back

DEMO_SPEED = 40  # turns a second


def new_(
    rules: Annotated[str, typer.Option(metavar="NAME", help="Which game to play.")] = "deluxe",
    players: Annotated[
        list[str] | None,
        typer.Option(
            "-p",
            "--player",
            metavar="NAME[:KIND]",
            help="A seat, once for each. KIND is human, easy, standard, expert, master or bot.",
        ),
    ] = None,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="The same seed gives the same world and dice."),
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="WxH", help="The world's size.")] = None,
    scenario: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE", help="A map or position: by name, or a file; - is stdin."
        ),
    ] = None,
    undo: Annotated[
        str | None,
        typer.Option(metavar="MODE", help="free (with one person), fair (with several) or off."),
    ] = None,
    max_turns: Annotated[int | None, typer.Option(metavar="N", help="End after this turn.")] = None,
    deadline: Annotated[
        str | None, typer.Option(metavar="DURATION", help="For each move: 90s, 30m, 48h or 3d.")
    ] = None,
    lapses: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="The computer takes a seat that misses N deadlines in a row."
        ),
    ] = None,
    press: Annotated[
        str, typer.Option(metavar="MODE", help="Messages: open, public (only to all) or none.")
    ] = "open",
    settings: Settings = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Start a game in a new file. By default, you are red against a blue computer."""
    options = read_settings(settings, size)
    start: Any = scenario
    if scenario == "-":
        start = find_ruleset(rules).parse_scenario(read_source(scenario), STDIN)
    create = partial(Game.create, deadline=deadline, lapses=lapses, press=press)
    with create(path, rules, players or [], seed, options, start, undo, max_turns) as game:
        persons, mission = people(game), game.scenario()
        _name_the_fallen(game)
        # With several people, whoever starts the game must not see one of their positions.
        view = game.view(persons[0]) if len(persons) == 1 else None
        status, hosting = game.status(None), game.hosting
    if as_json:
        output.emit(
            {"game": output.plain(path), **output.public_fields(status), "scenario": mission}
        )
        return
    seats = ", ".join(f"{player['name']} ({player['kind']})" for player in status["players"])
    title = find_ruleset(rules).title
    output.say(*output.wrap(f"Started {title} in {output.plain(path)}: {seats}."))
    if mission:
        output.say("", *briefing_lines(mission), "")
    output.say(*terms_lines(hosting, status["due"]), *next_steps(view or status))
    if len(persons) > 1:
        suggestions.name_seat("SEAT")
    world = suggestions.command("map")
    output.say(f"`{world}` shows the world, and `empire rules {game.rules}` the orders.")


def _name_the_fallen(game: Game) -> None:
    state = table_of(game).now().state
    for seat, name in enumerate(state.seats):
        if not state.in_play(seat):
            output.warn(f"{name} starts with nothing, so is out of the game.")


def demo_(
    seed: Annotated[str, typer.Option(metavar="TEXT", help="Another seed, another war.")] = "nile",
    path: Annotated[
        Path | None,
        typer.Option(
            "-g",
            "--game",
            envvar="EMPIRE_GAME",
            metavar="PATH",
            readable=False,
            help="The new file: demo.db by default, to leave empire.db for your own game.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Watch two computers fight a whole war, then see it audited."""
    if path is None:
        names = (Path("demo.db" if number == 1 else f"demo-{number}.db") for number in count(1))
        path = next(name for name in names if not name.exists())
    note_game(path)
    players = ["red:standard", "blue:standard"]
    with Game.create(path, players=players, seed=seed, options={"size": "60x30"}) as game:
        with output.progress("Playing") as progress:
            game.play_ai(to_end=True, progress=progress)
        if not as_json:
            play_back(game, None, 1, DEMO_SPEED, spare=7)
        report, status = game.audit(), game.status(None)
    if not report["ok"]:
        raise EmpireError(**report["error"])
    if as_json:
        output.emit({"game": output.plain(path), **status, "audit": report})
        return
    tries = [
        (suggestions.command("replay --as blue"), "the same war, through blue's fog"),
        (suggestions.command("status"), "what each side built and lost"),
        ("empire new --size 60x40", "a war of your own"),
    ]
    output.say(
        f"Audited {output.plain(path)}: all {report['events']:,} events replay exactly.",
        *output.table(("Try next", ""), tries),
    )


def rules_(
    name: Annotated[
        str | None, typer.Argument(help="A game. Without one, they are listed.")
    ] = None,
    path: UnusedGame = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """List the games, or show one game's orders, pieces and options."""
    if name is None:
        games = [_outline(each) for each in REGISTRY]
        if as_json:
            output.emit(games)
            return
        for game in games:
            output.say(*output.wrap(f"{game['name']}: {game['title']}. {game['summary']}"))
        output.say("`empire rules NAME` says more, and `empire new --rules NAME` starts one.")
        return
    ruleset, outline = find_ruleset(name), _outline(name)
    tables = ruleset.tables()
    if shipped := [_listed(ruleset, *each) for each in ruleset.scenarios().items()]:
        tables["scenarios"] = shipped
    if as_json:
        orders = [form._asdict() for form in ruleset.orders]
        options = [option._asdict() for option in ruleset.options]
        output.emit(outline | {"orders": orders, "options": options} | tables)
        return
    fewest, most = outline["seats"]
    seats = f"for {fewest} to {most} seats, usually {outline['usual_seats']}"
    output.say(*output.wrap(f"{ruleset.title}, {seats}. {ruleset.summary}"), "")
    forms = [(f"{form.verb} {form.arguments}", form.help) for form in ruleset.orders]
    output.say(*output.table(("Order", "Does"), forms))
    for title, rows in tables.items():
        headings = [field.replace("_", " ") for field in rows[0]]
        output.say("", output.paint(title.capitalize(), bold=True))
        output.say(*output.table(headings, [list(row.values()) for row in rows]))
    settings = [(option.name, option.default, option.help) for option in ruleset.options]
    output.say("", *output.table(("Option (--set)", "Default", "Meaning"), settings))


def _listed(ruleset: Ruleset[Any, Any], name: str, summary: str) -> Json:
    scenario = ruleset.shipped_scenario(name)
    rows, (players, _) = scenario["map"], ruleset.stage(scenario, [])
    seats = " ".join(player.name for player in players)
    return {"name": name, "size": f"{len(rows[0])}x{len(rows)}", "seats": seats, "summary": summary}


def _outline(name: str) -> Json:
    ruleset = find_ruleset(name)
    return {
        "name": ruleset.name,
        "title": ruleset.title,
        "summary": ruleset.summary,
        "version": ruleset.version,
        "seats": [ruleset.seat_range[0], ruleset.seat_range[-1]],
        "usual_seats": len(ruleset.seat([], {})),
    }
