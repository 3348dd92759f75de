"""Ending turn after turn, until something needs the player."""

from collections.abc import Callable

from ..errors import BadInput
from ..reading.text import quote
from ..shapes import AiResult, EndResult, NewsItem, OrderResult, Progress, Stop
from . import views
from .table import Table
from .turns import Play


def open_turn(table: Table, seat: int) -> tuple[int, bool]:
    """The turn, and whether the seat is awaited in it. A view would cost more with more pieces."""
    state = table.now().state
    return state.turn, seat in state.awaiting()


def end_turns(
    table: Table,
    seat: int,
    turns: int,
    if_turn: int | None,
    end: Callable[[int | None], OrderResult],
    play_ai: Callable[[], AiResult],
    progress: Progress | None,
) -> EndResult:
    """Each turn is a command of its own, so no lock is held for long and undo takes back one."""
    if type(turns) is not int or turns < 1:
        raise BadInput("bad-option", f"Give a number of turns from 1 up, not {quote(turns)}.")
    result = EndResult(applied=0, news=[], refused=[], ended=0, stopped=None)
    while result["ended"] < turns and not result["stopped"]:
        turn, awaited = open_turn(table, seat)
        given = end(if_turn)
        if not given["applied"]:  # another writer has ended the turn that was meant
            break
        result["applied"], news = 1, given["news"]
        if is_over := open_turn(table, seat) != (turn, True):
            result["ended"] += awaited
            if progress:
                progress(result["ended"], turns)
            news += play_ai()["news"]
        views.add_news(result["news"], news)
        play = table.now()
        result["stopped"] = _stop(play, seat, news) or (None if is_over else _HELD)
        if_turn = play.state.turn
    return result


_HELD = Stop(code="held", message="the turn is held open")


def _stop(play: Play, seat: int, news: list[NewsItem]) -> Stop | None:
    state = play.state
    if state.winners is not None:
        return Stop(code="game-over", message="the game is over")
    if seat not in state.awaiting():
        return Stop(code="waiting", message="it is not your move")
    if any(item["kind"] == "message" for item in news):
        return Stop(code="news", message="a message has come")
    return play.ruleset.needs_player(play.knowledge(seat), news)
