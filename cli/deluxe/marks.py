"""How each thing looks on the map. An owner shows in the characters as well as in the colour."""

from enum import IntEnum
from typing import NamedTuple

from empire.deluxe.pieces import BY_NAME
from empire.deluxe.view import DeluxeView

from ..viewport import OWNER_COLORS, Colors, Square


class Rank(IntEnum):
    """Where squares share a cell, the highest shows."""

    NOTHING, GROUND, OWN, REMEMBERED, ENEMY, CITY = range(6)


class Sign(NamedTuple):
    text: str
    meaning: str  # for the legend


class Mark(NamedTuple):
    rank: Rank
    wide: Sign  # two characters, for a close-up
    narrow: Sign  # one, for a map that is zoomed out
    colors: Colors | None


# Each has its colours when in sight, and when only remembered.
_TERRAIN: dict[str, tuple[str, Colors, Colors]] = {
    "~": ("sea", (33, 19), (19, 17)),
    ".": ("clear", (150, 64), (64, 22)),
    ":": ("rough", (223, 100), (137, 58)),
    "=": ("river", (123, 31), (38, 23)),
    "&": ("forest", (120, 28), (71, 22)),
    "^": ("mountain", (255, 242), (247, 238)),
}
_NEUTRAL = ((16, 187), (16, 144))
UNEXPLORED = Mark(Rank.NOTHING, Sign("  ", ""), Sign(" ", ""), None)

_GROUND = {
    (symbol, sight): Mark(
        Rank.GROUND, Sign(f"{symbol} ", name), Sign(symbol, name), colors[sight == " "]
    )
    for symbol, (name, *colors) in _TERRAIN.items()
    for sight in "+ "
}


def ground(view: DeluxeView, x: int, y: int) -> Mark:
    return _GROUND.get((view["map"][y][x], view["sight"][y][x]), UNEXPLORED)


def things(view: DeluxeView) -> dict[Square, Mark]:
    """The city or piece that shows on each square."""
    viewer = view["seat"]
    numbers = {seat["name"]: str(number) for number, seat in enumerate(view["seats"], 1)}
    palettes = {seat["name"]: OWNER_COLORS[seat["color"]] for seat in view["seats"]}
    marks: dict[Square, Mark] = {}

    def foreign(kind: str, owner: str, visible: bool) -> Mark:
        letter = BY_NAME[kind].letter.lower()
        narrow = Sign(letter, f"enemy {kind}" if viewer else kind)
        if not visible:
            wide = Sign(f"{letter}?", f"enemy {kind}, last seen")
            return Mark(Rank.REMEMBERED, wide, narrow, palettes[owner][1])
        wide = Sign(letter + numbers[owner], f"{owner} {kind}")
        return Mark(Rank.ENEMY, wide, narrow, palettes[owner][0])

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
            continue
        letter = BY_NAME[kind].letter
        wide = (
            Sign(f"{letter}+", f"laden {kind}") if unit["id"] in laden else Sign(f"{letter} ", kind)
        )
        marks[x, y] = Mark(Rank.OWN, wide, Sign(letter, kind), palettes[viewer][0])
    for city in view["cities"]:
        (x, y), owner = city["at"], city["owner"]
        if owner is None:
            wide, narrow = Sign("* ", "neutral city"), Sign("*", "neutral city")
        elif owner != viewer:
            narrow = Sign(numbers[owner], f"{owner} city")
            wide = Sign(f"#{narrow.text}", narrow.meaning)
        else:
            narrow = Sign("@", "your city")
            wide = (
                Sign("@+", "your city with units") if (x, y) in marks else Sign("@ ", "your city")
            )
        palette = _NEUTRAL if owner is None else palettes[owner]
        marks[x, y] = Mark(Rank.CITY, wide, narrow, palette[view["sight"][y][x] == " "])
    return marks
