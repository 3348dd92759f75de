"""A close-up, with room for every piece, good, fort and closed edge."""

from .. import output
from ..viewport import GUTTER, PIPED_ROOM, Square, centred, find_square, flow, label
from .marks import Scene

CELL = 7  # characters across, inside the edges
LINES = 3  # to a row of squares: its north edge, its ground and its pieces
MOST_LISTED = 6  # squares whose ids do not fit

_LEGEND = (
    "1@P3+2: seat 1's capital, P3, 2 more",
    "P population",
    "A army",
    "B battleship",
    "M merchant",
    "F airplane",
    "x petrified",
    "*so goods: steel, oil",
    "+ seaport",
    "number on a corner: fort",
    "= # closed edge",
)
_CORNERS = {"nw": (0, 0), "ne": (1, 0), "se": (1, 1), "sw": (0, 1)}


def draw_closeup(scene: Scene, place: str, spare: int) -> list[str]:
    columns, lines = output.room() or PIPED_ROOM
    legend = flow((len(entry), entry) for entry in _LEGEND)
    x, y = _find(scene, place)
    across = min(scene.width, max(3, (columns - GUTTER - 1) // (CELL + 1)))
    first = x - across // 2 if across < scene.width else 0
    xs = [each % scene.width for each in range(first, first + across)]
    room = lines - spare
    for rows in range(max(3, (room - len(legend) - 2) // LINES), 2, -1):
        drawn = _drawn(scene, xs, centred(y, rows, scene.height), (x, y)) + legend
        if len(drawn) <= room:
            break
    return [line.rstrip() for line in drawn]


def _drawn(scene: Scene, xs: list[int], ys: range, middle: Square) -> list[str]:
    drawn = [" " * GUTTER + "".join(f" {each:^{CELL}}" for each in xs)]
    for y in ys:
        drawn += [_edges(scene, xs, y), *_squares(scene, xs, y)]
    crowded = [(x, y) for y in ys for x in xs if len(_in_full(scene, (x, y))) > CELL]
    crowded.sort(key=lambda at: at != middle)
    listed = (f"{label(at)}: {_in_full(scene, at)}" for at in crowded[:MOST_LISTED])
    return [*drawn, _edges(scene, xs, ys.stop), *output.wrap("; ".join(listed))]


def _find(scene: Scene, place: str) -> Square:
    view = scene.view
    named = [(capital["owner"], capital["at"]) for capital in view["capitals"]]
    named += [("capital", at) for owner, at in named if owner == view["seat"]]
    named += [(u["id"], u["at"]) for u in view["units"] if view["seat"] in (u["owner"], None)]
    advice = (
        "is no unit, capital or square of this board. "
        "Give x,y, one of your units, `capital` or a seat's name."
    )
    return find_square(place, scene.rows, named, advice)


def _edges(scene: Scene, xs: list[int], y: int) -> str:
    """The line along the north of row `y`, with its corners."""
    forts = {}
    for fort in scene.view["forts"]:
        (x, top), (east, south) = fort["at"], _CORNERS[fort["corner"]]
        forts[(x + east) % scene.width, top + south] = fort["owner"]

    def corner(x: int) -> str:
        owner = forts.get((x % scene.width, y))
        return output.paint(scene.numbers[owner], scene.colors[owner]) if owner else "."

    line = "".join(corner(x) + _edge(scene, (x, y), "n", "=" * CELL) for x in xs)
    return " " * GUTTER + line + corner(xs[-1] + 1)


def _edge(scene: Scene, at: Square, edge: str, sign: str) -> str:
    owner = scene.wall(at, edge)
    return output.paint(sign, scene.colors[owner]) if owner else " " * len(sign)


def _squares(scene: Scene, xs: list[int], y: int) -> list[str]:
    lines = [f"{y:>3} ", " " * GUTTER]
    for x in xs:
        west = _edge(scene, (x, y), "w", "#")
        lines[0] += west + _ground(scene, (x, y))
        lines[1] += west + _pieces(scene, (x, y))
    return [line + _edge(scene, (xs[-1], y), "e", "#") for line in lines]


def _ground(scene: Scene, at: Square) -> str:
    ground, resource = scene.ground(at)
    goods = "".join(dict.fromkeys(good[0] for good in scene.goods.get(at, ())))
    goods = goods and f"*{goods}"
    port = "+" * (ground == "seaport")
    name = (resource or "").replace("chemicals", "chem")[: CELL - len(port + goods)]
    text = (port + name).ljust(CELL - len(goods), "~" if ground == "sea" else " ") + goods
    return output.paint(text, scene.ground_colors(at))


def _owners(scene: Scene, at: Square) -> dict[str, tuple[str, list[str]]]:
    """For each seat on a square: its number, with x and @ if they apply; and its ids."""
    things, owners = scene.things.get(at, []), {}
    for owner in dict.fromkeys(thing.owner for thing in things):
        ids = [thing.id for thing in things if thing.owner == owner]
        head = scene.numbers[owner] + "x" * (owner in scene.petrified) + "@" * ("" in ids)
        owners[owner] = head, list(filter(None, ids))
    return owners


def _with_ids(head: str, ids: list[str]) -> str:
    return (head.ljust(2) + " ".join(ids)).rstrip()


def _in_full(scene: Scene, at: Square) -> str:
    return ", ".join(_with_ids(*each) for each in _owners(scene, at).values())


def _pieces(scene: Scene, at: Square) -> str:
    owners, fits = _owners(scene, at), len(_in_full(scene, at)) <= CELL
    drawn, room = "", CELL
    for owner, (head, ids) in owners.items():
        if fits:
            text = _with_ids(head, ids)
        elif len(owners) == 1:
            text = _with_ids(head, ids[:1]) + f"+{len(ids) - 1}"
            text = text if len(text) <= CELL else f"{head}+{len(ids)}"  # never half a number
        else:
            text = head + "".join(dict.fromkeys(id[0] for id in ids))
        text = (" " * bool(drawn) + text)[:room]
        drawn += output.paint(text, scene.colors[owner], bold=True)
        room -= len(text)
    filler = "~" if scene.ground(at)[0] == "sea" and not owners else " "
    return drawn + output.paint(filler * room, scene.ground_colors(at))
