"""The scrolling map and the minimap. Each draws only its own cells, however large the world."""

from collections.abc import Collection
from functools import cache
from itertools import groupby

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from ...viewport import GUTTER, Colors, Square, Window, centred, fit, ruler
from ..marks import UNEXPLORED, Mark, Rank, ground
from .scene import Scene

MARGIN = 3  # squares that are kept in sight around the cursor
WHEEL = 3  # squares a notch
FOG, OUTSIDE, FRAMED = (240, 16), (246, 233), (231, 237)
CURSOR, ROUTE = (231, 16), (16, 224)

Cell = tuple[str, Style]


@cache
def _style(colors: Colors | None, bold: bool = False, cursor: bool = False) -> Style:
    ink, paper = map(Color.from_ansi, colors or FOG)
    # Reversed and underlined, the cursor shows without colour too.
    return Style(color=ink, bgcolor=paper, bold=bold, reverse=cursor, underline=cursor)


def _strip(cells: list[Cell], width: int) -> Strip:
    runs = groupby(cells, key=lambda cell: cell[1])
    segments = [Segment("".join(text for text, _ in run), style) for style, run in runs]
    return Strip(segments).adjust_cell_length(width, _style(OUTSIDE))


def _follow(span: range, at: int, size: int, limit: int) -> range:
    """The window stays still while the cursor is well inside it."""
    margin = min(MARGIN, (size - 1) // 2)
    near = range(max(at - margin, 0), min(at + margin + 1, limit))
    steady = len(span) == min(size, limit) and near[0] in span and near[-1] in span
    return span if steady else centred(at, size, limit)


class Pointed(Message):
    """The mouse is on a square. `button` is 0 unless it was clicked."""

    def __init__(self, at: Square, button: int, afar: bool = False) -> None:
        super().__init__()
        self.at, self.button, self.afar = at, button, afar


class MapView(Widget):
    class Scrolled(Message):
        """The wheel has moved the window, and left the cursor where it was."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene
        self._cursor: Square = (0, 0)
        self._sign: str | None = None
        self._route: Collection[Square] = ()
        self.window = Window(range(0), range(0), True)

    def show(
        self,
        scene: Scene,
        cursor: Square,
        sign: str | None,
        route: Collection[Square],
        follow: bool,
    ) -> None:
        """`sign` is drawn at the cursor, in place of what would show there."""
        self._scene, self._cursor, self._sign, self._route = scene, cursor, sign, route
        columns, lines = max((self.size.width - GUTTER) // 2, 1), max(self.size.height - 1, 1)
        if follow:
            xs = _follow(self.window.xs, cursor[0], columns, scene.width)
            self.window = Window(xs, _follow(self.window.ys, cursor[1], lines, scene.height), True)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        xs, ys, _ = self.window
        if y == 0:
            return _strip([(ruler(self.window, every=4), _style(OUTSIDE))], self.size.width)
        if y > len(ys):
            return _strip([], self.size.width)
        row = ys[y - 1]
        number = _style(FRAMED, True) if row == self._cursor[1] else _style(OUTSIDE)
        cells = [(f"{row:>3} ", number), *(self._cell(x, row) for x in xs)]
        return _strip(cells, self.size.width)

    def _cell(self, x: int, y: int) -> Cell:
        mark = self._scene.marks.get((x, y)) or ground(self._scene.view, x, y)
        text, is_thing = mark.wide.text, mark.rank > Rank.GROUND
        if (x, y) == self._cursor:
            text = self._sign or text
            return text[0] + text[1].replace(" ", "<"), _style(CURSOR, True, True)
        if (x, y) in self._route and not is_thing:
            return text[0] + "o", _style(ROUTE)
        if mark is UNEXPLORED and x % 4 == y % 4 == 0:  # so that scrolling shows in the dark
            text = "· "
        return text, _style(mark.colors, is_thing)

    def _point(self, event: events.MouseEvent, button: int) -> None:
        xs, ys, _ = self.window
        column, row = (event.x - GUTTER) // 2, event.y - 1
        if 0 <= column < len(xs) and 0 <= row < len(ys):
            self.post_message(Pointed((xs[column], ys[row]), button))

    def on_click(self, event: events.Click) -> None:
        self._point(event, event.button or 1)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(event, 0)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(WHEEL, event.shift)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(-WHEEL, event.shift)

    def _wheel(self, squares: int, sideways: bool) -> None:
        xs, ys, _ = self.window
        if sideways:
            xs = centred(xs.start + len(xs) // 2 + squares, len(xs), self._scene.width)
        else:
            ys = centred(ys.start + len(ys) // 2 + squares, len(ys), self._scene.height)
        self.window = Window(xs, ys, True)
        self.post_message(self.Scrolled())


class Minimap(Widget):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene, self._framed = scene, Window(range(0), range(0), True)
        self._things: dict[Square, Mark] = {}
        self._scale = self._framed

    def show(self, scene: Scene, framed: Window) -> None:
        columns, lines = max(self.size.width, 1), max(self.size.height, 1)
        scale = fit(range(scene.width), range(scene.height), columns, lines)
        if (scene, framed, scale) == (self._scene, self._framed, self._scale):
            return
        self._scene, self._framed, self._scale = scene, framed, scale
        self._things = {}
        across, down = scale.xs.step, scale.ys.step
        for (x, y), mark in scene.marks.items():
            cell = x // across, y // down
            rival = self._things.get(cell, UNEXPLORED)
            if mark.rank > rival.rank or (mark.rank == rival.rank and rival.narrow.text == "*"):
                self._things[cell] = mark
        self.refresh()

    def render_line(self, y: int) -> Strip:
        if y >= len(self._scale.ys) or not self._framed.xs:
            return Strip.blank(self.size.width, self.rich_style)
        cells = [self._cell(column, y) for column in range(len(self._scale.xs))]
        return _strip(cells, len(cells)).adjust_cell_length(self.size.width, self.rich_style)

    def _cell(self, column: int, row: int) -> Cell:
        across, down = self._scale.xs.step, self._scale.ys.step
        left, right = (self._framed.xs[end] // across for end in (0, -1))
        top, bottom = (self._framed.ys[end] // down for end in (0, -1))
        # One line of the block stands for it all, so that a larger world costs no more.
        view, x, y = self._scene.view, column * across, row * down
        y = min(y + down // 2, self._scene.height - 1)
        line = view["map"][y][x : x + across]
        mark = ground(view, x + min(len(line) - len(line.lstrip()), len(line) - 1), y)
        inside = left <= column <= right and top <= row <= bottom
        paper = mark.colors[1] if mark.colors else (FRAMED if inside else FOG)[1]
        corners = {(right, bottom): "┘", (left, bottom): "└", (right, top): "┐", (left, top): "┌"}
        if corner := corners.get((column, row)):
            return corner, _style((FRAMED[0], paper), True)
        if thing := self._things.get((column, row)):
            return thing.narrow.text, _style(thing.colors, True)
        return mark.narrow.text, _style(mark.colors or (FOG[0], paper))

    def on_click(self, event: events.Click) -> None:
        across, down = self._scale.xs.step, self._scale.ys.step
        at = event.x * across + across // 2, event.y * down + down // 2
        self.post_message(Pointed(self._scene.within(at), 1, afar=True))
