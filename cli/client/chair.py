"""One seat's place at a game. A screen is handed this, and so can ask about no other seat."""

from collections.abc import Sequence
from pathlib import Path

from empire import EmpireError, Game, OrderRefused
from empire.ruleset import Json
from empire.shapes import Advice, EndResult, NewsItem, View

from ..drawing import drawing_for
from ..ordering import give, send, wait
from ..output import Unfinished


def _overtaken() -> OrderRefused:
    return OrderRefused("not-your-turn", "The turn has ended meanwhile. Look again.")


class Chair:
    """After an undo the game must fold a whole round for the news, so this keeps the earlier."""

    def __init__(self, game: Game, path: Path, seat: str) -> None:
        self._game, self._path = game, path
        self._stamp = self._read_stamp()
        self._earlier_news: list[list[NewsItem]] = []  # before each order since the last look
        self.view = game.view(seat)
        self.seat = str(self.view["seat"])
        self.news = game.news(seat)
        self.scenario = game.scenario()
        self.drawing = drawing_for(game.rules)

    @property
    def awaited(self) -> bool:
        return self.seat in self.view["awaiting"]

    def _read_stamp(self) -> tuple[int, int] | None:
        try:
            facts = self._path.stat()
        except OSError:
            return None
        return facts.st_mtime_ns, facts.st_size

    def is_behind(self) -> bool:
        """Whether another process has written since the last look."""
        return self._read_stamp() != self._stamp

    def look(self) -> bool:
        """Catch up with the log. True if this seat can tell that anything has changed."""
        before = self.view, self.news
        self._keep(None)
        self._earlier_news.clear()
        return (self.view, self.news) != before

    def _keep(self, news: list[NewsItem] | None) -> None:
        self._stamp = self._read_stamp()  # first, so that a write after it is noticed
        self.view = self._game.view(self.seat)
        self.news = self._game.news(self.seat) if news is None else news

    def order(self, text: str) -> list[NewsItem]:
        """Give an order, and play the computers if it ends the turn. Gives what came of it."""
        turn, news, behind = self.view["turn"], self.news, self.is_behind()
        try:
            given = give(self._game, self.seat, [text], turn, self._game.play_ai)
        except Unfinished as failure:
            self.look()
            raise EmpireError(failure.error.code, failure.message) from None
        told = given.result["news"]
        # An order that did nothing leaves nothing to undo.
        if given.refusal or given.ended_turn or behind or not told:
            self.look()
        else:
            self._earlier_news.append(news)
            self._keep(news + told)
        if given.refusal:
            raise given.refusal
        if self.view["turn"] != turn and not given.result["applied"]:
            raise _overtaken()
        return told

    def end_turns(self, turns: int) -> EndResult:
        try:
            result = wait(self._game, self.seat, turns, self.view["turn"])
        except Unfinished as failure:
            raise EmpireError(failure.error.code, failure.message) from None
        finally:
            self.look()
        if not result["applied"]:
            raise _overtaken()
        return result

    def play_computers(self) -> None:
        try:
            self._game.play_ai()
        finally:
            self.look()

    def undo(self) -> list[str]:
        known = self._earlier_news and not self.is_behind()
        orders = self._game.undo(self.seat)["orders"]
        if known:
            self._keep(self._earlier_news.pop())
        else:
            self.look()
        return orders

    def redo(self) -> list[str]:
        orders = self._game.redo(self.seat)["orders"]
        self.look()
        return orders

    def say(self, to: Sequence[str], text: str) -> tuple[list[str], list[NewsItem]]:
        """The seats that it went to, and what the computers answer."""
        try:
            return send(self._game, self.seat, to, text)
        except Unfinished as failure:
            raise EmpireError(failure.error.code, failure.message) from None
        finally:
            self.look()

    def status(self) -> View:
        return self._game.status(self.seat)

    def legal(self, unit: str | None = None) -> list[str]:
        return self._game.legal(self.seat, unit)

    def advice(self, unit: str | None) -> list[Advice]:
        return self._game.advice(self.seat, unit)

    def odds(self, unit: str, direction: str) -> Json:
        return self._game.odds(self.seat, unit, direction)

    def route(self, unit: str, place: str) -> list[list[int]]:
        return self._game.route(self.seat, unit, place)
