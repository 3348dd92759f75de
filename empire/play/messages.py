"""Messages between seats. They are events, but no part of the state, so undo leaves them be."""

from collections.abc import Sequence

from ..errors import BadInput
from ..ruleset import MAX_MESSAGE, Json


def message_data(to: Sequence[str], text: str) -> Json:
    if not to:
        raise BadInput("bad-message", "A message needs an addressee. Name a seat, or all.")
    if not 0 < len(text.strip()) <= MAX_MESSAGE:
        raise BadInput("bad-message", f"A message has 1 to {MAX_MESSAGE:,} characters. Reword it.")
    # A shell can pass bytes that are no text at all.
    return {"to": list(to), "text": text.strip().encode(errors="replace").decode()}


def tell_message(report: Json) -> str:
    return f"{report['from']} to {', '.join(report['to'])}: {report['message']}"
