"""The map of the world: two characters to a square, or one where it must fit a small screen."""

from functools import partial
from itertools import groupby
from typing import NamedTuple

from empire.drake.view import DrakeView

from .. import output
from ..viewport import (
    GUTTER,
    Colors,
    Square,
    Window,
    fit,
    flow,
    label,
    map_row,
    ruler,
    shrink_to_fit,
    square,
)
from .closeup import draw_closeup
from .marks import CHOSEN_COLORS, GOAL, TRACK, Scene

LEGEND_LINES = 4  # usually
MAX_WALLS_LISTED = 12

# The second character of a square beside a closed edge.
_WALLS = {"e": "]", "w": "[", "s": "_", "n": "^"}
_MEANINGS = {
    "@": "capital",
    "A": "army",
    "B": "battleship",
    "M": "merchant",
    "F": "airplane",
    "x": "petrified",
    "*": "goods",
    **dict.fromkeys(_WALLS.values(), "fortified edge"),
    "w": "wheat",
    "s": "steel",
    "o": "oil",
    "c": "chemicals",
    "g": "gold",
    "+": "seaport",
    ":": "land",
    TRACK: "a rival's track",
    GOAL: "your goal",
}


class Cell(NamedTuple):
    text: str  # two characters, or one once it is narrowed
    colors: Colors
    rank: int  # where squares share a cell, the highest shows


_SEA, _LAND, _SITE, _POPULATION, _PIECE, _CAPITAL = range(6)


def draw_map(view: DrakeView, around: str | None, whole: bool, spare: int) -> list[str]:
    scene = Scene(view)
    if around is not None:
        return [*draw_closeup(scene, around, spare + 2), *_seats(scene)]
    columns, lines = output.room() or (10_000, 10_000)
    columns = max(columns - GUTTER, 10)
    if not whole:
        return draw_window(scene, _home_window(scene, columns))
    frame = partial(fit, range(scene.width), range(scene.height), columns)
    return shrink_to_fit(frame, partial(draw_window, scene), lines - spare, LEGEND_LINES)


def _home_window(scene: Scene, columns: int) -> Window:
    """Squares must be countable, so a narrow screen gets the part around home, at full scale."""
    own = [each for each in scene.view["capitals"] if each["owner"] == scene.view["seat"]]
    if own:
        return window_about(scene, own[0]["at"][0], columns)
    return fit(range(scene.width), range(scene.height), columns, scene.height)


def window_about(scene: Scene, x: int, columns: int) -> Window:
    across = columns // 2
    first = x - across // 2
    xs = range(first, first + across) if across < scene.width else range(scene.width)
    return Window(xs, range(scene.height), True)


def draw_window(scene: Scene, window: Window) -> list[str]:
    xs, ys = window.xs, window.ys

    def cell(left: int, top: int) -> Cell:
        block = (
            _cell(scene, (x % scene.width, y))
            for y in range(top, min(top + ys.step, scene.height))
            for x in range(left, min(left + xs.step, xs.stop))
        )
        best = max(block, key=lambda each: each.rank)
        if window.wide:
            return best
        # With room for one character, whose a piece is matters more than what it is.
        return best._replace(text=best.text[best.rank == _PIECE and best.text[0] != "x"])

    cells = [[cell(x, y) for x in xs] for y in ys]
    body = [
        map_row(y, ((each.text, each.colors, each.rank > _LAND) for each in row))
        for y, row in zip(ys, cells, strict=True)
    ]
    signs = {sign for row in cells for each in row for sign in each.text}
    return [ruler(window, scene.width), *body, *_seats(scene), *_legend(scene, window, signs)]


def _cell(scene: Scene, at: Square) -> Cell:
    cell = _plain_cell(scene, at)
    if at == scene.chosen:
        return cell._replace(colors=CHOSEN_COLORS)
    if at in scene.tracks and not scene.things.get(at):
        sign, owner = scene.tracks[at]
        is_bare = cell.text[1] in " :"
        return Cell(cell.text[0] + (sign if is_bare else cell.text[1]), scene.faint[owner], _SITE)
    return cell


def _plain_cell(scene: Scene, at: Square) -> Cell:
    ground, resource = scene.ground(at)
    things = scene.things.get(at)
    mark = {"sea": " ", "land": ":", "seaport": "+"}[ground]
    # The second character says as much as it has room for: a wall, goods, or the ground.
    note = next((sign for edge, sign in _WALLS.items() if scene.wall(at, edge)), "")
    note = note or "*" * (at in scene.goods)
    if not things:
        rank = _SEA if ground == "sea" else _SITE if resource or mark == "+" else _LAND
        text = (resource or mark)[0] + (note or mark)
        return Cell(text, scene.ground_colors(at), rank)
    # A capital that has fallen still shows, though a live piece stands on it.
    top = next((thing for thing in things if thing.type == "capital"), things[0])
    number, colors = scene.numbers[top.owner], scene.colors[top.owner]
    rank = {"capital": _CAPITAL, "population": _POPULATION}.get(top.type, _PIECE)
    if top.type == "capital":
        return Cell("@" + ("x" if top.owner in scene.petrified else number), colors, rank)
    if top.owner in scene.petrified:
        return Cell("x" + number, colors, rank)
    if top.type != "population":
        return Cell(top.letter + number, colors, rank)
    return Cell(number + (note or (resource or mark.replace(":", " "))[0]), colors, rank)


def _seats(scene: Scene) -> list[str]:
    capitals = {capital["owner"]: capital for capital in scene.view["capitals"]}
    entries = []
    for seat in scene.view["seats"]:
        name, number = seat["name"], scene.numbers[seat["name"]]
        text = f" {name}" + (f" @{label(capitals[name]['at'])}" if name in capitals else "")
        text += "" if seat["state"] == "live" else f" ({seat['state']})"
        entries.append((1 + output.width(text), output.paint(number, scene.colors[name]) + text))
    return flow(entries)


def _legend(scene: Scene, window: Window, signs: set[str]) -> list[str]:
    """What is on this map, and nothing else."""
    shown = [sign for sign in _MEANINGS if sign in signs]
    numbers = "digit: owner (of population, if first)" if window.wide else "digit: owner"
    entries = [numbers] if signs & set("123456") else []
    entries += [f"{''.join(run)} {meaning}" for meaning, run in groupby(shown, _MEANINGS.get)]
    if window.wide:
        entries += _walls(scene)
    if window.xs.step * window.ys.step > 1:
        entries.append(f"1 cell = {window.xs.step}x{window.ys.step} squares")
    elif len(window.xs) < scene.width:
        entries.append("--whole shows the rest")
    return flow((output.width(entry), entry) for entry in entries)


def _walls(scene: Scene) -> list[str]:
    """Pieces on both sides of an edge leave no room to draw it, so each is also named."""
    names = []
    for wall in scene.view["walls"][:MAX_WALLS_LISTED]:
        x, y = square(wall["at"])
        beyond = [(x + 1) % scene.width, y] if wall["edge"] == "e" else [x, y + 1]
        names.append(f"{wall['owner']} closes {label(wall['at'])}|{label(beyond)}")
    more = len(scene.view["walls"]) - MAX_WALLS_LISTED
    return names + [f"and {more} more (--around)"] * (more > 0)
