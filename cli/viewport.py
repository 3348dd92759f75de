"""What maps of squares share: the window and its scale, the ruler, the legend, the colours."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from empire import OrderRefused
from empire.reading.order_words import SQUARE
from empire.reading.text import fold_case, quote

from . import output

Square = tuple[int, int]
Colors = tuple[int, int]  # foreground and background, of the 256

GUTTER = 4  # columns for the row numbers
FEWEST_LINES = 5
PIPED_ROOM = (80, 30)  # for a close-up with no terminal to fit

BLACK, WHITE = 16, 231


def shades(ink: int, color: int) -> tuple[Colors, Colors]:
    """Bright and dim. Darker tints would run together, so dim is the colour itself, on black."""
    return (ink, color), (color, BLACK)


# These stay apart from each other, and from the ground, under each kind of colour blindness.
OWNER_COLORS = {
    "red": shades(BLACK, 203),
    "blue": shades(WHITE, 26),
    "yellow": shades(BLACK, 220),
    "purple": shades(WHITE, 93),
    "cyan": shades(BLACK, 117),
    "orange": shades(BLACK, 215),
    "green": shades(BLACK, 85),
    "white": shades(BLACK, WHITE),
}


class Window(NamedTuple):
    xs: range  # the first square of each column of cells; the step is the scale
    ys: range
    wide: bool  # whether a cell is two characters, and so about square


def square(at: Sequence[int]) -> Square:
    return at[0], at[1]


def label(at: Sequence[int]) -> str:
    return f"{at[0]},{at[1]}"


def find_square(
    place: str, rows: list[str], named: Iterable[tuple[str, Sequence[int]]], advice: str
) -> Square:
    """An x,y on the map, or the first thing of that name."""
    wanted = fold_case(place)
    if match := SQUARE.fullmatch(wanted):
        x, y = int(match[1]), int(match[2])
        if 0 <= x < len(rows[0]) and 0 <= y < len(rows):
            return x, y
    for name, at in named:
        if fold_case(name) == wanted:
            return square(at)
    raise OrderRefused("unknown-place", f"{quote(place)} {advice}")


def centred(middle: int, size: int, limit: int) -> range:
    first = max(0, min(middle - size // 2, limit - size))
    return range(first, min(limit, first + size))


def fit(xs: range, ys: range, columns: int, lines: int) -> Window:
    if 2 * len(xs) <= columns and len(ys) <= lines:
        return Window(xs, ys, True)
    # A character is twice as tall as it is wide. Stay within reach of that, to keep shapes.
    down = -(-len(ys) // lines)
    across = max(-(-len(xs) // columns), down // 2)
    return Window(xs[::across], ys[:: max(down, across)], False)


def shrink_to_fit(
    frame: Callable[[int], Window], draw: Callable[[Window], list[str]], room: int, legend: int
) -> list[str]:
    """`frame` gives the window for so many rows. `legend` is the lines that one usually takes.

    Allowing for those, and not only for this legend's, keeps the scale steady through a replay.
    """
    rows = room - 1 - legend
    while True:
        window = frame(max(rows, FEWEST_LINES))
        drawn = draw(window)
        if len(drawn) <= room or rows <= FEWEST_LINES:
            return drawn
        rows = min(rows, len(window.ys)) - 1


def map_row(y: int, cells: Iterable[tuple[str, Colors | None, bool]]) -> str:
    """Each cell is its text, its colours and whether it is bold. Like ones are painted as one."""
    runs = groupby(cells, key=lambda cell: (cell[1], cell[2]))
    painted = (output.paint("".join(cell[0] for cell in run), *style) for style, run in runs)
    return f"{y:>3} {''.join(painted)}".rstrip()


def ruler(window: Window, wrap: int | None = None, every: int = 2) -> str:
    """Each number begins over the square that it counts. `wrap` is a round world's width."""
    text = ""
    every = every if window.wide else 10 * window.xs.step
    for column, x in enumerate(window.xs):
        x = x % wrap if wrap else x
        position = column * (1 + window.wide)
        fits = len(text) <= position <= len(window.xs) * (1 + window.wide) - len(str(x))
        if x % every < window.xs.step and fits:
            text = text.ljust(position) + str(x)
    return " " * GUTTER + text


def flow(entries: Iterable[tuple[int, str]]) -> list[str]:
    """Set a legend's entries in lines. Each comes after its width, since it may be painted."""
    columns, _ = output.room() or (100, 0)
    lines, used = [""], 0
    for width, entry in entries:
        if used and used + 2 + width > columns:
            lines.append("")
            used = 0
        lines[-1] += f"  {entry}" if used else entry
        used += width + 2 * bool(used)
    return lines
