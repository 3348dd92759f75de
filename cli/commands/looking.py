"""Commands that show a seat, or the public, what it knows. None of them writes."""

from itertools import groupby
from pathlib import Path
from typing import Annotated, cast

import typer

from empire import BadInput, Game
from empire.play.hints import hint_and_advice
from empire.play.playable import table_of
from empire.ruleset import Json, find_ruleset
from empire.shapes import View

from .. import output
from ..advice import advice_lines, heading
from ..drawing import (
    HIDDEN,
    BulletinDrawing,
    OddsDrawing,
    briefing_lines,
    drawing_for,
    headline,
    map_lines,
    news_lines,
    next_steps,
    require_board,
)
from ..hosting import due_lines, terms_lines
from ..odds import supposed, tell_supposed
from ..options import (
    DEFAULT_GAME,
    AsJson,
    GamePath,
    Public,
    Referee,
    Seat,
    acting_seat,
    is_number,
    is_typed,
    looking_seat,
    turn_of,
    view_of,
)

At = Annotated[
    str | None, typer.Option(metavar="TURN", help="As this turn began: 12, or a phase like F1903M.")
]


def _view(path: Path, seat: str | None, referee: bool, public: bool, at: str | None) -> View:
    with Game.open(path) as game:
        return view_of(game, looking_seat(game, seat, referee, public), turn_of(game, at))


def status_(
    at: At = None,
    seat: Seat = None,
    referee: Referee = False,
    public: Public = False,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """The status report: whose move it is, cities, production, units, losses and kills."""
    with Game.open(path) as game:
        seat = looking_seat(game, seat, referee, public)
        status, scenario = game.status(seat, turn_of(game, at)), game.scenario()
        if as_json:
            output.emit({**status, "scenario": scenario} if scenario else status)
            return
        report = (
            _roster(status) if "hidden" in status else drawing_for(game.rules).draw_status(status)
        )
        last = next_steps(view_of(game, seat)) if at is None else [headline(status, False)]
        mission = ["", *briefing_lines(scenario)] if scenario else []
        is_open = at is None and status["outcome"] is None
        terms = terms_lines(game.hosting, status["due"]) if is_open else []
        output.say(*report, *mission, "", *terms, *last)


def _roster(status: View) -> list[str]:
    rows = ((player["name"], player["kind"]) for player in status["players"])
    return [*output.table(("Seat", "Player"), rows), HIDDEN]


def map_(
    around: Annotated[
        str | None, typer.Option(metavar="PLACE", help="Close up on a unit, a city or x,y.")
    ] = None,
    whole: Annotated[bool, typer.Option("--whole", help="All the world, zoomed to fit.")] = False,
    svg: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help="Write a picture instead.")
    ] = None,
    text: Annotated[
        bool, typer.Option("--text", help="With --all: a plain grid, for `new --scenario`.")
    ] = False,
    at: At = None,
    seat: Seat = None,
    referee: Referee = False,
    public: Public = False,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Draw what you have explored, zoomed out if it would not fit."""
    if around is not None and whole:
        raise BadInput("usage", "Give --around for a close-up or --whole for the world, not both.")
    if text:
        if around is not None or svg is not None:
            raise BadInput(
                "usage", "--text is a grid of the whole map. Leave out --around and --svg."
            )
        _print_grid(_view(path, seat, referee, public, at), as_json)
        return
    if svg is not None:
        if around is not None:
            raise BadInput("usage", "A picture has no close-up. Leave out --around or --svg.")
        from ..pictures.saving import announce, save
        from ..pictures.still import picture

        with Game.open(path) as game:
            seat = looking_seat(game, seat, referee, public)
            save(svg, lambda: picture(game, seat, whole, turn_of(game, at)), as_json)
        announce(svg, f"{seat}'s map" if seat else "the map, with no fog,", as_json)
        return
    view = _view(path, seat, referee, public, at)
    if around is not None:
        require_board(view)
    if not as_json:
        output.say(headline(view, prompting=at is None), *map_lines(view, around, whole, 2))
        return
    if around is not None:  # an unknown place is an error here too
        map_lines(view, around, whole, 2)
    output.emit(view)


def _print_grid(view: View, as_json: bool) -> None:
    if view["seat"] is not None or "public" in view:
        raise BadInput("usage", "A grid has no fog, so --text is the referee's. Add --all.")
    rows = find_ruleset(view["rules"]).grid(dict(view))
    if as_json:
        output.emit({"map": rows})
    else:
        output.say(*rows)


def units_(
    idle: Annotated[bool, typer.Option("--idle", help="Only those that need orders.")] = False,
    at: At = None,
    seat: Seat = None,
    referee: Referee = False,
    public: Public = False,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """List your units, and the enemies that you know of."""
    if idle and public:
        raise BadInput("usage", "The public has no units to order. Leave out --idle or --public.")
    view = _view(path, seat, referee, public, at)
    if "hidden" in view:
        _list_nothing(as_json)
        return
    drawing = drawing_for(view["rules"])
    if idle:
        cast(Json, view)["units"] = drawing.idle_units(view)
    if as_json:
        output.emit(cast(Json, view)["units"])
    else:
        output.say(*drawing.draw_units(view))


def cities_(
    at: At = None,
    seat: Seat = None,
    referee: Referee = False,
    public: Public = False,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """List the cities that you know of, and what yours are building."""
    view = _view(path, seat, referee, public, at)
    if "hidden" in view:
        _list_nothing(as_json)
        return
    drawing = drawing_for(view["rules"])
    if as_json:
        output.emit(cast(Json, view)[drawing.CITIES])
    else:
        output.say(*drawing.draw_cities(view))


def _list_nothing(as_json: bool) -> None:
    if as_json:
        output.emit([])
    else:
        output.say(HIDDEN)


def news_(
    at: Annotated[
        str | None,
        typer.Option(metavar="TURN", help="As this turn began, or just after a phase like F1903M."),
    ] = None,
    seat: Seat = None,
    referee: Referee = False,
    public: Public = False,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """What you have seen since you last ended your turn. With --public, a report to post."""
    with Game.open(path) as game:
        seat, turn = looking_seat(game, seat, referee, public), _turn_of_news(game, at)
        news, drawing = game.news(seat, at=turn), drawing_for(game.rules)
        if as_json:
            output.emit(news)
            return
        if public and isinstance(drawing, BulletinDrawing):
            view = view_of(game, seat, turn)
            output.say(*drawing.draw_bulletin(view, news))
            if turn is None and not view["outcome"]:
                output.say(*due_lines(game.hosting, game.status(seat)["due"], to_post=True))
            return
    notable = drawing.digest_news(news, routine=False)
    for turn, items in groupby(notable, key=lambda item: item["turn"]):
        output.say(output.paint(f"Turn {turn}", bold=True), *news_lines(items))
    if not notable:
        output.say("No news.")


def _turn_of_news(game: Game, at: str | None) -> int | None:
    """Whoever names a phase wants its results, and they are news in the turn after it."""
    turn = turn_of(game, at)
    if turn is None or at is None or is_number(at):
        return turn
    status = game.status(Game.PUBLIC)
    if turn < status["turn"]:
        return turn + 1
    if status["outcome"] is None:
        raise BadInput("no-such-turn", f"{at} has no results yet. Leave out --at for the latest.")
    return None


def view_(
    at: At = None,
    seat: Seat = None,
    referee: Referee = False,
    public: Public = False,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Everything that you know: the map, the cities and the units."""
    view = _view(path, seat, referee, public, at)
    if as_json:
        output.emit(view)
        return
    drawing = drawing_for(view["rules"])
    output.say(*map_lines(view, None, False, 0), "")
    if "hidden" not in view:
        output.say(*drawing.draw_cities(view), "", *drawing.draw_units(view), "")
    output.say(*(next_steps(view) if at is None else [headline(view, False)]))


