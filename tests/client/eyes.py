"""How the terminal's 256 colours look to people with each kind of colour vision."""

from functools import cache
from math import dist

from rich.color import Color

# Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB.
EYES = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deutan": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritan": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}
TO_XYZ = ((0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505))


def times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


@cache
def seen(color, eye):
    """CIE XYZ, as shares of white."""
    shares = Color.from_ansi(color).get_truecolor().normalized
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares]
    xyz = times(TO_XYZ, [min(1, max(0, c)) for c in times(EYES[eye], linear)])
    return [value / sum(row) for value, row in zip(xyz, TO_XYZ, strict=True)]


@cache
def lab(color, eye):
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in seen(color, eye))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def difference(one, other):
    """The distance in CIELAB, to the eye that finds it least. About 2 is just noticeable."""
    return min(dist(lab(one, eye), lab(other, eye)) for eye in EYES)


def contrast(one, other):
    """The WCAG ratio, to the eye that finds it least."""
    pairs = (sorted(seen(color, eye)[1] + 0.05 for color in (one, other)) for eye in EYES)
    return min(lighter / darker for darker, lighter in pairs)
