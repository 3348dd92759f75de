"""The headings of orders: whose they are, and which phase they are for."""

import re
from typing import NamedTuple

from ...errors import OrderRefused
from ...reading.text import quote
from .gazetteer import Gazetteer, plain_text
from .spelling import MAX_ORDER, split_heading

# The phases that each season may mean. Magazines call the retreats after spring "summer".
_SEASONS = {
    "spring": ("SM", "SR"),
    "summer": ("SR",),
    "autumn": ("FM", "FR"),
    "fall": ("FM", "FR"),
    "winter": ("FR", "WA"),
}
_INITIALS = {"s": "spring", "f": "fall", "a": "autumn", "w": "winter"}
_BUSINESS = {
    "M": re.compile(r"\bmove(ment)?s?\b"),
    "R": re.compile(r"\bretreats?\b"),
    "A": re.compile(r"\b(builds?|adjustments?|disbands|removals)\b"),
}
_SEASON = "|".join(_SEASONS)
_DATE = re.compile(
    rf"\b(?:(?P<early>[0-9]{{4}})\W+)?(?P<season>{_SEASON})"
    r"(?:\W*(?:of )?(?P<year>[0-9]{1,4}))?(?![a-z0-9])"
    r"|\b(?P<initial>[sfwa])['\u2019 ]?(?P<short>[0-9]{4}|[0-9]{2})(?P<business>[mra])?\b"
)
_PADDING = re.compile(
    r"\b(orders?|phase|turn|season|diplomacy|subject|for|from|of|my|our|the|here|are|is|and|s)\b"
)


class Date(NamedTuple):
    text: str
    year: str  # as it was written, if it was
    phases: frozenset[str]  # such as SM

    def fits(self, phase: str) -> bool:
        year = int(phase[1:-1])
        meant = (year, year % 100) if len(self.year) == 2 else (year,)
        return phase[0] + phase[-1] in self.phases and int(self.year or year) in meant


class Headed(NamedTuple):
    power: str | None
    dates: list[Date]
    rest: str


def split_headings(gazetteer: Gazetteer, text: str) -> Headed | None:
    """A line such as `France, Spring 1901: A PAR H` in its parts, or None if it has no heading."""
    found: Headed | None = None
    for _ in range(3):  # as in Subject: France: Spring 1901
        part = _split_one(gazetteer, text)
        if part is None or (found and found.power and part.power):
            break
        power, dates = (found.power, found.dates) if found else (None, [])
        found = Headed(power or part.power, dates + part.dates, text := part.rest)
    return found


def _split_one(gazetteer: Gazetteer, text: str) -> Headed | None:
    head, colon, rest = text.partition(":")
    words = plain_text(head[:MAX_ORDER])
    dates = [] if gazetteer.exactly(words) else find_dates(words)
    if power := split_heading(gazetteer, text)[0]:
        return Headed(power, dates, rest.strip())
    left, padding = _PADDING.subn(" ", _DATE.sub(" ", words))
    # Before an order, as in `Build: A Paris`, such a word is its verb.
    if dates or padding or not rest.strip():
        for business in _BUSINESS.values():
            left = business.sub(" ", left)
    left = re.sub(r"\(.*\)", "", left) if dates else left
    power = gazetteer.power(left)
    if len(head) > MAX_ORDER or (re.search(r"\w", left) and not power):
        return None
    is_heading = dates or (colon and re.search(r"\w", words)) or (power and "order" in words)
    return Headed(power, dates, rest.strip()) if is_heading else None


def find_dates(words: str) -> list[Date]:
    """In plain text."""
    named = {letter for letter, business in _BUSINESS.items() if business.search(words)}
    dates = []
    for match in _DATE.finditer(words):
        phases = _SEASONS[match["season"] or _INITIALS[match["initial"]]]
        if business := {match["business"].upper()} if match["business"] else named:
            also = ("WA",) if "FM" in phases else ()  # webDiplomacy builds in autumn
            phases = tuple(each for each in phases + also if each[1] in business) or phases
        year = match["year"] or match["early"] or match["short"] or ""
        dates.append(Date(match[0], year, frozenset(phases)))
    return dates


def require_date(dates: list[Date], phase: str) -> None:
    if dates and not any(date.fits(phase) for date in dates):
        raise OrderRefused(
            "wrong-phase",
            f"These orders are headed {quote(dates[0].text.title())}, but the game is at {phase}. "
            "Give orders for this phase, or mend the heading.",
        )
