"""The map: which part to show, at what scale, with its rulers and its legend."""

from functools import partial

from empire.deluxe.view import DeluxeView

from .. import output
from ..viewport import (
    GUTTER,
    PIPED_ROOM,
    Square,
    Window,
    centred,
    find_square,
    fit,
    flow,
    map_row,
    ruler,
    shrink_to_fit,
)
from .marks import UNEXPLORED, Mark, Rank, Sign, explored, ground, things

LEGEND_LINES = 3  # usually
LEAST_VIEW = 11  # squares a side, so that a first view is not a postage stamp


def draw_map(view: DeluxeView, around: str | None, whole: bool, spare: int) -> list[str]:
    columns, lines = output.room() or (PIPED_ROOM if around else (10_000, 10_000))
    frame = partial(_window, view, around, whole, max(columns - GUTTER, 10))
    return shrink_to_fit(frame, partial(_drawn, view, whole), lines - spare, LEGEND_LINES)


def _drawn(view: DeluxeView, whole: bool, window: Window) -> list[str]:
    cells = _cells(view, window)
    body = [
        map_row(y, ((_sign(m, window.wide).text, m.colors, m.rank > Rank.GROUND) for m in row))
        for y, row in zip(window.ys, cells, strict=True)
    ]
    return [ruler(window), *body, *_legend(cells, window, hint=not whole)]


def _window(view: DeluxeView, around: str | None, whole: bool, columns: int, lines: int) -> Window:
    width, height = len(view["map"][0]), len(view["map"])
    if around is not None:
        x, y = _find(view, around)
        return Window(centred(x, columns // 2, width), centred(y, lines, height), True)
    xs, ys = (range(width), range(height)) if whole else explored(view["map"], LEAST_VIEW)
    return fit(xs, ys, columns, lines)


def _find(view: DeluxeView, place: str) -> Square:
    named = [(unit["id"], unit["at"]) for unit in view["units"]]
    named += [(city["name"], city["at"]) for city in view["cities"]]
    advice = (
        "is no unit, known city or square of this map. "
        "`empire units` and `empire cities` list them; a square is x,y."
    )
    return find_square(place, view["map"], named, advice)


def _cells(view: DeluxeView, window: Window) -> list[list[Mark]]:
    xs, ys = window.xs, window.ys
    width, height = len(view["map"][0]), len(view["map"])

    def commonest(left: int, top: int) -> Mark:
        marks = [
            mark
            for y in range(top, min(top + ys.step, height))
            for x in range(left, min(left + xs.step, width))
            if (mark := ground(view, x, y)) is not UNEXPLORED
        ]
        # Land wins a tie with the sea, or narrow islands would vanish.
        land = [mark for mark in marks if mark.narrow.text != "~"]
        marks = land if 2 * len(land) >= len(marks) else [m for m in marks if m.narrow.text == "~"]
        return max(marks, key=marks.count, default=UNEXPLORED)

    pick = commonest if xs.step * ys.step > 1 else partial(ground, view)
    cells = [[pick(x, y) for x in xs] for y in ys]
    for (x, y), mark in things(view).items():
        column, row = (x - xs.start) // xs.step, (y - ys.start) // ys.step
        if 0 <= column < len(xs) and 0 <= row < len(ys) and mark.rank > cells[row][column].rank:
            cells[row][column] = mark
    return cells


def _sign(mark: Mark, wide: bool) -> Sign:
    return mark.wide if wide else mark.narrow


def _legend(cells: list[list[Mark]], window: Window, hint: bool) -> list[str]:
    """What is on this map, and nothing else."""
    shown = {mark for row in cells for mark in row} - {UNEXPLORED}
    # Where a sign comes in a dim colour too, the bright one sorts last and stands for both.
    marks = {
        _sign(mark, window.wide): mark
        for mark in sorted(shown, key=lambda mark: (-mark.rank, mark.wide, mark.colors))
    }
    entries = []
    for (text, meaning), mark in marks.items():
        painted = output.paint(text.strip(), mark.colors, mark.rank > Rank.GROUND)
        entries.append((output.width(f"{text.strip()} {meaning}"), f"{painted} {meaning}"))
    notes = []
    if output.in_color() and len(marks) < len(shown) and window.wide:
        notes.append("dim: out of sight")
    if window.xs.step * window.ys.step > 1:
        scale = f"1 cell = {window.xs.step}x{window.ys.step} squares"
        notes.append(f"{scale}; --around zooms in" if hint else scale)
    return flow([*entries, *((len(note), note) for note in notes)])
