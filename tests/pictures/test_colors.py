"""Owners can be told apart with any colour vision, and with none."""

from itertools import combinations
from math import dist

import pytest

from empire_cli.diplomacy.picture import _liveries
from empire_cli.pictures.liveries import COLORS, numbered
from empire_cli.viewport import OWNER_COLORS

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))  # white is 1, 1, 1
APART = 20  # in CIE 1976 units, of which about 2 can just be noticed


def times(matrix, color):
    return [max(0, sum(a * b for a, b in zip(row, color, strict=True))) for row in matrix]


def xyz(color, vision="usual"):
    shares = (byte / 255 for byte in bytes.fromhex(color[1:]))
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares]
    return times(TO_XYZ, times(VISIONS[vision], linear))


def lab(color, vision):
    x, y, z = (c ** (1 / 3) if c > 0.008856 else 7.787 * c + 16 / 116 for c in xyz(color, vision))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def confused(colors, vision):
    pairs = combinations(colors, 2)
    return [(a, b) for a, b in pairs if dist(lab(a, vision), lab(b, vision)) < APART]


@pytest.mark.parametrize("vision", VISIONS)
def test_no_two_colours_are_confused(vision):
    assert confused([each.fill for each in COLORS.values()], vision) == []


def test_the_measure_finds_a_red_and_a_green_that_are():
    assert confused(["#cc3300", "#558800"], "deutan")
    assert not confused(["#cc3300", "#558800"], "usual")


def test_a_sign_can_be_read_on_its_colour():
    for colors in COLORS.values():
        dark, light = sorted(xyz(color)[1] + 0.05 for color in colors)
        assert light / dark >= 4.5, colors


def test_seats_of_one_colour_still_differ():
    assert OWNER_COLORS.keys() <= COLORS.keys()
    liveries = numbered((name, "red") for name in "abcdef").values()
    assert len({livery.token("I") for livery in liveries}) == 6
    assert len({livery.sign for livery in liveries}) == 6


@pytest.mark.parametrize(
    ("powers", "signs"),
    [("ITALY RUSSIA", "I R"), ("PERSIA PRUSSIA", "Pe Pr"), ("ROME ROMANIA", "1 2")],
)
def test_each_power_has_a_sign_of_its_own(powers, signs):
    assert [livery.sign for livery in _liveries(powers.split()).values()] == signs.split()
