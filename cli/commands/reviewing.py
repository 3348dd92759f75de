"""The command that says who was winning, where it turned, and how much was luck."""

from typing import Annotated

import typer

from empire import Game

from .. import output
from ..options import (
    DEFAULT_GAME,
    AsJson,
    GamePath,
    Public,
    Referee,
    Seat,
    looking_seat,
    people_here,
    turn_of,
)


def review_(
    at: Annotated[
        str | None, typer.Option(metavar="TURN", help="Play out from the start of this turn.")
    ] = None,
    playouts: Annotated[
        int | None, typer.Option(metavar="N", help="Play the position out N times, with new dice.")
    ] = None,
    seat: Seat = None,
    referee: Referee = False,
    public: Public = False,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Who was winning, where it turned, the luck and the mistakes.

    Until the game is over, your review is built from what you know alone.
    """
    with Game.open(path) as game, output.progress("Reviewing") as progress:
        # Once it is over, every seat has the same review, so none need be named.
        if not (seat or public) and len(people_here(game)) > 1 and game.status(None)["outcome"]:
            referee = True
        seat = looking_seat(game, seat, referee, public)
        review = game.review(seat, turn_of(game, at), playouts, progress)
    if as_json:
        output.emit(review)
        return
    from ..review import draw_review  # late, since it brings the chart library

    output.say(*draw_review(review))
