"""Playing bot seats. A bot is told its seat's view, news and refusals, and no more.

No lock is held while it thinks, so its answer counts only if the seat is as it was when asked.
"""

import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing

import orjson

from ..errors import BadInput, EmpireError, OrderRefused
from ..play import views
from ..play.batch import give_orders, result_of
from ..play.computers import Run
from ..play.table import Table
from ..play.turns import Play
from ..reading.text import quote
from ..ruleset import Json
from ..shapes import AiResult, NewsItem, Progress, View
from ..store.table import StoredTable
from .bot_answers import Allowance, Answer
from .bot_asks import Adviser
from .bot_function import BotFunction, Function, NamedFunction
from .bot_process import BotProcess, Fault, Finished, require_program, split_command

# What plays a bot's seat: the words of a command, or a function from question to answer.
Brain = Sequence[str] | Function

ANSWER_SECONDS = 10.0
MAX_SECONDS = 86_400


class BotFailed(EmpireError):
    """A bot was stopped. `evidence` is its own words, so it is not for other seats to read."""

    def __init__(self, seat: str, what: str, evidence: str) -> None:
        super().__init__("bot-failed", f"The bot for {seat} {what}.")
        self.args = (seat, what, evidence)
        self.seat, self.what, self.evidence = seat, what, evidence


def read_seconds(seconds: float | None) -> float:
    if seconds is None:
        return ANSWER_SECONDS
    if not 0 < seconds <= MAX_SECONDS:
        raise BadInput(
            "bad-option", f"Give --bot-timeout in seconds, above 0 and up to {MAX_SECONDS:,}."
        )
    return seconds


def read_bot(text: str) -> tuple[str, ...] | NamedFunction:
    """The command, or the function, that a command line names."""
    name = r"(.+\.py|\w[\w.]*):(\w[\w.]*)"
    if text.strip().startswith("py:"):
        if found := re.fullmatch(f"py:{name}", text.strip()):
            return NamedFunction(*found.groups())
        raise BadInput(
            "bad-bot",
            f"{quote(text)} names no function. Write py:MODULE:FUNCTION or py:FILE.py:FUNCTION.",
        )
    words = split_command(text)
    if len(words) == 1 and (found := re.fullmatch(name, words[0])) and not shutil.which(words[0]):
        return NamedFunction(*found.groups())
    return words


class Bot:
    """One seat's program or function, started when first needed and kept from turn to turn."""

    def __init__(self, table: Table, seat: str, brain: Brain, seconds: float) -> None:
        self._table, self.seat, self._brain, self._seconds = table, seat, brain, seconds
        self._process: BotProcess | BotFunction | None = None
        self._last: Answer | None = None
        self._refused: list[Json] = []  # of that answer

    def close(self) -> None:
        if self._process is not None:
            process, self._process = self._process, None
            process.stop(politely=True)

    def play(self, reports: views.Reports | None) -> bool:
        """Play the seat's turn, and add what came of it to `reports`. False if overtaken."""
        try:
            return self._play(reports)
        except Fault as fault:
            evidence = [fault.evidence]
            if self._process is not None:
                process, self._process = self._process, None
                process.stop()
                if process.last_words:
                    stream = "output" if callable(self._brain) else "standard error"
                    evidence.append(f"Its {stream} ended: {process.last_words}")
            raise BotFailed(self.seat, fault.what, " ".join(filter(None, evidence))) from None

    def _play(self, reports: views.Reports | None) -> bool:
        table, seat = self._table, self._table.seat(self.seat)
        play, allowance, adviser, played = table.now(), Allowance(), Adviser(seat), False
        turn, news = play.state.turn, views.worded(play.setup, play.reports_since_played(seat))
        messages = _count_messages(news)
        while play.state.turn == turn and seat in play.state.awaiting():
            view, asked, room = views.view(play.setup, play.state, seat), play, allowance.room
            question = {"view": view, "news": news} | self._replies(play, adviser)
            answer = allowance.spend(self._ask(question, room))
            with table.writing() as play:
                if play is not asked and not _is_as_asked(play, seat, view, messages):
                    self._last, self._refused = None, []
                    return False
                table.require_move(seat)
                # Before the orders, since only a seat that is awaited may write a memo.
                if isinstance(table, StoredTable) and (notes := allowance.new_notes(answer)):
                    table.recorder().write(seat, "memo", {"notes": notes})
                applied, news, self._refused = _give(play, seat, answer, reports)
            allowance.count(answer, applied, self._refused, changed=bool(news))
            self._last, played = answer, True
        return played

    def _replies(self, play: Play, adviser: Adviser) -> Json:
        """To its last answer. Asks wait until now, so that their results agree with the view."""
        replies: Json = {"error": self._refused[0] if self._refused else None}
        if self._last and self._last.keep_going:
            replies["refused"] = self._refused
        if self._last and self._last.asks:
            replies["answers"] = [adviser.answer(play, ask) for ask in self._last.asks]
        return replies

    def _ask(self, question: Json, room: int) -> bytes:
        line = orjson.dumps(question, option=orjson.OPT_APPEND_NEWLINE)
        if self._process is not None:
            try:
                return self._process.ask(line, self._seconds, room)
            except Finished:  # a bot may answer one question each time that it is run
                self.close()
        brain = self._brain
        self._process = BotFunction(brain) if callable(brain) else BotProcess(brain)
        return self._process.ask(line, self._seconds, room)


