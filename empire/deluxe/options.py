"""The options of a game, as given by `--set` and as logged."""

import re
from collections.abc import Collection, Mapping

from ..errors import BadInput
from ..ruleset import Json, Option
from ..text import fold_case, quote, suggest
from .board import MAX_HEIGHT, MAX_WIDTH
from .pieces import BY_NAME
from .side import Terms

MIN_SIZE = 20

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
COLORS = ("red", "blue", "yellow", "purple", "cyan", "orange", "green", "white")
WORLD_OPTIONS = ("size", "wetness", "roughness")

OPTIONS = (
    Option("size", "100x60", f"Width x height, from 20x20 to {MAX_WIDTH}x{MAX_HEIGHT}"),
    Option("wetness", "random", "0 to 100: more sea, rivers and forest"),
    Option("roughness", "random", "0 to 100: more broken coasts, mountains and rough"),
    Option("production.SEAT", "none", "A handicap that multiplies the seat's build times"),
    Option("combat.SEAT", "none", "A handicap that divides the seat's combat ratings"),
    Option("color.SEAT", "by name", f"One of {', '.join(COLORS)}"),
    Option("victory_share", "off", "The percent of all cities that wins at once"),
    Option("garrison_defends", "off", "House rule: the pieces in a city fight before it does"),
    Option("touch_and_go", "off", "House rule: landing does not end an aircraft's turn"),
    Option("airbase_capacity", "8", "House rule: how many aircraft an airbase holds"),
)
_SWITCH = {"on": True, "true": True, "yes": True, "1": True}
_SWITCH |= {"off": False, "false": False, "no": False, "0": False}


def read_options(seats: tuple[str, ...], given: Mapping[str, object]) -> Json:
    """Every rule option with its value, and those world options that were given."""
    options: Json = {
        "victory_share": None,
        "garrison_defends": False,
        "touch_and_go": False,
        "airbase_capacity": BY_NAME["airbase"].hold,
    }
    options |= {f"{kind}.{seat}": "none" for kind in ("production", "combat") for seat in seats}
    names = {fold_case(name): name for name in (*options, *WORLD_OPTIONS)}
    names |= {f"color.{fold_case(seat)}": f"color.{seat}" for seat in seats}
    for key, value in given.items():
        kind, dot, seat = fold_case(str(key)).partition(".")
        spelled = kind.replace("-", "_").replace("colour", "color") + dot + seat
        if spelled not in names:
            raise BadInput(
                "bad-option",
                f"There is no option {quote(key)}.{suggest(spelled, names.values())} "
                "`empire rules deluxe` lists them.",
            )
        options[names[spelled]] = _read_value(names[spelled], value)
    _choose_colors(seats, options)
    return options


def _read_value(name: str, value: object) -> object:
    text = fold_case(str(value))
    match name.partition(".")[0]:
        case "size":
            return "{}x{}".format(*read_size(text))
        case "wetness" | "roughness":
            return None if text in ("random", "none") else _number(name, text, 0, 100)
        case "victory_share":
            return None if text in ("off", "none") else _number(name, text.rstrip("%"), 1, 100)
        case "airbase_capacity":
            return _number(name, text, 1, 1000)
        case "production" | "combat":
            by_percent = {str(percent): word for word, percent in HANDICAPS.items()}
            return _choice(name, by_percent.get(text.rstrip("%"), text), HANDICAPS)
        case "color":
            return _choice(name, text, COLORS)
    if text not in _SWITCH:
        raise _wrong(name, text, "on or off")
    return _SWITCH[text]


def read_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9}) ?[x*\N{MULTIPLICATION SIGN}] ?(\d{1,9})", text)
    width, height = (int(match[1]), int(match[2])) if match else (0, 0)
    if not (MIN_SIZE <= width <= MAX_WIDTH and MIN_SIZE <= height <= MAX_HEIGHT):
        raise _wrong("size", text, f"WIDTHxHEIGHT from 20x20 to {MAX_WIDTH}x{MAX_HEIGHT}")
    return width, height


def _number(name: str, text: str, least: int, most: int) -> int:
    if not (re.fullmatch(r"\d{1,9}", text) and least <= int(text) <= most):
        raise _wrong(name, text, f"a whole number from {least} to {most}")
    return int(text)


def _choice(name: str, text: str, choices: Collection[str]) -> str:
    if text not in choices:
        raise _wrong(name, text, f"one of {', '.join(choices)}")
    return text


def _wrong(name: str, text: str, wanted: str) -> BadInput:
    return BadInput("bad-option", f"The option {name} cannot be {quote(text)}. Give {wanted}.")


def _choose_colors(seats: tuple[str, ...], options: Json) -> None:
    """A seat that is named for a colour gets it if it is free, and the rest take what is left."""
    free = [color for color in COLORS if color not in options.values()]
    chosen = [options[key] for seat in seats if (key := f"color.{seat}") in options]
    if len(set(chosen)) < len(chosen):
        raise BadInput("bad-option", "Two seats have the same color. Give each its own.")
    for seat in sorted(seats, key=lambda seat: fold_case(seat) not in free):
        if f"color.{seat}" not in options:
            color = fold_case(seat) if fold_case(seat) in free else free[0]
            options[f"color.{seat}"] = color
            free.remove(color)


def terms_of(seats: tuple[str, ...], options: Json) -> Terms:
    return Terms(
        seats,
        production=tuple(HANDICAPS[options[f"production.{seat}"]] for seat in seats),
        combat=tuple(HANDICAPS[options[f"combat.{seat}"]] for seat in seats),
        colors=tuple(options[f"color.{seat}"] for seat in seats),
        garrison_defends=options["garrison_defends"],
        touch_and_go=options["touch_and_go"],
        airbase_capacity=options["airbase_capacity"],
        victory_share=options["victory_share"] or 0,
    )
