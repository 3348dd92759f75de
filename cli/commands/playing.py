"""Commands that add to the log: orders, computer turns, undo and redo."""

import re
import sys
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from empire import BadInput, Game, MalformedOrder, OrderRefused
from empire.reading.text import quote
from empire.ruleset import find_ruleset
from empire.shapes import NewsItem, UndoResult, View

from .. import output
from ..bots import BotTimeout, bot_advice, with_bots
from ..drawing import drawing_for, headline, missed_turn, news_lines, next_steps
from ..hosting import due_lines
from ..options import (
    DEFAULT_GAME,
    AsJson,
    GamePath,
    IfTurn,
    NoAi,
    Seat,
    acting_seat,
    is_typed,
    people,
    people_here,
    read_source,
    view_of,
)
from ..ordering import ended_turns, following, give, send, tell_stop, wait
from ..output import Failed, Unfinished
from ..suggestions import pasteable

MAX_ORDERS_SHOWN = 8
COMMENT = re.compile(r"(?:^|\s)#")
SHORT_ORDER = 5  # characters; so few are possible that a large file must repeat them


class Orders:
    """Those typed and then those of a file, which may be millions, so each costs little."""

    def __init__(self, typed: list[str], file: str | None = None) -> None:
        self.texts, self._typed, self._lines = list(typed), len(typed), array("L")
        lines = re.finditer(r"([^\r\n]*)(?:\r\n?|\n|\Z)", "" if file is None else read_source(file))
        for number, line in enumerate(lines, 1):
            if text := COMMENT.split(line[1], 1)[0].strip():
                self.texts.append(sys.intern(text) if len(text) < SHORT_ORDER else text)
                self._lines.append(number)

    def split(self) -> tuple[list[str], list[str]]:
        """Those typed, and the file's."""
        return self.texts[: self._typed], self.texts[self._typed :]

    def line(self, index: int) -> int:
        return self._lines[index - self._typed]

    def source(self, index: int) -> str:
        """How a message points to one."""
        if index >= self._typed:
            return f"Line {self.line(index)}: "
        return f"Order {index + 1}: " if self._typed > 1 else ""

    def advice(self, index: int) -> str:
        """For one that cannot be read."""
        if index >= self._typed:
            return ""
        if re.fullmatch(r"\S+\.\w+", self.texts[index]):
            return " To give the orders in a file, put --file before its name."
        is_a_word = self._typed > 1 and " " not in self.texts[index]
        return " Put each whole order in quotes." if is_a_word else ""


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
    for_all: Annotated[
        bool, typer.Option("--all", help="As the host: each seat's orders, under its name.")
    ] = False,
    no_ai: NoAi = False,
    if_turn: IfTurn = None,
    seat: Seat = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Give several orders as one command. A refused one stops the rest; those before it stay."""
    if texts is None and file is None:
        raise BadInput("usage", 'Give an order, such as `empire order "move I1 ne"`, or --file.')
    if for_all and is_typed(seat):
        raise BadInput("usage", "Give --all for every seat's orders, or --as for one's, not both.")
    _give(Orders(texts or [], file), keep_going, no_ai, if_turn, seat, path, as_json, for_all)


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
        _give(
            Orders([" ".join([verb, *(words or [])])]), False, no_ai, if_turn, seat, path, as_json
        )

    def end(
        words: Annotated[list[str] | None, arguments] = None,
        turns: Annotated[
            int | None,
            typer.Option(metavar="N", min=1, help="End up to N turns, until something needs you."),
        ] = None,
        no_ai: NoAi = False,
        if_turn: IfTurn = None,
        seat: Seat = None,
        path: GamePath = DEFAULT_GAME,
        as_json: AsJson = False,
    ) -> None:
        if turns is None:
            command(words, no_ai, if_turn, seat, path, as_json)
        elif words or no_ai:
            other = "--no-ai" if no_ai else quote(" ".join(words or ()))
            raise BadInput("usage", f"Give --turns or {other}, not both.")
        else:
            _end_turns(turns, if_turn, seat, path, as_json)

    return end if verb == "end" else command


def _end_turns(
    turns: int, if_turn: int | None, seat: str | None, path: Path, as_json: bool
) -> None:
    with Game.open(path) as game:
        seat = acting_seat(game, seat)
        earlier = game.news(seat, unseen=True)
        with _keeping(game.rules, earlier, as_json), output.progress("Turns ended") as progress:
            result = wait(game, seat, turns, if_turn, progress)
        with following(ended_turns(result["ended"]), result):
            view = game.view(seat)
            to_post = game.mail_seat and view["seat"] not in view["awaiting"]
    if as_json:
        output.emit({**result, "earlier": earlier if result["applied"] else [], **_standing(view)})
    elif result["applied"]:
        _catch_up(view["rules"], earlier)
        notable = drawing_for(view["rules"]).digest_news(result["news"], routine=False)
        output.say(*news_lines(notable), tell_stop(result), *next_steps(view), *bot_advice(view))
        if to_post:
            _offer_the_post()
    else:
        _reply(view, [], if_turn)


@contextmanager
def _keeping(rules: str, earlier: list[NewsItem], as_json: bool) -> Iterator[None]:
    """A command that fails may have ended the turn all the same, so it still shows `earlier`."""
    try:
        yield
    except (Unfinished, KeyboardInterrupt) as failure:
        if not as_json:
            _catch_up(rules, earlier)
        elif isinstance(failure, Unfinished):
            failure.fields["earlier"] = earlier
        raise


def _give(
    orders: Orders,
    keep_going: bool,
    no_ai: bool,
    if_turn: int | None,
    seat: str | None,
    path: Path,
    as_json: bool,
    for_all: bool = False,
) -> None:
    typed, letter = orders.split()
    with Game.open(path) as game:
        # A file of sealed orders may say by itself whose they are.
        is_unclear = seat is None and len(people_here(game)) != 1
        for_all |= is_unclear and bool(letter) and find_ruleset(game.rules).sealed
        seat = None if for_all else acting_seat(game, seat)
        earlier = [] if seat is None else game.news(seat, unseen=True)
        play_ai = None if no_ai else partial(game.play_ai, watcher=seat)
        with _keeping(game.rules, earlier, as_json):
            given = give(game, seat, typed, if_turn, play_ai, keep_going, letter)
        result = given.result
        with following("What was accepted stands" if result["applied"] else None, result):
            view = view_of(game, seat)
            to_post = result["applied"] and game.mail_seat and view["seat"] not in view["awaiting"]

    result["news"] += given.answer
    refused, earlier = result["refused"], earlier if result["applied"] or result["news"] else []
    fields = {**result, "earlier": earlier, **_standing(view)}
    if passed := [{"line": orders.line(n["index"]), **n} for n in result.get("passed_over", ())]:
        fields["passed_over"] = passed
    for each in () if as_json else passed:
        output.say(f"Passed over line {each['line']}: {output.plain(quote(each['text']))}")
    if not as_json and (result["applied"] or result["news"] or not refused):
        _catch_up(view["rules"], earlier)
        if result["applied"] and not (result["news"] or given.ended_turn):
            output.say("Nothing changed: that is already so, or it fits no piece.")
        _reply(view, result["news"], None if result["applied"] or refused else if_turn)
        if to_post:
            _offer_the_post()
    if refused:
        kind, index = type(given.refusal) if given.refusal else OrderRefused, refused[0]["index"]
        messages = [orders.source(each["index"]) + each["message"] for each in refused]
        if given.refusal and len(orders.texts) > 1:
            messages[0] += _fate(result["applied"], kind is MalformedOrder)
        if kind is MalformedOrder:
            messages[0] += orders.advice(index)
        for message in messages[1:]:
            output.warn(output.plain(message))
        raise Failed(kind(refused[0]["code"], messages[0]), fields, index=index)
    if as_json:
        output.emit(fields)


def _offer_the_post() -> None:
    output.say(pasteable("`empire mail send FILE` writes your turn for the post."))


def _fate(applied: int, malformed: bool) -> str:
    if malformed or not applied:
        return " No order was given."
    return " The orders before it stand, and none after it was given."


def _standing(view: View) -> dict[str, object]:
    # The referee's view stands in where there is no seat, and what is idle in it is no one's news.
    idle = dict(view)["idle"] if view["seat"] else []
    return output.public_fields(view) | {"seat": view["seat"], "idle": idle}


def _catch_up(rules: str, earlier: list[NewsItem]) -> None:
    """What came while the seat was away, which a turn that has now ended takes out of `news`."""
    if notable := drawing_for(rules).digest_news(earlier, routine=False):
        output.say(output.paint("Since you last played:", bold=True), *news_lines(notable), "")


def _reply(view: View, news: list[NewsItem], wanted: int | None = None) -> None:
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
        typer.Option(
            metavar="KIND", help="Play your own seat too: easy, standard, expert or master."
        ),
    ] = None,
    bots: Annotated[
        list[str] | None,
        typer.Option(
            "--bot",
            metavar="SEAT=COMMAND",
            help="The program, or py:MODULE:FUNCTION, for a bot's seat.",
        ),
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
    for_a_while = turns is not None or to_end
    if no_ai and (level is None or for_a_while):
        raise BadInput("usage", "--no-ai goes with --level alone, to play just your own turn.")
    with Game.open(path) as game, output.progress("Turns played") as progress:
        if level is not None or len(people_here(game)) == 1:
            seat = acting_seat(game, seat)
        own = None if seat is None or level is None else (seat, level.lower())
        earlier = game.news(seat, unseen=True) if own else []
        if bots or (own and for_a_while):
            play = with_bots(game, bots or [], bot_timeout, seat, own if for_a_while else None)
        else:
            play = game.play_ai
        if own and not for_a_while:
            result = game.stand_in(*own, if_turn)
        else:
            result = play(turns, to_end=to_end, watcher=seat, if_turn=if_turn, progress=progress)
        with following("What was played stands" if result["played"] else None, result):
            if own and result["played"] and not (no_ai or for_a_while):
                rest = play(None, watcher=seat, progress=progress)
                result["played"] += rest["played"]
                result["news"] += rest["news"]
                result["gave_up"] = rest["gave_up"]
            # Only the public fields of the referee's view are shown.
            view = view_of(game, seat)
    if as_json:
        output.emit({**result, "earlier": earlier if result["played"] else [], **_standing(view)})
    elif result["played"] or result["news"]:  # a computer may only have answered a message
        _catch_up(view["rules"], earlier)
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
    """Send a message. It cannot be undone. Diplomacy's computers answer deals at once."""
    with Game.open(path) as game:
        names = [name.strip() for name in to.split(",") if name.strip()]
        sent, answers = send(game, acting_seat(game, seat), names, " ".join(words), if_turn)
    if as_json:
        output.emit({"to": sent, "news": answers} if answers else {"to": sent})
    else:
        output.say(
            f"Sent to {', '.join(sent)}." if sent else f"Not sent: it is not turn {if_turn}.",
            *news_lines(answers),
        )


