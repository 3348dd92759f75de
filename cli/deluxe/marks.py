"""How each thing looks on the map. An owner shows in the characters as well as in the colour."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from empire.deluxe.known import BY_NAME
from empire.deluxe.view import DeluxeView

from ..viewport import BLACK, OWNER_COLORS, Colors, Square, centred, shades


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
    "=": ("river", (123, 30), (38, 23)),
    "&": ("forest", (120, 28), (71, 22)),
    "^": ("mountain", (255, 242), (247, 238)),
}
NEUTRAL_COLORS = shades(BLACK, 145)
# Where one character must say whose a piece is, and upper and lower case are not enough.
_SEAT_LETTERS = "uvwxyz"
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


def explored(rows: list[str], least: int, aspect: float = 0) -> tuple[range, range]:
    """The part of a map that has been seen, with a margin.

    It is at least `least` squares a side, and `aspect` times as wide as it is tall.
    """
    ys = [y for y, row in enumerate(rows) if row.strip()] or [0]
    left = min(len(rows[y]) - len(rows[y].lstrip()) for y in ys)
    right = max(len(rows[y].rstrip()) for y in ys)
    down = centred((ys[0] + ys[-1] + 1) // 2, max(ys[-1] - ys[0] + 3, least), len(rows))
    width = max(right - left + 2, least, int(len(down) * aspect))
    return centred((left + right) // 2, width, len(rows[0])), down


def own_sign(kind: str, laden: bool) -> Sign:
    letter = BY_NAME[kind].letter
    return Sign(f"{letter}+", f"laden {kind}") if laden else Sign(f"{letter} ", kind)


def things(view: DeluxeView) -> dict[Square, Mark]:
    """The city or piece that shows on each square."""
    viewer = view["seat"]
    numbers = {seat["name"]: str(number) for number, seat in enumerate(view["seats"], 1)}
    palettes = {seat["name"]: OWNER_COLORS[seat["color"]] for seat in view["seats"]}
    duel = len(numbers) == 2
    marks: dict[Square, Mark] = {}

    @cache
    def foreign(kind: str, owner: str, visible: bool) -> Mark:
        letter, number = BY_NAME[kind].letter.lower(), numbers[owner]
        if not duel:
            narrow = Sign(_SEAT_LETTERS[int(number) - 1], f"{owner} piece")
        elif viewer:
            narrow = Sign(letter, f"enemy {kind}")
        else:
            narrow = Sign(letter.upper() if number == "1" else letter, f"{owner} {kind}")
        if visible:
            wide = Sign(letter + number, f"{owner} {kind}")
            return Mark(Rank.ENEMY, wide, narrow, palettes[owner][0])
        text, whose = (f"{letter}?", "enemy") if duel else (number + letter, owner)
        wide = Sign(text, f"{whose} {kind}, last seen")
        return Mark(Rank.REMEMBERED, wide, narrow, palettes[owner][1])

    @cache
    def own(kind: str, owner: str, laden: bool) -> Mark:
        narrow = Sign(BY_NAME[kind].letter, kind)
        return Mark(Rank.OWN, own_sign(kind, laden), narrow, palettes[owner][0])

    for contact in view["contacts"]:
        x, y = contact["at"]
        marks[x, y] = foreign(contact["type"], contact["owner"], contact["visible"])
    holders = {unit["aboard"] for unit in view["units"]}
    for unit in view["units"]:
        (x, y), kind, seat = unit["at"], unit["type"], unit["owner"]
        if not unit["aboard"]:
            laden = unit["id"] in holders
            marks[x, y] = own(kind, seat, laden) if viewer else foreign(kind, seat, True)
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
        # Never dim: on black, a city would look like a hole in the chart.
        palette = NEUTRAL_COLORS if owner is None else palettes[owner]
        marks[x, y] = Mark(Rank.CITY, wide, narrow, palette[0])
    return marks
