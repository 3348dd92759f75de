"""Messages between seats. They are events, but no part of the state, so undo leaves them be."""

from collections.abc import Sequence

from ..errors import BadInput, OrderRefused
from ..ruleset import MAX_MESSAGE, Json, Press, Setup
from .turns import Play


def message_data(to: Sequence[str], text: str) -> Json:
    if not to:
        raise BadInput("bad-message", "A message needs an addressee. Name a seat, or all.")
    return {"to": list(to), "text": message_text(text)}


def message_text(text: str) -> str:
    if not 0 < len(text.strip()) <= MAX_MESSAGE:
        raise BadInput("bad-message", f"A message has 1 to {MAX_MESSAGE:,} characters. Reword it.")
    # A shell can pass bytes that are no text at all.
    return text.strip().encode(errors="replace").decode()


def require_press(setup: Setup, sender: str | None, to: Sequence[str]) -> None:
    if setup.hosting.press == "none":
        raise OrderRefused("no-press", "This game has no press: only your orders can speak.")
    if setup.hosting.press == "public" and {sender, *to} != set(setup.seats):
        raise OrderRefused("no-press", "Press in this game is public. Send the message to all.")


def press_of(play: Play, seat: int) -> Press | None:
    """None if the seat has neither sent nor had a message lately. It holds nothing of others'."""
    name = play.state.seats[seat]
    reports: list[Json] = []
    for report in play.recent_press():
        is_message = report["kind"] == "message"
        if (name == report["from"] or name in report["to"]) if is_message else reports:
            reports.append(report)
    return Press(play.state.turn, reports) if reports else None


def tell_message(report: Json) -> str:
    return f"{report['from']} to {', '.join(report['to'])}: {report['message']}"
