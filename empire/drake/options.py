"""The options of a game, as given by `--set` and as logged."""

from collections.abc import Mapping

import orjson

from ..reading.options import (
    COLOR_OPTION,
    COLORS,
    choose_colors,
    named_options,
    read_choice,
    read_size,
)
from ..ruleset import Json, Option
from .known import MAX_HEIGHT, MAX_WIDTH

BOARDS = ("earth", "random")
DEFAULT_SIZE = "48x24"
SIZES = (36, 16), (MAX_WIDTH, MAX_HEIGHT)

OPTIONS = (
    Option("board", "earth", "earth, or random: the same land for every seat, from the seed"),
    Option(
        "size", DEFAULT_SIZE, "Of a random board, from {}x{} to {}x{}".format(*SIZES[0], *SIZES[1])
    ),
    COLOR_OPTION,
)


def read_options(seats: tuple[str, ...], given: Mapping[str, object]) -> Json:
    """Every seat's colour, and those board options that were given."""
    options: Json = {}
    known = ("board", "size", *(f"color.{seat}" for seat in seats))
    for name, text in named_options("drake", given, known):
        if name == "size":
            options[name] = "{}x{}".format(*read_size(text, *SIZES))
        else:
            options[name] = read_choice(name, text, BOARDS if name == "board" else COLORS)
    choose_colors(seats, options)
    return options


def stored_colors(seats: tuple[str, ...], options: Json) -> list[str]:
    """Logged options are keyed by the exact names: folding those would ask the Unicode tables."""
    rest = dict(options)
    colors = [rest.pop(f"color.{seat}") for seat in seats]
    if len(set(colors) & set(COLORS)) < len(seats) or not orjson.dumps(rest).isascii():
        raise ValueError("the options are not as they are logged")
    read_options((), rest)
    return colors