def _give(
    play: Play, seat: int, answer: Answer, reports: views.Reports | None
) -> tuple[int, list[NewsItem], list[Json]]:
    """The count applied, their news, and the refusals. Orders past the turn's end are dropped."""
    try:
        result, refusal = give_orders(
            play, seat, answer.orders, answer.keep_going, one_turn=True, reports=reports
        )
    except OrderRefused as malformed:
        refusal = malformed
    if refusal:
        result = result_of(refusal)
    listed = [{**each, "order": answer.orders[each["index"]]} for each in result["refused"]]
    return result["applied"], result["news"], listed


def _is_as_asked(play: Play, seat: int, asked: View, messages: int) -> bool:
    """In a sealed turn others may finish meanwhile, which changes nothing for this seat.

    A message does, since the bot would end its turn and never be told of it.
    """
    now = views.view(play.setup, play.state, seat)
    return (
        seat in play.state.awaiting()
        and {**now, "awaiting": asked["awaiting"]} == asked
        and _count_messages(play.reports_since_played(seat)) == messages
    )


def _count_messages(news: list[Json]) -> int:
    return sum(item["kind"] == "message" for item in news)


def require_brain(brain: Brain) -> None:
    """Refuse a program that cannot be started, or a function that cannot be loaded."""
    if isinstance(brain, NamedFunction):
        brain.load()
    elif not callable(brain):
        require_program(brain)


def seat_bots(table: Table, brains: Sequence[tuple[str, Brain]]) -> dict[str, Brain]:
    """The commands and functions by their seats' proper names, once each is known to be of use."""
    seated: dict[str, Brain] = {}
    for name, brain in brains:
        seat, kind = table.latest_setup().players[table.seat(name)]
        if kind != "bot":
            raise BadInput(
                "bad-bot",
                f"{seat} is a seat of kind {kind}, and --bot plays only those of kind "
                f"bot. Start a game with `empire new -p {seat}:bot ...`.",
            )
        if seat in seated:
            raise BadInput("bad-bot", f"{seat} has two commands. Give --bot once for each seat.")
        require_brain(brain)
        seated[seat] = brain
    return seated


def play_bots(
    table: Table,
    brains: Mapping[str, Brain],
    seconds: float = ANSWER_SECONDS,
    turns: int | None = None,
    *,
    to_end: bool = False,
    watcher: str | None = None,
    if_turn: int | None = None,
    progress: Progress | None = None,
    stand_ins: Mapping[int, str] | None = None,
) -> AiResult:
    """As `Game.play_ai`, where the seats that have brains count as computers."""
    with ExitStack() as stack:
        bots = {
            table.seat(seat): stack.enter_context(closing(Bot(table, seat, brain, seconds))).play
            for seat, brain in brains.items()
            if table.seat(seat) not in (stand_ins or ())
        }
        run = Run(table, turns, to_end, table.onlooker(watcher), progress, bots, stand_ins)
        return run.play(if_turn)