def advance_(
    if_awaiting: Annotated[
        str | None, typer.Option(metavar="SEAT", help="Do nothing unless this seat is awaited.")
    ] = None,
    if_due: Annotated[
        bool, typer.Option("--if-due", help="Do nothing unless the game's deadline has passed.")
    ] = False,
    no_ai: NoAi = False,
    if_turn: IfTurn = None,
    path: GamePath = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Enforce a deadline: end the turn of every seat that is awaited."""
    with Game.open(path) as game:
        before, closed = game.players, game.advance(if_turn, if_awaiting, if_due)
        with following("The deadline stands" if closed else None, {"closed": closed}):
            if closed and not no_ai and people(game):
                game.play_ai()
            view, hosting = game.status(None), game.hosting
    if as_json:
        output.emit({"closed": closed, **_standing(view)})
    elif closed:
        lost = (each["name"] for each in view["players"] if each not in before)
        handed = (f"The computer takes over from {name}." for name in lost)
        output.say(f"Ended the turn of {', '.join(closed)}.", *handed, headline(view))
    elif if_due and output.is_terminal():  # cron mails whatever is printed
        output.say("Nothing done.", *due_lines(hosting, view["due"]) or ["No deadline is running."])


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
        with following(f"The {action.__name__} stands" if orders else None, {"orders": orders}):
            view = game.view(seat)
    if as_json:
        output.emit({"orders": orders, **_standing(view)})
        return
    if orders:
        more = len(orders) - MAX_ORDERS_SHOWN
        listed = "; ".join(orders[:MAX_ORDERS_SHOWN]) + (f"; and {more} more" if more > 0 else "")
        output.say(*output.wrap(f"{done}: {output.plain(listed)}."))
    _reply(view, [], None if orders else if_turn)
