"""The screen for any game: its board as the commands draw it, what is legal, and an order line."""

from collections.abc import Sequence
from typing import ClassVar, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input, Static

from empire.shapes import NewsItem

from .. import output
from ..drawing import computer_is_awaited
from .chair import Chair
from .dialogs import keys
from .order_line import OrderLine
from .seat import SeatScreen
from .text import drawn, key_hints, literal

PROMPT_LINES = 4  # at most, as client.tcss has it
WRAPPING = 10  # columns that a break between words may waste


class BoardScreen(SeatScreen):
    HINTS = "Tab complete|? help|F2 news|F3 status|F4 hint|^Z undo|PgDn board|^Q quit"
    GUIDE: ClassVar[Sequence[str]] = (
        "Type an order and press Enter. The legal orders are listed above the line, and narrow as "
        "you type. Tab or the arrows step through them; Enter on one that ends in … lists the ways "
        "to finish it. `end` ends your turn.",
        "",
        "PgUp and PgDn scroll the board. F2 shows the news, F3 the status and F4 a hint. "
        "Ctrl+Z undoes, Ctrl+Y redoes, and Ctrl+Q quits.",
    )
    NEWS_LINES = 1
    AUTO_FOCUS = "Input"
    HORIZONTAL_BREAKPOINTS: ClassVar = [(0, "narrow"), (144, "wide")]  # type: ignore[misc]
    VERTICAL_BREAKPOINTS: ClassVar = [(0, "short"), (42, "tall")]  # type: ignore[misc]
    BINDINGS: ClassVar[list[BindingType]] = keys(
        ("f1", "obey('help')"),
        ("f2", "obey('news')"),
        ("f3", "obey('status')"),
        ("f4", "obey('hint')"),
        ("ctrl+z", "obey('undo')"),
        ("ctrl+y", "obey('redo')"),
        ("pagedown", "leaf(1)"),
        ("pageup", "leaf(-1)"),
        ("escape", "clear"),
    )

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self.board_text, self._news, self._prompt = Static(), Static(), Static(id="message")
        self.board_pane = VerticalScroll(self.board_text, id="board", can_focus=False)
        self._news_pane = VerticalScroll(self._news, id="side", can_focus=False)
        self._line = OrderLine(chair.legal(), self.other_words())
        self._turn = chair.view["turn"]

    def compose(self) -> ComposeResult:
        yield self.headline
        yield Horizontal(self.board_pane, self._news_pane, id="middle")
        yield self._prompt
        yield self._line
        yield Static(key_hints(self.HINTS), id="keys")

    def on_resize(self) -> None:
        self.call_after_refresh(self.show)

    def on_order_line_entered(self, event: OrderLine.Entered) -> None:
        self.action_obey(event.text)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value == "?":  # anywhere else in the line it is part of a message
            self.action_clear()
            self.action_obey("help")

    def action_clear(self) -> None:
        self._line.input.value = ""

    def action_leaf(self, pages: int) -> None:
        self.board_pane.scroll_relative(y=pages * self.board_pane.size.height, animate=False)

    def help(self) -> list[str]:
        return [line for paragraph in self.GUIDE for line in output.wrap(paragraph, "") or [""]]

    def changed(self, news: list[NewsItem] | None) -> None:
        chair = self.chair
        self._line.offer(chair.legal())
        fresh, self._turn = chair.view["turn"] != self._turn, chair.view["turn"]
        if news is None or fresh:
            self.tell_the_round()
        else:
            self.tell(" ".join(item["text"] for item in chair.drawing.digest_news(news, True)))

    def tell_the_round(self) -> None:
        notable = self.chair.drawing.digest_news(self.chair.news, routine=False)
        turn = self.chair.view["turn"]  # a message of this turn may need an answer, so it leads
        notable.sort(key=lambda item: (item["kind"], item["turn"]) != ("message", turn))
        self.tell(f"News (F2): {' '.join(i['text'].strip() for i in notable)}" * bool(notable))

    def board(self, columns: int) -> list[str]:
        return list(
            map(self.reworded, self.chair.drawing.draw_map(self.chair.view, None, False, 0))
        )

    def show(self) -> None:
        view, drawing = self.chair.view, self.chair.drawing
        self.show_headline(drawing.draw_score(view))
        with output.pane(columns := self.board_pane.size.width - 1):
            self.board_text.update(drawn(self.board(columns)))
        with output.pane(max(self._news_pane.size.width - 1, 20)):
            self._news.update(drawn(self.listed_news()))
        advice = []
        if self.chair.awaited:
            advice = drawing.draw_prompt(view)
        elif computer_is_awaited(self.chair.view):
            advice = ["`ai` plays the computer's turn."]
        if orders := cast(list[str], view.get("orders", [])):  # where they wait for the turn's end
            advice = [f"Ordered: {', '.join(orders)}.", *advice]
        message, prompt = self.message.copy(), literal(self.reworded(" ".join(advice)), "bold")
        if not self.warning:  # a refusal is worth all the lines that it takes
            spare = PROMPT_LINES - len(prompt.wrap(self.app.console, self.size.width))
            room = self.size.width * max(1, min(spare, self.NEWS_LINES))
            message.truncate(room - WRAPPING * (room > self.size.width), overflow="ellipsis")
        lines = [message, prompt]
        self._prompt.update(Text("\n").join(line for line in lines if line))
