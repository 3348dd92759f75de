"""What the expert would do in a seat, acted out on a spare state that is then thrown away."""

from .._core import Dice
from ..ruleset import Briefing
from . import views
from .computers import briefing_news
from .table import Table


def hint(table: Table, seat: int) -> list[str]:
    history, ruleset = table.history, table.history.ruleset
    table.state.require_accepted(seat)
    spare = history.first_state()
    spare.load(table.state.save())
    news = briefing_news(history, seat)
    # These dice owe nothing to the game's secret.
    dice = Dice(b"", f"hint/{seat}/{spare.turn}")
    briefing = Briefing("expert", news, views.last_memo(history, seat), dice)
    orders = []
    for step in ruleset.computer(ruleset.knowledge(spare, seat), briefing):
        if step.kind != "memo":
            orders.append(ruleset.phrase(step))
            if step.kind == "end" or not ruleset.rehearse(spare, seat, step):
                break
    return orders
