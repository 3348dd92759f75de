"""Reading the options that `--set` gives, in the ways that games have in common."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping

from ..errors import BadInput
from ..ruleset import Json, Option, Player
from .text import find_name, fold_case, quote, suggest

COLORS = ("red", "blue", "yellow", "purple", "cyan", "orange", "green", "white")
COLOR_OPTION = Option("color.SEAT", "by name", f"One of {', '.join(COLORS)}", COLORS)


def parse_player(text: str) -> Player:
    name, _, kind = text.partition(":")
    return Player(unicodedata.normalize("NFC", name.strip()), fold_case(kind) or "human")


def named_options(
    rules: str, given: Mapping[str, object], known: Iterable[str]
) -> Iterator[tuple[str, str]]:
    """Each given option's proper name, and its value as folded text."""
    names = list(known)
    for key, value in given.items():
        yield option_name(rules, key, names), fold_case(str(value))


def option_name(rules: str, key: object, known: Collection[str]) -> str:
    kind, dot, seat = fold_case(str(key)).partition(".")
    spelled = kind.replace("-", "_").replace("colour", "color") + dot + seat
    name = find_name(spelled, known)
    if name is None:
        raise BadInput(
            "bad-option",
            f"There is no option {quote(key)}.{suggest(spelled, known)} "
            f"`empire rules {rules}` lists them.",
        )
    return name


def wrong_value(name: str, text: str, wanted: str) -> BadInput:
    return BadInput("bad-option", f"The option {name} cannot be {quote(text)}. Give {wanted}.")


def read_choice(name: str, text: str, choices: Collection[str]) -> str:
    if text not in choices:
        raise wrong_value(name, text, f"one of {', '.join(choices)}")
    return text


def read_size(text: str, least: tuple[int, int], most: tuple[int, int]) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9}) ?[x*\N{MULTIPLICATION SIGN}] ?(\d{1,9})", text)
    width, height = (int(match[1]), int(match[2])) if match else (0, 0)
    if not (least[0] <= width <= most[0] and least[1] <= height <= most[1]):
        raise wrong_value("size", text, "WIDTHxHEIGHT from {}x{} to {}x{}".format(*least, *most))
    return width, height


def choose_colors(seats: tuple[str, ...], options: Json) -> None:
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
