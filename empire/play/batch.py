"""A batch of typed orders, given as one command."""

from collections.abc import Sequence

from ..errors import OrderRefused
from ..ruleset import Step
from ..shapes import NewsItem, OrderResult
from . import views
from .table import Table


def give_orders(
    table: Table, seat: int, texts: Sequence[str], keep_going: bool = False, one_turn: bool = False
) -> tuple[OrderResult, OrderRefused | None]:
    """The result, and the refusal that stopped the batch, if one did.

    Nothing is rolled back, or a player could test a fight and then take it back. With `one_turn`,
    orders past the end of the seat's turn are dropped.
    """
    result = OrderResult(applied=0, news=[], refused=[])
    turn = table.state.turn
    for index, order in enumerate(_parse(table, seat, texts)):
        if one_turn and (table.state.turn != turn or seat not in table.state.awaiting()):
            break
        if order is None:
            continue
        try:
            _carry_out(table, seat, order, result["news"])
            result["applied"] += 1
        except OrderRefused as refusal:
            if not keep_going:
                refusal.index = index
                refusal.applied, refusal.news = result["applied"], result["news"]
                return result, refusal
            result["refused"].append(
                {"index": index, "code": refusal.code, "message": refusal.message}
            )
    return result, None


def _parse(table: Table, seat: int, texts: Sequence[str]) -> list[Step | None]:
    ruleset = table.history.ruleset
    knowledge = ruleset.knowledge(table.state, seat)
    orders: list[Step | None] = []
    try:
        for text in texts:
            orders.append(ruleset.parse(knowledge, text))
    except OrderRefused as malformed:
        malformed.index = len(orders)
        raise
    return orders


def _carry_out(table: Table, seat: int, order: Step, news: list[NewsItem]) -> None:
    state, ruleset = table.state, table.history.ruleset
    state.require_accepted(seat)
    turn = state.turn
    for step in ruleset.steps(ruleset.knowledge(state, seat), order):
        news += views.tell(table.history, table.take(seat, step), seat)
        if state.turn != turn or state.winners is not None or not state.accepts(seat):
            return
