"""One seat's place at a game. A screen is handed this, and so can ask about no other seat."""

from collections.abc import Sequence
from typing import Any

from empire import Game, OrderRefused
from empire.ruleset import Json
from empire.shapes import NewsItem

from ..drawing import drawing_for


class Chair:
    def __init__(self, game: Game, seat: str) -> None:
        self._game = game
        self.view: Any = game.view(seat)
        self.seat = str(self.view["seat"])
        self.news = game.news(seat)
        self.drawing = drawing_for(game.rules)

    @property
    def awaited(self) -> bool:
        return self.seat in self.view["awaiting"]

    def look(self) -> bool:
        """Catch up with the log. True if this seat can tell that anything has changed."""
        before = self.view, self.news
        self.view, self.news = self._game.view(self.seat), self._game.news(self.seat)
        return (self.view, self.news) != before

    def order(self, text: str) -> list[NewsItem]:
        """Give an order, and play the computers if it ends the turn. Gives what came of it."""
        turn = self.view["turn"]
        try:
            result = self._game.order(self.seat, text, if_turn=turn)
        except OrderRefused as refusal:
            if refusal.news:
                self.look()
            raise
        self.view = self._game.view(self.seat)
        if self.view["turn"] != turn and not result["applied"]:
            self.look()
            raise OrderRefused("not-your-turn", "The turn has ended meanwhile. Look again.")
        if self.view["turn"] != turn or not self.awaited:
            self.play_computers()
        else:  # asking for the news would fold the whole turn again, at every key
            self.news = self.news + result["news"]
        return result["news"]

    def play_computers(self) -> None:
        try:
            self._game.play_ai()
        finally:
            self.look()

    def undo(self) -> list[str]:
        orders = self._game.undo(self.seat)["orders"]
        self.look()
        return orders

    def redo(self) -> list[str]:
        orders = self._game.redo(self.seat)["orders"]
        self.look()
        return orders

    def say(self, to: Sequence[str], text: str) -> list[str]:
        addressees = self._game.say(self.seat, to, text)
        self.look()
        return addressees

    def status(self) -> Any:
        return self._game.status(self.seat)

    def legal(self, unit: str | None = None) -> list[str]:
        return self._game.legal(self.seat, unit)

    def hint(self) -> list[str]:
        return self._game.hint(self.seat)

    def odds(self, unit: str, direction: str) -> Json:
        return self._game.odds(self.seat, unit, direction)

    def route(self, unit: str, place: str) -> list[list[int]]:
        return self._game.route(self.seat, unit, place)
