"""Commands that add to the log: orders, computer turns, undo and redo."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from empire import BadInput, Game, MalformedOrder, OrderRefused
from empire.shapes import NewsItem, OrderResult, Refusal, UndoResult

from .. import output
from ..bots import BotTimeout, bot_advice, with_bots
from ..drawing import drawing_for, headline, missed_turn, news_lines, next_steps
from ..options import (
    DEFAULT_GAME,
    AsJson,
    GamePath,
    IfTurn,
    NoAi,
    Seat,
    acting_seat,
    people,
    people_here,
    read_source,
    view_of,
)
from ..output import Failed, Unfinished
from ..suggestions import pasteable

MAX_ORDERS_SHOWN = 8


class Order(NamedTuple):
    text: str
    source: str  # how a message points to it; empty for a lone order
    advice: str = ""  # for when it cannot be read


def order_(
    texts: Annotated[
        list[str] | None, typer.Argument(metavar="TEXT...", help="Orders, each in quotes.")
    ] = None,
    file: Annotated[
        str | None,
        typer.Option(
            "--file", "-f", metavar="FILE", help="Orders one a line, with # comments; - is stdin."
        ),
    ] = None,
    keep_going: Annotated[bool, typer.Option("--keep-going", help="Skip refused orders.")] = False,
    no_ai: NoAi = False,
    if_turn: IfTurn = None,
    seat: Seat = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Give several orders as one command. A refused one stops the rest; those before it stay."""
    if texts is None and file is None:
        raise BadInput("usage", 'Give an order, such as `empire order "move I1 ne"`, or --file.')
    orders = _typed_orders(texts or [])
    if file is not None:
        orders += _read_orders(file)
    _give(orders, keep_going, no_ai, if_turn, seat, path, as_json)


def _typed_orders(texts: list[str]) -> list[Order]:
    several = len(texts) > 1
    orders = []
    for number, text in enumerate(texts, 1):
        if re.fullmatch(r"\S+\.\w+", text):
            advice = " To give the orders in a file, put --file before its name."
        else:
            advice = " Put each whole order in quotes." if several and " " not in text else ""
        orders.append(Order(text, f"Order {number}: " if several else "", advice))
    return orders


def _read_orders(file: str) -> list[Order]:
    text = read_source(file)
    lines = (re.sub(r"(^|\s)#.*", "", line).strip() for line in re.split(r"\r\n?|\n", text))
    return [Order(line, f"Line {number}: ") for number, line in enumerate(lines, 1) if line]


def order_command(verb: str, usage: str) -> Callable[..., None]:
    """One kind of order as a command of its own."""
    arguments = typer.Argument(metavar=usage or " ", hidden=True)

    def command(
        words: Annotated[list[str] | None, arguments] = None,
        no_ai: NoAi = False,
        if_turn: IfTurn = None,
        seat: Seat = None,
        path: GamePath = DEFAULT_GAME,
        as_json: AsJson = False,
    ) -> None:
        order = Order(" ".join([verb, *(words or [])]), "")
        _give([order], False, no_ai, if_turn, seat, path, as_json)

    return command


def _give(
    orders: list[Order],
    keep_going: bool,
    no_ai: bool,
    if_turn: int | None,
    seat: str | None,
    path: Path,
    as_json: bool,
) -> None:
    with Game.open(path) as game:
        seat = acting_seat(game, seat)
        texts = [order.text for order in orders]
        turn = game.status(seat)["turn"]
        try:
            result = game.order(seat, *texts, keep_going=keep_going, if_turn=if_turn)
        except OrderRefused as error:
            refusal = Refusal(code=error.code, message=error.message, index=error.index)
            result = OrderResult(applied=error.applied, news=error.news, refused=[refusal])
            kind = type(error)
        else:
            kind = OrderRefused
        with _following(_accepted(result["applied"], len(orders)), result):
            view = game.view(seat)
            ended = not _is_awaited(view) or view["turn"] != turn
            if result["applied"] and ended and not no_ai:
                result["news"] += game.play_ai(watcher=seat)["news"]
                view = game.view(seat)
            to_post = bool(result["applied"] and game.mail_seat and not _is_awaited(view))

    refused = result["refused"]
    fields = {**result, **_standing(view)}
    if not as_json and (result["applied"] or result["news"] or not refused):
        _reply(view, result["news"], None if result["applied"] or refused else if_turn)
        if to_post:
            output.say(pasteable("`empire mail send FILE` writes your turn for the post."))
    if refused:
        messages = [orders[each["index"]].source + each["message"] for each in refused]
        if not keep_going and len(orders) > 1:
            messages[0] += _fate(result["applied"], kind is MalformedOrder)
        if kind is MalformedOrder:
            messages[0] += orders[refused[0]["index"]].advice
        for message in messages[1:]:
            output.warn(output.plain(message))
        raise Failed(kind(refused[0]["code"], messages[0]), fields, index=refused[0]["index"])
    if as_json:
        output.emit(fields)


def _is_awaited(view: Any) -> bool:
    return view["seat"] in view["awaiting"]


@contextmanager
def _following(done: str | None, result: Mapping[str, object]) -> Iterator[None]:
    """For all that comes after a commit. `done` says what stands, if anything was written."""
    try:
        yield
    except Exception as error:
        if done is None:
            raise
        raise Unfinished(output.as_failure(error), done, dict(result)) from None


def _accepted(applied: int, given: int) -> str | None:
    if not applied:
        return None
    if applied < given:
        return f"{applied} of the {given} orders {'stands' if applied == 1 else 'stand'}"
    return "The order stands" if given == 1 else "The orders stand"


