"""The words of an order, for games that are played on squares.

A reader raises ValueError with the end of a sentence, which `parse_order` completes.
"""

import re
from collections.abc import Callable, Collection, Sequence

from ..errors import MalformedOrder
from ..ruleset import Json, OrderForm, Step
from .text import fold_case, quote, suggest

SQUARE = re.compile(r"[(\[]? ?(-?\d{1,6}) ?, ?(-?\d{1,6}) ?[)\]]?")
UNIT = re.compile(r"([a-z])0*(\d{1,9})")

_COMPASS = {"north": "n", "east": "e", "south": "s", "west": "w"}


def parse_order(
    text: str, forms: Sequence[OrderForm], arguments: Callable[[OrderForm, list[str]], Json]
) -> Step:
    """Find the verb's form, and have the game read the words that follow it."""
    verb, *words = fold_case(text).split() or [""]
    by_verb = {form.verb: form for form in forms}
    form = by_verb.get(verb)
    if form is None:
        raise MalformedOrder(
            "bad-syntax",
            f"{quote(verb)} is not an order.{suggest(verb, by_verb)} "
            f"The orders are: {', '.join(by_verb)}.",
        )
    try:
        return Step(verb, arguments(form, words))
    except ValueError as problem:
        raise MalformedOrder(
            "bad-syntax",
            f"Cannot read {quote(text.strip())}: {problem}. Write `{verb} {form.arguments}".strip()
            + (f"`, such as `{verb} {form.example}`." if form.example else "`."),
        ) from None


def read_alone(reader: Callable[[str], str], word: str) -> str:
    """Read a word that is no part of an order, such as the unit of `legal`."""
    try:
        return reader(word)
    except ValueError as problem:
        raise MalformedOrder("bad-syntax", f"{problem}. Check it and try again.") from None


def read_unit(word: str) -> str:
    match = UNIT.fullmatch(fold_case(word))
    if match is None:
        raise ValueError(f"{quote(word)} is not a unit's id, which is a letter and a number")
    return f"{match[1].upper()}{int(match[2])}"


def read_direction(word: str, directions: Collection[str]) -> str:
    short = fold_case(word).strip(",")
    if short not in directions:
        short = re.sub("|".join(_COMPASS), lambda match: _COMPASS[match[0]], short.replace("-", ""))
    if short not in directions:
        raise ValueError(f"{quote(word)} is none of the directions {' '.join(directions)}")
    return short
