"""What became of the orders: as news, and as a judge's verdict."""

from itertools import groupby

from empire.diplomacy.news import tell_phase, tell_result
from empire.ruleset import Json
from empire.shapes import NewsItem

from ..output import paint, plain, wrap

# Kinds of news that only confirm an order.
_ROUTINE = ("ordered", "cancelled", "voted", "resigning")


def digest_news(news: list[NewsItem], routine: bool) -> list[NewsItem]:
    """Each phase gets a title; each power, one item for what went as ordered."""
    kept: list[NewsItem] = []
    for (kind, phase), group in groupby(news, key=lambda item: (item["kind"], item.get("phase"))):
        items = list(group)
        if phase or kind == "captured":
            texts = [f"{tell_phase(phase)}:", *_by_power(items)] if phase else _captures(items)
            kept += [{"turn": items[0]["turn"], "kind": kind, "text": text} for text in texts]
        elif routine or kind not in _ROUTINE:
            kept += items
    return kept


def _captures(items: list[NewsItem]) -> list[str]:
    gains: dict[str, list[str]] = {}
    for item in items:
        loser = f" from {item['loser'].title()}" if item["loser"] else ""
        gains.setdefault(item["power"], []).append(item["center"] + loser)
    return [f"{power.title()} takes {', '.join(gains[power])}." for power in sorted(gains)]


def _by_power(results: list[Json]) -> list[str]:
    lines = []
    for power, group in groupby(results, key=lambda result: result["power"]):
        own = list(group)
        done = "; ".join(tell_result(each) for each in own if each["result"] == "succeeded")
        lines.append(f"  {power.title()}: {done}".rstrip())
        lines += [f"    {tell_result(each)}" for each in own if each["result"] != "succeeded"]
    return lines


def draw_verdict(verdict: Json) -> list[str]:
    lines = []
    for step in verdict["steps"]:
        lines.append(paint(plain(f"{verdict['id']}: {tell_phase(step['phase'])}"), bold=True))
        units = (f"{power.title()} {', '.join(each)}" for power, each in step["units"].items())
        texts = [
            *_by_power(step["results"]),
            f"  Now: {'; '.join(units) or 'no units'}",
            *(f"  {unit} may retreat to {', '.join(to)}" for unit, to in step["retreats"].items()),
            *(f"  UNEXPECTED {difference}" for difference in step.get("differences", ())),
        ]
        lines += [line for text in texts for line in wrap(plain(text), " " * 6)]
    return [*lines, ""]
