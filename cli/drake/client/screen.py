"""The board with a mouse: a piece in hand, a square to send it to, and the rivals' tracks."""

from functools import partial
from typing import ClassVar, NamedTuple, cast

from textual import events
from textual.binding import BindingType

from empire.drake.view import DrakeView
from empire.shapes import NewsItem

from ...client.board import BoardScreen
from ...client.chair import Chair
from ...client.dialogs import Entry, Menu, keys
from ...drawing import news_lines
from ...viewport import GUTTER, Square, Window, label, square
from ..map import draw_window, window_about
from ..marks import Scene
from ..reports import tell_rivals, tell_square

SLIDE = 6  # squares


class Hand(NamedTuple):
    unit: str
    carry: str | None = None

    @property
    def burden(self) -> str:
        return f" carry {self.carry}" if self.carry else ""


class TableScreen(BoardScreen):
    HINTS = "Click piece,square|F5 end|F6 wait|? help|F2 news|F4 hint|^Z undo|^Q quit"
    GUIDE = (
        "Click a piece, and then a square: it goes as far as the dice allow, and on with the dice "
        "that you leave in later turns. Click its own square again for the next piece there, or "
        "to carry a good. Esc puts it down. A right click lists what else can be done.",
        "",
        "F5 ends the turn, and F6 runs on to the next throw that offers something. Dots mark where "
        "the rivals have just gone, and > where your pieces are bound. F7 and F8 turn the world.",
        "",
        *BoardScreen.GUIDE,
    )
    NEWS_LINES = 2
    BINDINGS: ClassVar[list[BindingType]] = keys(
        ("f5", "obey('end')"), ("f6", "wait"), ("f7", "slide(-1)"), ("f8", "slide(1)")
    )

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self._hand: Hand | None = None
        self._site: Square | None = None  # for a capital, until a second click
        self._slid = 0
        self._window = Window(range(0), range(0), True)
        self._centred_on: tuple[Square, int] | None = None
        self.changed(None)

    @property
    def view(self) -> DrakeView:
        return cast(DrakeView, self.chair.view)

    def _home(self) -> Square | None:
        own = (each for each in self.view["capitals"] if each["owner"] == self.chair.seat)
        return next((square(capital["at"]) for capital in own), None)

    # Drawing

    def changed(self, news: list[NewsItem] | None) -> None:
        self._hand = self._site = None
        super().changed(news)
        if news and news[0]["kind"] == "capital":  # the round is over, though the turn is not
            self.tell_the_round()

    def tell_the_round(self) -> None:
        self.tell(tell_rivals(self.chair.news, self.chair.seat))

    def listed_news(self) -> list[str]:
        return news_lines(self.chair.news)

    def board(self, columns: int) -> list[str]:
        scene, home = Scene(self.view), self._home()
        middle = home[0] if home else scene.width // 4
        self._window = window_about(scene, middle + self._slid, columns - GUTTER)
        scene.trace(self.chair.news)
        scene.chosen = self._site or (self._hand and self._square_of(self._hand.unit))
        height = self.board_pane.size.height
        if home and height and self._centred_on != (home, height):
            self._centred_on = home, height
            self.board_pane.scroll_to(y=home[1] + 1 - height // 2, animate=False)
        return draw_window(scene, self._window)

    def _square_of(self, unit: str) -> Square:
        own = (each for each in self.view["units"] if each["owner"] == self.chair.seat)
        return next(square(each["at"]) for each in own if each["id"] == unit)

    # Keys

    def action_wait(self) -> None:
        self.end_turns()

    def action_slide(self, way: int) -> None:
        self._slid += way * SLIDE
        self.show()

    def action_clear(self) -> None:
        super().action_clear()
        if self._hand or self._site:
            self._hand = self._site = None
            self._say("")

    def _say(self, words: str) -> None:
        self.tell(words)
        self.show()

    # The mouse

    def on_click(self, event: events.Click) -> None:
        if not self.board_pane.region.contains_point(event.screen_offset):
            return
        column, line = event.screen_offset - self.board_text.region.offset
        xs, ys, _ = self._window
        column, line = (column - GUTTER) // 2, line - 1  # the ruler has the first line
        if event.button != 1:
            self._offer()
        elif 0 <= column < len(xs) and 0 <= line < len(ys):
            self._point((xs[column] % len(self.view["map"][0]), ys[line]))

    def _point(self, at: Square) -> None:
        hands = self._hands(at)
        if not self.chair.awaited:
            self._say(tell_square(self.view, at))
        elif self._home() is None:
            self._found(at)
        elif self._hand and self._hand not in hands:
            self.give(f"goto {self._hand.unit} {label(at)}{self._hand.burden}")
        else:
            rest = hands[hands.index(self._hand) + 1 :] if self._hand else hands
            self._hand = hand = rest[0] if rest else None
            if hand is None:
                self._say(tell_square(self.view, at))
                return
            others = "; or here again for " + _named(rest[1]) if rest[1:] else ""
            self._say(f"{_named(hand)}: click where it should go{others}.")

    def _hands(self, at: Square) -> list[Hand]:
        """The pieces on a square, those on no journey first, and then one with each good."""
        view, seat = self.view, self.chair.seat
        bound = {journey["unit"] for journey in view.get("journeys", ())}
        here = [u for u in view["units"] if (u["owner"], square(u["at"])) == (seat, at)]
        here = sorted((u for u in here if not u["aboard"]), key=lambda unit: unit["id"] in bound)
        goods = [p["type"] for p in view["goods"] if (p["owner"], square(p["at"])) == (seat, at)]
        porters = [unit["id"] for unit in here if unit["type"] == "population"][:1]
        laden = [Hand(porter, good) for porter in porters for good in goods]
        return [*(Hand(unit["id"]) for unit in here), *laden]

    def _found(self, at: Square) -> None:
        order = f"capital {label(at)}"
        if at == self._site or order not in self.chair.legal():  # the refusal says why not
            self.give(order)
        else:
            self._site = at
            self._say(f"Click {label(at)} again to make it your capital.")

    def _offer(self) -> None:
        legal = self.chair.legal(self._hand.unit) if self._hand else []
        orders = [*self.view["openings"], *(o for o in legal if not o.startswith("move "))]
        orders += ["auto"] * ("auto" in self.chair.legal())
        entries = [Entry("", order, partial(self.give, order)) for order in dict.fromkeys(orders)]
        entries.append(Entry("e", "End the turn", partial(self.give, "end")))
        entries.append(Entry("w", "Wait for a throw that offers something", self.end_turns))
        self.client.open(Menu("Orders", entries))


def _named(hand: Hand) -> str:
    return f"{hand.unit} with {hand.carry}" if hand.carry else hand.unit
