"""Playing one position out many times, with fresh dice."""

from ..play import views
from ..play.computers import Run
from ..play.imagining import imagine
from ..play.setup import new_secret
from ..play.table import BareTable
from ..play.turns import Play
from ..ruleset import LEVELS
from ..shapes import Playouts, Progress, Share
from . import model
from .intervals import wilson_interval

HORIZON = 300  # turns, after which the fitted chances share out a game that is not over
STAND_IN = "standard"  # plays for a person or a bot


def play_out(start: Play, witness: int | None, games: int, progress: Progress | None) -> Playouts:
    """For a `witness`, each game is in a new world that is imagined from its view."""
    players, turn = start.setup.players, start.state.turn
    levels = [kind if kind in LEVELS else STAND_IN for _, kind in players]
    view = None if witness is None else views.view(start.setup, start.state, witness)
    totals, unfinished = [0.0] * len(players), 0
    for number in range(games):
        secret = new_secret(f"playout/{turn}/{number}")
        play = start.copy() if view is None else imagine(view, secret)
        play.state.change_dice(secret)
        table = BareTable(play)
        Run(table, HORIZON, False, None, None, stand_ins=dict(enumerate(levels))).play(None)
        unfinished += play.state.winners is None
        totals = [total + share for total, share in zip(totals, _result(play), strict=True)]
        if progress:
            progress(number + 1, games)
    return Playouts(
        turn=turn,
        games=games,
        imagined=view is not None,
        unfinished=unfinished,
        levels=dict(zip(start.setup.seats, levels, strict=True)),
        shares={
            name: Share(share=round(won / games, 8), interval=wilson_interval(won / games, games))
            for name, won in zip(start.setup.seats, totals, strict=True)
        },
    )


def _result(play: Play) -> list[float]:
    state = play.state
    if state.winners is not None:
        return model.shares(state.winners, len(state.seats))
    analyst = play.ruleset.analyst(state.seats)
    return model.chances(analyst.models, analyst.appraise(state))
