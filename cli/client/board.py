"""The screen for any game: its board as the commands draw it, what is legal, and an order line."""

from typing import ClassVar, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input, Static

from empire.shapes import NewsItem

from .. import output
from ..drawing import computer_is_awaited, news_lines
from .chair import Chair
from .dialogs import keys
from .order_line import OrderLine
from .seat import SeatScreen
from .text import drawn, key_hints, literal

HINTS = "Tab complete|? help|F2 news|F3 status|F4 hint|^Z undo|PgDn board|^Q quit"
HELP = (
    "Type an order and press Enter. The legal orders are listed above the line, and narrow as "
    "you type. Tab or the arrows step through them; Enter on one that ends in … lists the ways "
    "to finish it. `end` ends your turn.",
    "",
    "PgUp and PgDn scroll the board. F2 shows the news, F3 the status and F4 a hint. "
    "Ctrl+Z undoes, Ctrl+Y redoes, and Ctrl+Q quits.",
)


class BoardScreen(SeatScreen):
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
        self._board, self._news, self._prompt = Static(), Static(), Static(id="message")
        self._board_pane = VerticalScroll(self._board, id="board", can_focus=False)
        self._news_pane = VerticalScroll(self._news, id="side", can_focus=False)
        self._line = OrderLine(chair.legal(), self.other_words())
        self._turn = chair.view["turn"]

    def compose(self) -> ComposeResult:
        yield self.headline
        yield Horizontal(self._board_pane, self._news_pane, id="middle")
        yield self._prompt
        yield self._line
        yield Static(key_hints(HINTS), id="keys")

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
        self._board_pane.scroll_relative(y=pages * self._board_pane.size.height, animate=False)

    def help(self) -> list[str]:
        return [line for paragraph in HELP for line in output.wrap(paragraph, "") or [""]]

    def changed(self, news: list[NewsItem] | None) -> None:
        chair = self.chair
        self._line.offer(chair.legal())
        notable = chair.drawing.digest_news(chair.news, routine=False)
        fresh, self._turn = chair.view["turn"] != self._turn, chair.view["turn"]
        if news is None or fresh:
            self.tell(f"News (F2): {' '.join(i['text'].strip() for i in notable)}" * bool(notable))
        else:
            self.tell(" ".join(item["text"] for item in chair.drawing.digest_news(news, True)))

    def show(self) -> None:
        view, drawing = self.chair.view, self.chair.drawing
        self.show_headline(drawing.draw_score(view))
        with output.pane(self._board_pane.size.width - 1):
            self._board.update(drawn(map(self.reworded, drawing.draw_map(view, None, False, 0))))
        with output.pane(max(self._news_pane.size.width - 1, 20)):
            self._news.update(drawn(news_lines(drawing.digest_news(self.chair.news, False))))
        advice = []
        if self.chair.awaited:
            advice = drawing.draw_prompt(view)
        elif computer_is_awaited(self.chair.view):
            advice = ["`ai` plays the computer's turn."]
        if orders := cast(list[str], view.get("orders", [])):  # where they wait for the turn's end
            advice = [f"Ordered: {', '.join(orders)}.", *advice]
        message = self.message.copy()
        if not self.warning:  # a refusal is worth all the lines that it takes
            message.truncate(self.size.width, overflow="ellipsis")
        lines = [message, literal(self.reworded(" ".join(advice)), "bold")]
        self._prompt.update(Text("\n").join(line for line in lines if line))