def _fate(applied: int, malformed: bool) -> str:
    if malformed or not applied:
        return " No order was given."
    return " The orders before it stand, and none after it was given."


def _standing(view: Any) -> dict[str, object]:
    # The referee's view stands in where there is no seat, and what is idle in it is no one's news.
    idle = view["idle"] if view["seat"] else []
    return output.public_fields(view) | {"seat": view["seat"], "idle": idle}


def _reply(view: Any, news: list[NewsItem], wanted: int | None = None) -> None:
    if wanted not in (None, view["turn"]):
        output.say(missed_turn(view["turn"], wanted))
        return
    notable = drawing_for(view["rules"]).digest_news(news, routine=True)
    output.say(*news_lines(notable), *next_steps(view), *bot_advice(view))


def ai_(
    turns: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Play until N turns have passed.")
    ] = None,
    to_end: Annotated[
        bool, typer.Option("--to-end", help="Play to the end, or for 2,000 turns.")
    ] = False,
    level: Annotated[
        str | None,
        typer.Option(metavar="KIND", help="Play your own turn, once: easy, standard or expert."),
    ] = None,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", metavar="SEAT=COMMAND", help="The program that plays a bot's seat."),
    ] = None,
    bot_timeout: BotTimeout = None,
    no_ai: NoAi = False,
    if_turn: IfTurn = None,
    seat: Seat = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Play the computer seats until a person is awaited; with no person, one turn."""
    if turns is not None and to_end:
        raise BadInput("usage", "Give --turns or --to-end, not both.")
    with Game.open(path) as game, output.progress("Turns played") as progress:
        if level is not None or len(people_here(game)) == 1:
            seat = acting_seat(game, seat)
        play = with_bots(game, bots, bot_timeout, seat) if bots else game.play_ai
        if seat is not None and level is not None:
            result = game.stand_in(seat, level.lower(), if_turn)
        else:
            result = play(turns, to_end=to_end, watcher=seat, if_turn=if_turn, progress=progress)
        with _following("What was played stands" if result["played"] else None, result):
            if level is not None and result["played"] and not no_ai:
                rest = play(turns, to_end=to_end, watcher=seat, progress=progress)
                result["played"] += rest["played"]
                result["news"] += rest["news"]
                result["gave_up"] = rest["gave_up"]
            # Only the public fields of the referee's view are shown.
            view = view_of(game, seat)
    if as_json:
        output.emit({**result, **_standing(view)})
    elif result["played"]:
        _reply(view, result["news"])
    elif output.is_terminal():  # cron mails whatever is printed
        output.say("The computer has nothing to do.", headline(view), *bot_advice(view))
    if result["gave_up"]:
        output.warn("Gave up after 2,000 turns with no winner. Run it again to play on.")


def say_(
    words: Annotated[list[str], typer.Argument(metavar="TEXT...", help="The message.")],
    to: Annotated[str, typer.Option(metavar="SEAT[,SEAT]|all", help="Who may read it.")],
    if_turn: IfTurn = None,
    seat: Seat = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Send a message. It reaches its addressees' news, and cannot be undone."""
    with Game.open(path) as game:
        names = [name.strip() for name in to.split(",") if name.strip()]
        sent = game.say(acting_seat(game, seat), names, " ".join(words), if_turn)
    if as_json:
        output.emit({"to": sent})
    else:
        output.say(
            f"Sent to {', '.join(sent)}." if sent else f"Not sent: it is not turn {if_turn}."
        )


def advance_(
    if_awaiting: Annotated[
        str | None, typer.Option(metavar="SEAT", help="Do nothing unless this seat is awaited.")
    ] = None,
    no_ai: NoAi = False,
    if_turn: IfTurn = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Enforce a deadline: end the turn of every seat that is awaited."""
    with Game.open(path) as game:
        closed = game.advance(if_turn, if_awaiting)
        with _following("The deadline stands" if closed else None, {"closed": closed}):
            if closed and not no_ai and people(game):
                game.play_ai()
            view = game.referee_view()
    if as_json:
        output.emit({"closed": closed, **_standing(view)})
    elif closed:
        output.say(f"Ended the turn of {', '.join(closed)}.", headline(view))


def undo_(
    if_turn: IfTurn = None,
    seat: Seat = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Take back your last command, and the computer's turns after it."""
    _rewind(Game.undo, "Took back", if_turn, seat, path, as_json)


def redo_(
    if_turn: IfTurn = None,
    seat: Seat = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Put back what you last took back."""
    _rewind(Game.redo, "Put back", if_turn, seat, path, as_json)


def _rewind(
    action: Callable[[Game, str, int | None], UndoResult],
    done: str,
    if_turn: int | None,
    seat: str | None,
    path: Path,
    as_json: bool,
) -> None:
    with Game.open(path) as game:
        seat = acting_seat(game, seat)
        orders = action(game, seat, if_turn)["orders"]
        with _following(f"The {action.__name__} stands" if orders else None, {"orders": orders}):
            view = game.view(seat)
    if as_json:
        output.emit({"orders": orders, **_standing(view)})
        return
    if orders:
        more = len(orders) - MAX_ORDERS_SHOWN
        listed = "; ".join(orders[:MAX_ORDERS_SHOWN]) + (f"; and {more} more" if more > 0 else "")
        output.say(*output.wrap(f"{done}: {output.plain(listed)}."))
    _reply(view, [], None if orders else if_turn)
