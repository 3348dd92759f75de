"""What commands share where bots play. Only a command that starts one imports the machinery."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer

from empire import BadInput, EmpireError, Game
from empire.play.computers import require_level
from empire.play.playable import table_of
from empire.reading.text import fold_case, quote
from empire.shapes import AiResult, View

from .options import people
from .output import Failed, plain
from .suggestions import keep_verbatim, pasteable

BotTimeout = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="How long a bot may take to answer: 10 by default."),
]


def bot_advice(view: View) -> list[str]:
    kinds = {player["name"]: player["kind"] for player in view["players"]}
    bots = [seat for seat in view["awaiting"] if kinds[seat] == "bot"]
    if not bots or view["seat"] in view["awaiting"]:
        return []
    return [pasteable(f'`empire ai --bot {bots[0]}="COMMAND"` plays a bot\'s turn.')]


def with_bots(
    game: Game,
    texts: list[str],
    timeout: float | None,
    viewer: str | None,
    stand_in: tuple[str, str] | None,
) -> Callable[..., AiResult]:
    """A `play_ai` that also plays these bots, and a seat by a level. All are checked first."""
    from empire.arena.bots import BotFailed, play_bots, read_bot, read_seconds, seat_bots

    named = []
    for text in texts:
        seat, equals, command = text.partition("=")
        if not equals:
            raise BadInput(
                "bad-bot",
                f'--bot takes SEAT="COMMAND", and {quote(text)} has no =. Name the seat.',
            )
        named.append((seat, read_bot(command)))
    table = table_of(game)
    commands, seconds = seat_bots(table, named), read_seconds(timeout)
    stand_ins = {table.seat(stand_in[0]): require_level(stand_in[1])} if stand_in else None

    def play(turns: int | None, **limits: Any) -> AiResult:
        try:
            with stopping_bots_on_signals():
                return play_bots(table, commands, seconds, turns, stand_ins=stand_ins, **limits)
        except BotFailed as failure:
            message = f"{failure} Its accepted orders stand: mend it and play it again."
            # A bot's own words would show its opponents what it sees.
            if fold_case(viewer) == fold_case(failure.seat) if viewer else not people(game):
                keep_verbatim(plain(failure.evidence))
                message = f"{message} {failure.evidence}".strip()
            else:
                message += f" With --as {failure.seat}, you also see what it wrote."
            raise Failed(EmpireError(failure.code, message), {}, seat=failure.seat) from None

    return play


@contextmanager
def stopping_bots_on_signals() -> Iterator[None]:
    """A bot has its own session, so it would outlive us if a signal ended us on the spot."""
    import signal

    from empire.arena.bot_function import Terminated

    def leave(received: int, _: object) -> None:
        raise Terminated(128 + received)

    fatal = [
        number
        for number in (signal.SIGTERM, signal.SIGHUP)
        if signal.getsignal(number) == signal.SIG_DFL
    ]
    for number in fatal:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
