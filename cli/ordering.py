"""Giving orders and then playing the computers, as both the shell and the client do."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from empire import Game, OrderRefused
from empire.play.batch import result_of
from empire.play.computers import answer_messages
from empire.play.playable import table_of
from empire.play.views import tell
from empire.play.waiting import open_turn
from empire.shapes import AiResult, EndResult, NewsItem, OrderResult, Progress

from .output import Unfinished, as_failure, count


class Given(NamedTuple):
    result: OrderResult  # of the orders alone
    refusal: OrderRefused | None  # that stopped them; it is also the result's one `refused`
    ended_turn: bool
    answer: list[NewsItem]  # what the seat saw of the computers' turns


def give(
    game: Game,
    seat: str | None,
    orders: Sequence[str],
    if_turn: int | None,
    play_ai: Callable[[], AiResult] | None,
    keep_going: bool = False,
    letter: Sequence[str] = (),
) -> Given:
    """The orders are committed first. If `play_ai` then fails, that is raised as Unfinished."""
    table = table_of(game)
    turn, refusal = table.now().state.turn, None
    try:
        result = game.order(seat, *orders, keep_going=keep_going, if_turn=if_turn, letter=letter)
    except OrderRefused as error:
        result, refusal = result_of(error), error
    total = len(orders) + len(letter) - len(result.get("passed_over", ()))
    with following(_accepted(result["applied"], total), result):
        is_open = seat is not None and open_turn(table, table.seat(seat)) == (turn, True)
        ended = bool(result["applied"]) and not is_open
        answer = play_ai()["news"] if ended and play_ai else []
    return Given(result, refusal, ended, answer)


def send(
    game: Game, seat: str, to: Sequence[str], text: str, if_turn: int | None = None
) -> tuple[list[str], list[NewsItem]]:
    """The seats that a message went to, and what the computers answer."""
    table, sent = table_of(game), game.say(seat, to, text, if_turn)
    with following("The message is sent", {"to": sent}):
        return sent, tell(table.setup, answer_messages(table) if sent else [], table.seat(seat))


def wait(
    game: Game, seat: str, turns: int, if_turn: int | None, progress: Progress | None = None
) -> EndResult:
    """If this fails once a turn has been ended, that is raised as Unfinished."""
    ended = 0

    def note(done: int, total: int) -> None:
        nonlocal ended
        ended = done
        if progress:
            progress(done, total)

    try:
        return game.end_turns(seat, turns, if_turn, note)
    except Exception:
        with following(ended_turns(ended), {"applied": 1, "ended": ended}):
            raise


def ended_turns(ended: int) -> str | None:
    return f"You have ended {count(ended, 'turn')}" if ended else None


def tell_stop(result: EndResult) -> str:
    """How far a run of turns went, and why no further."""
    done, stop = f"Ended {count(result['ended'], 'turn')}", result["stopped"]
    return f"{done}: {stop['message']}." if stop else f"{done}, and nothing needs you yet."


@contextmanager
def following(done: str | None, result: Mapping[str, object]) -> Iterator[None]:
    """For all that comes after a commit. `done` says what stands, if anything was written."""
    try:
        yield
    except Exception as error:
        if done is None:
            raise
        raise Unfinished(as_failure(error), done, dict(result)) from None


def _accepted(applied: int, given: int) -> str | None:
    if not applied:
        return None
    if applied < given:
        return f"{applied} of the {given} orders {'stands' if applied == 1 else 'stand'}"
    return "The order stands" if given == 1 else "The orders stand"
