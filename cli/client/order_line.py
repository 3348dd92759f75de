"""A line for typed orders, under the legal orders that begin as it does."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label, Static

from empire.ruleset import MAX_MESSAGE

from ..output import plain
from .text import literal

GAP = " | "


def stems(choices: list[str], typed: str, room: int) -> list[str]:
    """The choices that begin with `typed`, cut to as many words as will fit in so many characters.

    One that was cut ends in a space.
    """
    begun = typed.lstrip().casefold()
    matches = [choice.split(" ") for choice in choices if choice.casefold().startswith(begun)]
    best: list[str] = []
    for depth in range(begun.count(" ") + 1, max(map(len, matches), default=0) + 1):
        cut = (" ".join(words[:depth]) + " " * (len(words) > depth) for words in matches)
        unique = list(dict.fromkeys(cut))
        if best and sum(len(stem) + len(GAP) + 1 for stem in unique) > room:
            break
        best = unique
    return best


class _Entry(Input):
    picked: str | None = None  # half an order, which Tab put here

    async def on_key(self, event: events.Key) -> None:
        if event.key == "enter":  # now, before whatever was typed ahead joins the line
            event.stop()
            await self.action_submit()
            if self.value != self.picked:
                self.value = ""

    def on_paste(self, event: events.Paste) -> None:
        """An input would keep the first line of several, and drop the rest without a word."""
        lines = event.text.splitlines()
        event.text = plain("; ".join(line.replace("\t", " ") for line in lines if line.strip()))


class OrderLine(Widget):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,down", "complete(1)"),
        Binding("shift+tab,up", "complete(-1)"),
    ]

    class Entered(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self, choices: list[str], words: list[str], begun: str = "") -> None:
        """The `words` are offered only once something is typed, to leave room for the orders."""
        super().__init__()
        self._choices, self._words = choices, words
        self._stems: list[str] = []
        self._chosen: int | None = None  # which stem Tab has put in the line
        self._listing = Static(id="choices")
        self.input = _Entry(begun, compact=True, select_on_focus=False, max_length=MAX_MESSAGE)
        self.input.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield self._listing
        with Horizontal():
            yield Label(">")
            yield self.input

    def offer(self, choices: list[str]) -> None:
        self._choices = choices
        self._narrow()

    def on_resize(self) -> None:
        self._narrow()

    def on_input_changed(self) -> None:
        if self._chosen is None or self.input.value != self._stems[self._chosen]:
            self._narrow()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value == self.input.picked:
            self._narrow()  # to the ways of finishing it
        elif event.value.strip():
            self.post_message(self.Entered(event.value.strip()))

    def action_complete(self, step: int) -> None:
        if not self._stems:
            return
        chosen = min(step, 0) if self._chosen is None else self._chosen + step
        self._chosen = chosen % len(self._stems)
        self.input.value = stem = self._stems[self._chosen]
        self.input.picked = stem if stem.endswith(" ") else None
        self.input.cursor_position = len(self.input.value)
        if len(self._stems) == 1:
            self._narrow()
        else:
            self._list()

    def _narrow(self) -> None:
        width, height = self._listing.size
        typed = self.input.value
        self._stems = stems(
            self._choices + (self._words if typed else []), typed, (width - 8) * height
        )
        self._chosen = None
        self._list()

    def _list(self) -> None:
        """In pages, so that the chosen stem is always in sight."""
        width, height = self._listing.size
        lines, shown = [Text()], 0
        for number, stem in enumerate(self._stems):
            label = stem[:-1] + "…" if stem.endswith(" ") else stem
            if lines[-1] and lines[-1].cell_len + len(GAP) + len(label) > width:
                lines.append(Text())
            lines[-1].append(GAP if lines[-1] else "", "color(242)")
            lines[-1].append(literal(label, "reverse" if number == self._chosen else ""))
            if number == self._chosen:
                shown = len(lines) - 1
        first = shown - shown % max(height, 1)
        self._listing.update(Text("\n").join(lines[first : first + height]), layout=False)
