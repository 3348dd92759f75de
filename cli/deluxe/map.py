"""The map: which part to show, at what scale, with its rulers and its legend."""

from functools import partial
from itertools import groupby

from empire import OrderRefused
from empire.deluxe.view import DeluxeView
from empire.order_text import SQUARE
from empire.text import fold_case, quote

from .. import output
from ..viewport import FEWEST_LINES, GUTTER, PIPED_ROOM, Square, Window, centred, fit, flow, ruler
from .marks import UNEXPLORED, Mark, Rank, Sign, ground, things

LEGEND_LINES = 3  # usually; allowing for them keeps the scale steady through a replay
LEAST_VIEW = 11  # squares a side, so that a first view is not a postage stamp


def draw_map(view: DeluxeView, around: str | None, whole: bool, spare: int) -> list[str]:
    columns, lines = output.room() or (PIPED_ROOM if around else (10_000, 10_000))
    room = lines - spare
    rows = room - 1 - LEGEND_LINES
    while True:
        window = _window(view, around, whole, max(columns - GUTTER, 10), max(rows, FEWEST_LINES))
        cells = _cells(view, window)
        body = [
            f"{y:>3} {_row(row, window.wide)}".rstrip()
            for y, row in zip(window.ys, cells, strict=True)
        ]
        drawn = [ruler(window), *body, *_legend(cells, window, hint=not whole)]
        if len(drawn) <= room or rows <= FEWEST_LINES:
            return drawn
        rows = min(rows, len(body)) - 1  # the legend took more lines than usual


def _window(view: DeluxeView, around: str | None, whole: bool, columns: int, lines: int) -> Window:
    width, height = len(view["map"][0]), len(view["map"])
    if around is not None:
        x, y = _find(view, around)
        return Window(centred(x, columns // 2, width), centred(y, lines, height), True)
    xs, ys = (range(width), range(height)) if whole else _explored(view)
    return fit(xs, ys, columns, lines)


def _find(view: DeluxeView, place: str) -> Square:
    wanted = fold_case(place)
    if match := SQUARE.fullmatch(wanted):
        x, y = int(match[1]), int(match[2])
        if 0 <= x < len(view["map"][0]) and 0 <= y < len(view["map"]):
            return x, y
    named = [(unit["id"], unit["at"]) for unit in view["units"]]
    named += [(city["name"], city["at"]) for city in view["cities"]]
    for name, (x, y) in named:
        if fold_case(name) == wanted:
            return x, y
    raise OrderRefused(
        "unknown-place",
        f"{quote(place)} is no unit, known city or square of this map. "
        "`empire units` and `empire cities` list them; a square is x,y.",
    )


def _explored(view: DeluxeView) -> tuple[range, range]:
    rows = view["map"]
    ys = [y for y, row in enumerate(rows) if row.strip()] or [0]
    left = min(len(rows[y]) - len(rows[y].lstrip()) for y in ys)
    right = max(len(rows[y].rstrip()) for y in ys)

    def padded(first: int, end: int, limit: int) -> range:
        return centred((first + end) // 2, max(end - first + 2, LEAST_VIEW), limit)

    return padded(left, right, len(rows[0])), padded(ys[0], ys[-1] + 1, len(rows))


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


def _row(cells: list[Mark], wide: bool) -> str:
    runs = groupby(cells, key=lambda mark: (mark.colors, mark.rank > Rank.GROUND))
    return "".join(
        output.paint("".join(_sign(mark, wide).text for mark in run), colors, bold)
        for (colors, bold), run in runs
    )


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
