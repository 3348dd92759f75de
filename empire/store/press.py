"""The recent press of a stored game, folded again for a seat's deals."""

from .._core import EVERYONE
from ..ruleset import Json
from .history import History
from .retelling import retell


def recent_press(history: History, since: int) -> list[Json]:
    """The messages from the start of a turn, and all that was public after the first of them."""
    messages = history.log.messages(history.turn_start(max(1, since)), history.head)
    press: list[Json] = []
    for event, state, reports in retell(history, messages[0].seq) if messages else ():
        if event.kind != "say":
            press += [fields for to, fields in reports if to == EVERYONE]
        elif event.turn == state.turn:  # or it was written in a turn that has been taken back
            press.append(reports[0][1])
    return press
