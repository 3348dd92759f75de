"""One position as an SVG file, with its caption and its key."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from empire import Game
from empire.shapes import Frame

from ..drawing import require_board, viewer
from ..output import width
from .painting import Mark, Painting, caption, painter_for
from .svg import FONT, INK, PAPER, Svg, join, placed, tag, text

SHEET = 1000  # the width of every picture; the map is scaled to it
MARGIN, HEADING, LINE = 16, 48, 28
TALLEST_MAP = 1000

_LAYER = attrgetter("layer")


def picture(game: Game, seat: str | None, whole: bool, at: int | None = None) -> str:
    frame = _latest(game, seat) if at is None else next(game.replay(seat, at))
    require_board(frame["view"])
    painting = painter_for(game.rules).paint(frame["view"], frame["news"])
    box = (0, 0, *painting.size) if whole else painting.focus
    scale = min((SHEET - 2 * MARGIN) / box[2], TALLEST_MAP / box[3])
    across, down = round(box[2] * scale), round(box[3] * scale)
    shapes: dict[Svg, str] = {}
    layers = [
        tag("g", *(_use(mark, shapes) for mark in marks), opacity=layer.opacity)
        for layer, marks in groupby(sorted(painting.marks, key=_LAYER), _LAYER)
    ]
    key, height = _key(painting, HEADING + down + MARGIN // 2)
    title = f"{caption(frame['view'], painting)}, as {viewer(frame['view'])} saw it"
    definitions = (tag("g", shape, id=name) for shape, name in shapes.items())
    return tag(
        "svg",
        tag("defs", painting.patterns, *definitions),
        tag("rect", width=SHEET, height=height, rx=8, fill=PAPER),
        tag("text", text(title), x=MARGIN, y=31, font_size=18, font_weight=700, fill=INK),
        tag(
            "svg",
            *layers,
            x=(SHEET - across) // 2,
            y=HEADING,
            width=across,
            height=down,
            viewBox=" ".join(map(str, box)),
        ),
        key,
        xmlns="http://www.w3.org/2000/svg",
        width=SHEET,
        height=height,
        viewBox=f"0 0 {SHEET} {height}",
        font_family=FONT,
        role="img",
        aria_label=title,
    )


def _latest(game: Game, seat: str | None) -> Frame:
    """The game as it stands, with the news of the last whole turn and of this one so far."""
    frames = list(game.replay(seat, game.status(seat)["turn"]))
    view = frames[-1]["view"]
    told = [frame for frame in frames if frame["view"]["outcome"]] or frames
    return Frame(view=view, news=[item for frame in told for item in frame["news"]])


def _use(mark: Mark, shapes: dict[Svg, str]) -> Svg:
    name = shapes.setdefault(mark.shape, f"s{len(shapes)}")
    note = [tag("title", text(mark.note))] if mark.note else []
    return tag("use", *note, href=f"#{name}", x=mark.at[0], y=mark.at[1])


def _key(painting: Painting, top: int) -> tuple[Svg, int]:
    """The owners with their tallies, then the signs. Gives the height of the sheet too."""
    owners = []
    for index, owner in enumerate(painting.owners):
        tallies = (f"{title.lower()} {each[index]}" for title, each in painting.tallies.items())
        owners.append((f"{owner.name}: {', '.join(tallies)}", owner.badge))
    lines = [*_flow(owners), *_flow(painting.key.items())]
    drawn = (placed(line, MARGIN, top + (n + 0.5) * LINE) for n, line in enumerate(lines))
    return tag("g", *drawn, font_size=13), top + len(lines) * LINE + MARGIN // 2


def _flow(entries: Iterable[tuple[str, Svg]]) -> Iterator[Svg]:
    line: list[Svg] = []
    used = 0
    for words, shape in entries:
        room = 46 + 7 * width(words)  # the reader's font is unknown, so this is generous
        if line and used + room > SHEET - 2 * MARGIN:
            yield join(*line)
            line, used = [], 0
        line += [placed(shape, used + 10), tag("text", text(words), x=used + 26, y=4.5, fill=INK)]
        used += room
    yield join(*line)
