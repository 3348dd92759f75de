"""The way into a review: whose knowledge it may use, and whether it has playouts."""

from ..errors import BadInput
from ..reading.text import quote
from ..shapes import Progress, Review
from ..store.table import StoredTable
from .playouts import play_out
from .reading import Reading

MAX_PLAYOUTS = 10_000


def review(
    table: StoredTable,
    seat: int | None,
    at: int | None,
    playouts: int | None,
    progress: Progress | None,
) -> Review:
    _check(at, playouts)
    # The state comes first: whatever is written meanwhile, fog lifts only for a finished game.
    now = table.now()
    history, last_turn = table.fixed_history(), now.state.turn
    witness = seat if now.state.winners is None else None
    if playouts is None:
        reached = None if progress is None else lambda turn: progress(turn, last_turn)
        return Reading(history, witness).review(seat, reached)
    start = now if at is None else table.play_when(at)
    if start.state.winners is not None:
        raise BadInput("usage", "The game is over. Name a turn to play out from, with --at TURN.")
    report = Reading(history, witness).review(seat, None)
    report["playouts"] = play_out(start, witness, playouts, progress)
    return report


def _check(at: int | None, playouts: int | None) -> None:
    if playouts is None and at is not None:
        raise BadInput("usage", "--at names the turn to play out from. Add --playouts N.")
    if playouts is not None and not (type(playouts) is int and 1 <= playouts <= MAX_PLAYOUTS):
        raise BadInput(
            "bad-option", f"{quote(playouts)} is no number of playouts. Give 1 to {MAX_PLAYOUTS:,}."
        )
