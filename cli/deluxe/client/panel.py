"""Beside the map: the unit and the square in hand, the odds, and the news."""

from typing import cast

from rich.text import Text
from textual.widgets import OptionList

from empire import OrderRefused
from empire.deluxe.attention import GRAVE
from empire.deluxe.shapes import Odds
from empire.shapes import NewsItem

from ...client.chair import Chair
from ...client.text import WARNING, literal
from ...odds import supposed, tell_supposed
from ...viewport import Square, label
from ..reports import draw_odds
from .scene import STEPS, Scene, beside

MOST_NEWS = 60  # beside the map; the menu has it all

# The kinds of news that are told first, the gravest at the head.
_GRAVE = ("game-over", "message", "stranded", *GRAVE)


def gravest_first(news: list[NewsItem]) -> list[NewsItem]:
    def rank(item: NewsItem) -> int:
        if item.get("cause") == "alarm":  # it says why the turn has not ended
            return -1
        return _GRAVE.index(item["kind"]) if item["kind"] in _GRAVE else len(_GRAVE)

    return sorted(news, key=rank)


def fights(chair: Chair, scene: Scene, unit: str) -> dict[str, Odds]:
    """The odds of each attack that a unit can make, by direction."""
    found = {}
    for direction in STEPS:
        if scene.is_foreign(beside(scene.units[unit]["at"], direction)):
            try:
                found[direction] = cast(Odds, chair.odds(unit, direction))
            except OrderRefused:
                continue
    return found


def typed_odds(chair: Chair, attacker: str, target: list[str]) -> str:
    if odds := supposed(attacker, target):
        return tell_supposed(odds)
    return " ".join(draw_odds(cast(Odds, chair.odds(attacker, " ".join(target)))))


def odds_at(chair: Chair, unit: str, at: Square) -> str:
    """A sentence to follow another, if the unit has a target there."""
    try:
        return f" {typed_odds(chair, unit, [label(at)])}"
    except OrderRefused:
        return ""


def details(scene: Scene, cursor: Square, unit: str | None, odds: dict[str, Odds]) -> Text:
    stack = scene.stack(cursor)
    shown = scene.units[unit] if unit else stack[0] if stack else None
    lines = []
    if shown:
        lines.append(literal(f"{shown['id']} {shown['type']}", "bold"))
        lines += map(literal, scene.unit_facts(shown))
    for direction, fight in odds.items():
        chance = min(max(round(100 * fight["chance"]), 1), 99)
        target = f"{fight['owner'] or 'neutral'} {fight['target']}"
        lines.append(literal(f"{direction:2} {chance}% {target}", WARNING))
    lines += map(literal, scene.square_facts(cursor))
    if others := [each["id"] for each in stack if each is not shown and not each["aboard"]]:
        lines.append(literal(f"here: {' '.join(others)}"))
    return Text("\n").join(lines)


class NewsList(OptionList, can_focus=False):
    """The latest first."""

    def __init__(self) -> None:
        super().__init__(id="news")
        self.items: list[NewsItem] = []

    def show(self, news: list[NewsItem]) -> None:
        items = news[: -MOST_NEWS - 1 : -1]
        if items != self.items:
            self.items = items
            self.set_options(literal(f"· {item['text']}", "color(250)") for item in items)
