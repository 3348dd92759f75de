"""How each thing looks on the map. An owner shows in the characters as well as in the colour."""

from typing import NamedTuple

from empire.deluxe.pieces import BY_NAME
from empire.deluxe.view import DeluxeView

Square = tuple[int, int]
Colors = tuple[int, int]  # foreground and background, of the 256


class Mark(NamedTuple):
    rank: int  # where squares share a cell, the highest shows
    wide: str  # two characters, for a close-up
    narrow: str  # one, for a map that is zoomed out
    colors: Colors | None
    meaning: str  # for the legend


# Each has its colours when in sight, and when only remembered.
_TERRAIN: dict[str, tuple[str, Colors, Colors]] = {
    "~": ("sea", (33, 19), (19, 17)),
    ".": ("clear", (150, 64), (64, 22)),
    ":": ("rough", (223, 100), (137, 58)),
    "=": ("river", (123, 31), (38, 23)),
    "&": ("forest", (120, 28), (71, 22)),
    "^": ("mountain", (255, 242), (247, 238)),
}
_OWNERS: dict[str | None, tuple[Colors, Colors]] = {
    "red": ((231, 196), (217, 88)),
    "blue": ((16, 75), (153, 25)),
    "yellow": ((16, 226), (16, 142)),
    "purple": ((16, 177), (225, 54)),
    "cyan": ((16, 51), (16, 37)),
    "orange": ((16, 208), (16, 130)),
    "green": ((16, 46), (16, 34)),
    "white": ((16, 231), (16, 249)),
    None: ((16, 187), (16, 144)),
}
UNEXPLORED = Mark(0, "  ", " ", None, "")

_GROUND = {
    (symbol, sight): Mark(1, f"{symbol} ", symbol, colors[sight == " "], name)
    for symbol, (name, *colors) in _TERRAIN.items()
    for sight in "+ "
}
_UNIT_RANK, _ENEMY_RANK, _CITY_RANK = 2, 4, 5


def ground(view: DeluxeView, x: int, y: int) -> Mark:
    return _GROUND.get((view["map"][y][x], view["sight"][y][x]), UNEXPLORED)


def things(view: DeluxeView) -> dict[Square, Mark]:
    """The city or piece that shows on each square."""
    viewer = view["seat"]
    numbers = {seat["name"]: str(number) for number, seat in enumerate(view["seats"], 1)}
    palettes = {seat["name"]: _OWNERS[seat["color"]] for seat in view["seats"]}
    marks: dict[Square, Mark] = {}

    def foreign(kind: str, owner: str, visible: bool) -> Mark:
        letter = BY_NAME[kind].letter.lower()
        wide = letter + (numbers[owner] if visible else "?")
        meaning = f"{owner} {kind}" + ("" if visible else ", last seen")
        rank = _ENEMY_RANK if visible else _ENEMY_RANK - 1
        return Mark(rank, wide, letter, palettes[owner][not visible], meaning)

    for contact in view["contacts"]:
        x, y = contact["at"]
        marks[x, y] = foreign(contact["type"], contact["owner"], contact["visible"])
    laden = {unit["aboard"] for unit in view["units"]}
    for unit in view["units"]:
        (x, y), kind = unit["at"], unit["type"]
        if unit["aboard"]:
            continue
        if viewer is None:
            marks[x, y] = foreign(kind, unit["owner"], True)
        else:
            letter, cargo = BY_NAME[kind].letter, unit["id"] in laden
            wide, meaning = (f"{letter}+", f"laden {kind}") if cargo else (f"{letter} ", kind)
            marks[x, y] = Mark(_UNIT_RANK, wide, letter, palettes[viewer][0], meaning)
    for city in view["cities"]:
        (x, y), owner = city["at"], city["owner"]
        remembered = view["sight"][y][x] == " "
        if owner is None:
            signs = "* ", "*", _OWNERS[None][remembered], "neutral city"
        elif owner != viewer:
            number = numbers[owner]
            signs = f"#{number}", number, palettes[owner][remembered], f"{owner} city"
        elif (x, y) in marks:
            signs = "@+", "@", palettes[owner][0], "your city with units"
        else:
            signs = "@ ", "@", palettes[owner][0], "your city"
        marks[x, y] = Mark(_CITY_RANK, *signs)
    return marks
