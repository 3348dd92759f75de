"""What opens over a seat's screen, or in place of it."""

from collections.abc import Callable, Sequence
from string import ascii_letters, digits
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from .order_line import OrderLine
from .text import literal

FRAME = 5  # columns for a border, its padding and a scroll bar


def keys(*pairs: tuple[str, str]) -> list[BindingType]:
    """Bindings with priority are run one by one, as typed, however fast the keys come."""
    return [Binding(key, action, priority=True) for key, action in pairs]


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = keys(("escape", "close"))

    def action_close(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()


class Entry(NamedTuple):
    key: str  # a letter or a digit, or none
    label: str
    choose: Callable[[], object]


class Menu(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = keys(
        *((key, f"pick('{key}')") for key in ascii_letters + digits),
        ("down", "step(1)"),
        ("up", "step(-1)"),
        ("enter", "choose"),
    )

    def __init__(self, title: str, entries: Sequence[Entry], first: int = 0) -> None:
        super().__init__()
        self._entries = entries
        keyed = any(entry.key for entry in entries)
        rows = [
            Text.assemble((f"{entry.key:3}" * keyed, "bold"), literal(entry.label))
            for entry in entries
        ]
        self._list = OptionList(*rows, classes="frame")
        self._list.border_title, self._list.border_subtitle = literal(title), "Esc closes"
        self._list.styles.width = max(len(title) + 2, *(row.cell_len for row in rows), 14) + FRAME
        self._list.highlighted = first

    def compose(self) -> ComposeResult:
        yield self._list

    def action_step(self, step: int) -> None:
        self._list.highlighted = ((self._list.highlighted or 0) + step) % len(self._entries)

    def action_pick(self, key: str) -> None:
        if entry := next((entry for entry in self._entries if entry.key == key), None):
            self._choose(entry)
        elif key in "jk28":
            self.action_step(1 if key in "j2" else -1)
        elif key == "q":
            self.action_close()

    def action_choose(self) -> None:
        self._choose(self._entries[self._list.highlighted or 0])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(self._entries[event.option_index])

    def _choose(self, entry: Entry) -> None:
        if self.app.screen is self:  # not on the second of two clicks
            self.action_close()
            entry.choose()


class Page(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = keys(("enter,space,q,question_mark", "close"))

    def __init__(self, title: str, text: Text) -> None:
        super().__init__()
        self._heading, self._text = title, text

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="frame") as frame:
            frame.border_title = literal(self._heading)
            frame.border_subtitle = "Arrows scroll, Esc closes"
            frame.styles.min_width = 32
            yield Static(self._text)


class Prompt(Dialog):
    """An order line, for a screen that has none of its own."""

    def __init__(self, line: OrderLine, obey: Callable[[str], object]) -> None:
        super().__init__()
        self._line, self._obey = line, obey

    def compose(self) -> ComposeResult:
        with Vertical(classes="frame") as frame:
            frame.border_subtitle = "Tab completes, Esc closes"
            yield self._line

    def on_order_line_entered(self, event: OrderLine.Entered) -> None:
        self.action_close()
        self._obey(event.text)


class Curtain(ModalScreen[None]):
    """Between two people at one keyboard. No seat's screen is kept behind it."""

    BINDINGS: ClassVar[list[BindingType]] = keys(("enter", "lift"), ("q", "app.quit"))

    def __init__(self, seat: str, lift: Callable[[], None]) -> None:
        super().__init__()
        self._seat, self._lift = seat, lift

    def compose(self) -> ComposeResult:
        yield Static(literal(f"Pass the keyboard to {self._seat}.", "bold"))
        yield Static(literal("Enter goes on, and q quits."))

    def action_lift(self) -> None:
        self._lift()


class Cramped(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = keys(("q", "app.quit"))

    def __init__(self, fault: str) -> None:
        super().__init__()
        self._fault = fault

    def compose(self) -> ComposeResult:
        yield Static(literal(self._fault))
