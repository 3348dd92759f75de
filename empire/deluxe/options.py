"""The options of a game, as given by `--set` and as logged."""

import re
from collections.abc import Mapping
from contextlib import suppress

from ..errors import BadInput
from ..reading import options as settings
from ..reading.options import (
    COLOR_OPTION,
    COLORS,
    choose_colors,
    named_options,
    read_choice,
    wrong_value,
)
from ..ruleset import Json, Option
from .known import BY_NAME, MAX_HEIGHT, MAX_WIDTH, Terms

MIN_SIZE = 20
MAX_CAPACITY = 1000  # of an airbase

# Percent by which production times are multiplied, or combat ratings divided.
HANDICAPS = {
    "advantage-3": 55,
    "advantage-2": 70,
    "advantage-1": 85,
    "none": 100,
    "slight": 115,
    "moderate": 130,
    "average": 150,
    "high": 175,
    "severe": 200,
    "extreme": 250,
    "impossible": 300,
}
_LEVELS = tuple(HANDICAPS)
WORLD_OPTIONS = ("size", "wetness", "roughness")
STARTS = ("even", "spread")

OPTIONS = (
    Option("size", "100x60", f"From 20x20 to {MAX_WIDTH}x{MAX_HEIGHT}, either way up"),
    Option("wetness", "random", "0 to 100: more sea, rivers and forest"),
    Option("roughness", "random", "0 to 100: more broken coasts, mountains and rough"),
    Option("starts", "even", "Or spread: far apart, less fair, the default with a seed", STARTS),
    Option("production.SEAT", "none", "A handicap that multiplies the seat's build times", _LEVELS),
    Option("combat.SEAT", "none", "A handicap that divides the seat's combat ratings", _LEVELS),
    COLOR_OPTION,
    Option("victory_share", "off", "The percent of all cities that wins at once"),
    Option("garrison_defends", "off", "House rule: the pieces in a city fight before it does"),
    Option("touch_and_go", "off", "House rule: landing does not end an aircraft's turn"),
    Option("airbase_capacity", "8", "House rule: how many aircraft an airbase holds"),
)
_RULE_DEFAULTS: Json = {
    "victory_share": None,
    "garrison_defends": False,
    "touch_and_go": False,
    "airbase_capacity": BY_NAME["airbase"].hold,
}
_SWITCH = {"on": True, "true": True, "yes": True, "1": True}
_SWITCH |= {"off": False, "false": False, "no": False, "0": False}


def read_options(seats: tuple[str, ...], given: Mapping[str, object]) -> Json:
    """Every rule option with its value, and those world options that were given."""
    options = dict(_RULE_DEFAULTS)
    options |= {f"{kind}.{seat}": "none" for kind in ("production", "combat") for seat in seats}
    known = [*options, *WORLD_OPTIONS, "starts", *(f"color.{seat}" for seat in seats)]
    for name, text in named_options("deluxe", given, known):
        options[name] = _read_value(name, text)
    choose_colors(seats, options)
    return options


def _read_value(name: str, text: str) -> object:
    match name.partition(".")[0]:
        case "size":
            return "{}x{}".format(*read_size(text))
        case "wetness" | "roughness":
            return None if text in ("random", "none") else _number(name, text, 0, 100)
        case "starts":
            return read_choice(name, text, STARTS)
        case "victory_share":
            return None if text in ("off", "none") else _number(name, text.rstrip("%"), 1, 100)
        case "airbase_capacity":
            return _number(name, text, 1, MAX_CAPACITY)
        case "production" | "combat":
            by_percent = {str(percent): word for word, percent in HANDICAPS.items()}
            return read_choice(name, by_percent.get(text.rstrip("%"), text), HANDICAPS)
        case "color":
            return read_choice(name, text, COLORS)
    if text not in _SWITCH:
        raise wrong_value(name, text, "on or off")
    return _SWITCH[text]


def read_size(text: str) -> tuple[int, int]:
    least = MIN_SIZE, MIN_SIZE
    with suppress(BadInput):
        return settings.read_size(text, least, (MAX_HEIGHT, MAX_WIDTH))
    return settings.read_size(text, least, (MAX_WIDTH, MAX_HEIGHT))


def _number(name: str, text: str, least: int, most: int) -> int:
    if not (re.fullmatch(r"\d{1,9}", text) and least <= int(text) <= most):
        raise wrong_value(name, text, f"a whole number from {least} to {most}")
    return int(text)


def terms_of(seats: tuple[str, ...], options: Json, max_turns: int = 0) -> Terms:
    """The terms that logged options stand for. Any other options raise one of MALFORMED.

    Names are matched exactly, since folding them would ask this Python's Unicode tables.
    """
    share, capacity = options["victory_share"], options["airbase_capacity"]
    colors = tuple(options[f"color.{seat}"] for seat in seats)
    if not (
        (share is None or (type(share) is int and 1 <= share <= 100))
        and (type(capacity) is int and 1 <= capacity <= MAX_CAPACITY)
        and type(options["garrison_defends"]) is type(options["touch_and_go"]) is bool
        and len(set(colors) & set(COLORS)) == len(seats)
        and len(options.keys() - WORLD_OPTIONS) == len(_RULE_DEFAULTS) + 3 * len(seats)
    ):
        raise ValueError("the options are not as a game logs them")
    return Terms(
        seats,
        production=tuple(HANDICAPS[options[f"production.{seat}"]] for seat in seats),
        combat=tuple(HANDICAPS[options[f"combat.{seat}"]] for seat in seats),
        colors=colors,
        garrison_defends=options["garrison_defends"],
        touch_and_go=options["touch_and_go"],
        airbase_capacity=capacity,
        victory_share=share or 0,
        max_turns=max_turns,
    )