def legal_(
    unit: Annotated[str | None, typer.Argument(help="Only this unit's orders.")] = None,
    seat: Seat = None,
    referee: Referee = False,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """List the orders that you may give now, one a line. With --all, the awaited seat's."""
    with Game.open(path) as game:
        orders = game.legal(_asker(game, seat, referee), unit)
    if as_json:
        output.emit(orders)
    elif orders:
        output.say(*orders)
    else:
        output.warn("No order is open to you now. `empire status` says whose move it is.")


def odds_(
    unit: Annotated[str, typer.Argument(help="The attacker: a unit, or a type of piece.")],
    target: Annotated[
        list[str],
        typer.Argument(help="A direction or a place. After a type: another, and its terrain."),
    ],
    seat: Seat = None,
    referee: Referee = False,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """The exact chance of winning a fight, before you start it.

    With types of piece it needs no game: `empire odds armor infantry forest`.
    """
    if odds := supposed(unit, target):
        if as_json:
            output.emit(odds)
        else:
            output.say(tell_supposed(odds))
        return
    with Game.open(path) as game:
        odds = game.odds(_asker(game, seat, referee), unit, " ".join(target))
        if as_json:
            output.emit(odds)
        else:
            output.say(*cast(OddsDrawing[Json], drawing_for(game.rules)).draw_odds(odds))


def hint_(
    unit: Annotated[str | None, typer.Argument(help="Only this piece or city.")] = None,
    seat: Seat = None,
    referee: Referee = False,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Show what the master would do with your view, and in Deluxe why. No order is given."""
    with Game.open(path) as game:
        seat = _asker(game, seat, referee)
        if as_json:
            output.emit(game.hint(seat, unit))
        elif output.is_terminal():
            output.say(*advice_lines(game.advice(seat, unit)))
        else:  # so that it is a file of orders, which must keep their sequence
            table = table_of(game)
            orders, advice = hint_and_advice(table.now(), table.seat(seat), unit)
            output.say(*(f"# {heading(each)}" for each in advice if each["reason"]), *orders)


def _asker(game: Game, seat: str | None, referee: bool) -> str:
    """Orders belong to a seat, so the referee asks on behalf of one that is awaited."""
    if seat is None and looking_seat(game, seat, referee) is None:
        return next(iter(game.status(None)["awaiting"]), game.players[0]["name"])
    if referee and is_typed(seat):
        output.warn("--as names the seat that asks, so --all is left aside.")
    return acting_seat(game, seat)
