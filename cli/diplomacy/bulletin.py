"""The report that a game master posts. It needs no fixed font, and fits a quoted e-mail."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from empire.diplomacy.news import tell_phase, tell_result
from empire.diplomacy.shapes import DiplomacyView
from empire.shapes import NewsItem

from ..output import count, paint, plain

WIDTH = 72


def draw_bulletin(view: DiplomacyView, news: list[NewsItem]) -> list[str]:
    results = [item for item in news if item["kind"] == "result"]
    captures = [item for item in news if item["kind"] == "captured"]
    press = [item for item in news if item["kind"] == "message"]
    # Whatever else went to every seat, so that a new kind of news needs nothing here.
    notices = [item for item in news if item["kind"] not in ("result", "captured", "message")]
    sections = {
        f"Results of {tell_phase(phase)} ({phase})": _orders(group)
        for phase, group in groupby(results, key=itemgetter("phase"))
    }
    sections |= {
        "Dislodged": _indented(_dislodged(view, results)),
        "Supply centres": _indented(_centres(view, captures)),
        "Adjustments due": [] if view["outcome"] else _indented(_adjustments(view)),
        "Units": _indented(_units(view)),
        "Press": [
            line for item in press for line in _letter(item["from"].title(), item["message"])
        ],
        "Notices": [line for item in notices for line in _notice(item)],
        "Scores": _indented(_scores(view)),
    }
    lines = []
    for title, body in sections.items():
        lines += [paint(title, bold=True), *body, ""] if body else []
    if view["outcome"]:
        return lines[:-1]
    return [*lines, paint(f"Next: {tell_phase(view['phase'])} ({view['phase']}).", bold=True)]


def _indented(texts: Iterable[str], first: str = "  ", later: str = "      ") -> list[str]:
    wrapper = textwrap.TextWrapper(WIDTH, first, later, break_on_hyphens=False)
    # A unit's letter stays with its place.
    glued = (plain(text).replace(", A ", ", A\0").replace(", F ", ", F\0") for text in texts)
    return [line.replace("\0", " ") for text in glued for line in wrapper.wrap(text)]


def _orders(results: Iterable[NewsItem]) -> list[str]:
    lines = []
    for power, own in groupby(results, key=itemgetter("power")):
        lines += ["", *_indented([f"{power.title()}:"], "")]
        lines += _indented(map(tell_result, own))
    return lines


def _dislodged(view: DiplomacyView, results: list[NewsItem]) -> Iterator[str]:
    for power, units in view["dislodged"].items():
        for unit in units:
            places = ", ".join(view["retreats"][unit])
            yield f"{power.title()}: {unit} may retreat to {places}, or disband."
    for result in results:
        if result["result"] == "dislodged" and result["destroyed"]:
            yield f"{result['power'].title()}: {result['unit']} has no retreat, and is destroyed."


def _centres(view: DiplomacyView, captures: list[NewsItem]) -> Iterator[str]:
    for power in view["board"]["powers"]:
        owned = view["centers"].get(power, [])
        parts = {
            f"{power.title()} ({len(owned)}):": " ".join(owned) or "none",
            "Gains": " ".join(each["center"] for each in captures if each["power"] == power),
            "Loses": " ".join(each["center"] for each in captures if each["loser"] == power),
            "Capital": view.get("capitals", {}).get(power) if owned else None,
        }
        if owned or parts["Loses"]:
            yield " ".join(f"{label} {words}." for label, words in parts.items() if words)
    taken = {code for codes in view["centers"].values() for code in codes}
    provinces = view["board"]["provinces"]
    if free := [code for code in provinces if provinces[code].get("center") and code not in taken]:
        yield f"Neutral ({len(free)}): {' '.join(free)}."


def _adjustments(view: DiplomacyView) -> Iterator[str]:
    for power, due in view.get("adjustments", {}).items():
        if due["disbands"]:
            yield f"{power.title()} disbands {count(due['disbands'], 'unit')}."
            continue
        short = f", and has no room for {due['no_room']} more" if due["no_room"] else ""
        yield f"{power.title()} builds {count(due['builds'], 'unit')}{short}."


def _units(view: DiplomacyView) -> Iterator[str]:
    return (f"{power.title()}: {', '.join(units)}." for power, units in view["units"].items())


def _scores(view: DiplomacyView) -> Iterator[str]:
    for power, score in view.get("scores", {}).items():
        if score["draw_size"]:
            yield (
                f"{power.title()}: {score['draw_size']:.2f} by draw size, "
                f"{score['sum_of_squares']:.2f} by sum of squares."
            )


def _notice(item: NewsItem) -> list[str]:
    if item["kind"] == "host" and item["act"] == "say":
        return _letter("the host", item["message"])
    return _indented([item["text"]])


def _letter(sender: str, message: str) -> list[str]:
    """Every line is marked, so that none can pass for a line of the report."""
    lines = _indented([f"From {sender}:"])
    for paragraph in message.expandtabs().splitlines():
        lines += _indented([paragraph], "  | ", "  | ") or ["  |"]
    return lines
