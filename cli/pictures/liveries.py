"""How an owner shows: a colour, and with it always an outline or a sign of its own."""

from collections.abc import Iterable
from typing import NamedTuple

from .painting import Owner
from .svg import INK, WHITE, Svg, join, label, tag


class Colors(NamedTuple):
    fill: str
    ink: str


# After Okabe and Ito's palette for colour-blind readers. A test measures each pair.
COLORS = {
    "red": Colors("#c4400a", WHITE),
    "blue": Colors("#0b5cad", WHITE),
    "yellow": Colors("#fbec3c", INK),
    "purple": Colors("#b872b2", INK),
    "cyan": Colors("#85d6fb", INK),
    "orange": Colors("#e39425", INK),
    "green": Colors("#2fa37c", INK),
    "white": Colors(WHITE, INK),
    "black": Colors("#33363b", WHITE),
}

# By seat: a disc, a square, a diamond, a shield, a hexagon and a gable.
_OUTLINES = (
    "M-8.5 0a8.5 8.5 0 1 0 17 0a8.5 8.5 0 1 0-17 0z",
    "M-7.5-7.5h15v15h-15z",
    "M0-10.5 10.5 0 0 10.5-10.5 0z",
    "M-8.5-8h17v6.5L0 10-8.5-1.5z",
    "M-10 0-5-8H5L10 0 5 8H-5z",
    "M-8.5 8h17V1.5L0-10-8.5 1.5z",
)


class Livery(NamedTuple):
    name: str
    sign: str
    colors: Colors
    outline: str = _OUTLINES[0]

    def token(self, letters: str, outline: str = "") -> Svg:
        fill, ink = self.colors
        body = tag("path", d=outline or self.outline, fill=fill, stroke=INK, stroke_width=1.1)
        return join(body, label(letters, 11 if len(letters) < 2 else 8.5, ink))

    def owner(self) -> Owner:
        return Owner(self.name, self.colors.fill, self.token(self.sign))


ANYONE = Livery("", "", COLORS["white"])  # for a key, which shows a shape and no owner


def numbered(seats: Iterable[tuple[str, str]]) -> dict[str, Livery]:
    """For seats given by name and colour. The numbers are those of the terminal's map."""
    return {
        name: Livery(name, str(index + 1), COLORS[color], _OUTLINES[index % len(_OUTLINES)])
        for index, (name, color) in enumerate(seats)
    }
