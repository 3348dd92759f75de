"""Lists and reports."""

from collections import Counter, defaultdict
from collections.abc import Container

from empire.deluxe.known import BY_NAME
from empire.deluxe.shapes import DeluxeStatus, Odds, Report
from empire.deluxe.view import CityEntry, DeluxeView, UnitEntry
from empire.shapes import NewsItem

from ..odds import stated_chance
from ..output import count, paint, table
from ..suggestions import pasteable
from ..viewport import label
from .bases import Bases

MAX_IDLE_SHOWN = 12

# Kinds of news that only confirm an order.
_ROUTINE = (
    "moved",
    "boarded",
    "landed",
    "loaded",
    "unloaded",
    "goto",
    "sentry",
    "skip",
    "building",
    "explore",
    "conquer",
    "due",
    "patrol",
    "escort",
    "home",
    "wait",
    "ferry",
    "rally",
    "delegate",
    "reclaim",
)
# Many of one kind are told in a single line.
_CROWD = 5
_OF_A_CROWD = {
    "moved": "move",
    "boarded": "go aboard",
    "landed": "land and refuel",
    "goto": "set off",
    "explore": "set off to explore",
    "conquer": "set off to conquer",
    "delayed": "have to wait",
    "patrol": "go on patrol",
    "home": "make for home",
    "sentry": "stand sentry",
    "skip": "stay put this turn",
    "delegate": "go to the computer",
    "reclaim": "are yours again",
    "woke": "are awake",
    "built": "are built",
    "building": "have new work",
    "rally": "have a new rally",
    "due": "should arrive",
}
# The same for the causes of waking that need no square.
_WAKING = {
    "conquered": "wake: they can reach no neutral city, and nothing to explore",
    "explored": "wake: they can reach nothing more to explore",
    "arrived": "have arrived",
    "blocked": "wake: their way is blocked",
}
# Kinds that say where a unit now is.
_STOPS = ("moved", "boarded", "landed", "halted", "woke")
_TALLIES = ("Building", "Units", "Lost", "Killed")


def draw_status(status: DeluxeStatus) -> list[str]:
    reports: dict[str, Report] = (
        status["reports"] if "reports" in status else {str(status["seat"]): status}
    )
    lines = []
    for seat, report in reports.items():
        cities = "out" if report["out"] else count(report["cities"], "city", "cities")
        summary = f"{seat}: {cities}, {report['explored']:.0%} of the world explored"
        tallies = report["production"], report["units"], report["losses"], report["kills"]
        rows = [(name, *(tally[name] for tally in tallies)) for name in BY_NAME]
        rows = [row for row in rows if any(row[1:])]
        if len(rows) > 1:
            rows.append(("total", *(sum(tally.values()) for tally in tallies)))
        lines += ["", paint(summary, bold=True), *table(("Piece", *_TALLIES), rows)]
    return lines[1:]


def idle_units(view: DeluxeView) -> list[UnitEntry]:
    idle = set(view["idle"])
    return [unit for unit in view["units"] if unit["id"] in idle]


def draw_units(view: DeluxeView) -> list[str]:
    cities = {label(city["at"]): city["name"] for city in view["cities"]}
    cargo = Counter((unit["owner"], unit["aboard"]) for unit in view["units"])
    idle, bases = set(view["idle"]), Bases(view)

    def row(unit: UnitEntry) -> tuple[object, ...]:
        return (
            None if view["seat"] else unit["owner"],
            unit["id"],
            unit["type"],
            label(unit["at"]),
            f"{unit['hits']}/{BY_NAME[unit['type']].hits}",
            unit["moves"],
            unit["fuel"],
            bases.note(unit),
            cargo[unit["owner"], unit["id"]] or None,
            unit["aboard"] or cities.get(label(unit["at"])),
            unit["standing"] or ("needs orders" if unit["id"] in idle else None),
        )

    headings = ("Owner", "Id", "Type", "At", "Hits", "Moves", "Fuel", "Base", "Cargo", "In")
    lines = table((*headings, "Orders"), map(row, view["units"])) or ["No units."]
    contacts = [
        (
            f"{contact['owner']} {contact['type']}",
            label(contact["at"]),
            f"{contact['hits']}/{BY_NAME[contact['type']].hits}",
            "now" if contact["visible"] else f"turn {contact['seen']}",
        )
        for contact in view["contacts"]
    ]
    return [*lines, "", *table(("Enemy", "At", "Hits", "Seen"), contacts)] if contacts else lines


def draw_cities(view: DeluxeView) -> list[str]:
    def row(city: CityEntry) -> tuple[object, ...]:
        return (
            city["name"],
            label(city["at"]),
            "port" if city["port"] else None,
            city["owner"] or "neutral",
            city["building"],
            city["turns_left"],
            _work(city),
            "delegate" if city["delegated"] else rally_of(city),
            None if city["efficiency"] in (None, 100) else f"{city['efficiency']}%",
            None if city["seen"] == view["turn"] else f"turn {city['seen']}",
        )

    cities = sorted(view["cities"], key=lambda city: (not city["building"], city["owner"] or ""))
    headings = ("City", "At", "Port", "Owner", "Building", "Turns left", "Work done", "Orders")
    return table((*headings, "Efficiency", "Last seen"), map(row, cities)) or ["No cities."]


def rally_of(city: CityEntry) -> str | None:
    rally = city["rally"]
    return f"rally {rally if isinstance(rally, str) else label(rally)}" if rally else None


def _work(city: CityEntry) -> str | None:
    """What a change of production would lose: the turns spent, and the shorter repeat time."""
    work, left = city["work"], city["turns_left"]
    if work is None or left is None:
        return None
    return f"{work} of {work + left}" + (" (repeat rate)" if city["repeat"] else "")


def draw_odds(odds: Odds) -> list[str]:
    target = f"the {odds['owner'] or 'neutral'} {odds['target']} at {label(odds['at'])}"
    lines = [f"{odds['unit']} beats {target} with {stated_chance(odds)}."]
    if not odds["exact"]:
        lines.append("That is if the city is empty: a garrison would fight first.")
    return lines


def draw_prompt(view: DeluxeView) -> list[str]:
    units, bases = {unit["id"]: unit for unit in view["units"]}, Bases(view)
    idle = [_idle(units[id], bases) for id in view["idle"][:MAX_IDLE_SHOWN]]
    if more := view["idle"][MAX_IDLE_SHOWN:]:
        idle.append(pasteable(f"and {len(more)} more (`empire units --idle`)"))
    if idle:
        return [f"Needs orders: {', '.join(idle)}."]
    advice = pasteable("Nothing needs orders: `empire end`.")
    if not units:
        city = min(view["cities"], key=lambda city: city["turns_left"] or 10**9)
        turns = count(city["turns_left"] or 0, "turn")
        advice += f" {city['name']} has {city['building']} ready in {turns}."
    return [advice]


def _idle(unit: UnitEntry, bases: Bases) -> str:
    fuel = "" if unit["fuel"] is None else f", fuel {unit['fuel']}"
    fuel += f", base {note}" if (note := bases.note(unit)) else ""
    moves = f", {unit['moves']} moves" if unit["moves"] > 1 else ""
    return f"{unit['id']} ({label(unit['at'])}{moves}{fuel})"


def draw_score(view: DeluxeView) -> str:
    cities = Counter(city["owner"] for city in view["cities"])
    counts = [f"{seat['name']} {cities[seat['name']]}" for seat in view["seats"]]
    return f"{'Known cities' if view['seat'] else 'Cities'}: {', '.join(counts)}"


def digest_news(news: list[NewsItem], routine: bool) -> list[NewsItem]:
    news = _last_delays(news)
    if not routine:
        return _gather([item for item in news if item["kind"] not in _ROUTINE], ["delayed"])
    # Of a unit's steps in a row, only where it ended up matters.
    kept: list[NewsItem] = []
    later: dict[str | None, NewsItem] = {}
    for item in reversed(news):
        following = later.get(item.get("unit"))
        later[item.get("unit")] = item
        superseded = following and following["turn"] == item["turn"] and following["kind"] in _STOPS
        if not (item["kind"] == "moved" and superseded):
            kept.append(item)
    return _gather(kept[::-1], _OF_A_CROWD)


def _last_delays(news: list[NewsItem]) -> list[NewsItem]:
    """A wait is told only while it lasts, and a ship's stands for its passengers'."""
    last = {item.get("unit"): item for item in news}

    def is_told(delay: NewsItem) -> bool:
        ship = last.get(delay["for"]) if delay["cause"] == "shore" else None
        return delay is last[delay["unit"]] and not (ship and ship["kind"] == "delayed")

    return [item for item in news if item["kind"] != "delayed" or is_told(item)]


def _gather(news: list[NewsItem], kinds: Container[str]) -> list[NewsItem]:
    crowds: dict[tuple[int, str | None], list[NewsItem]] = defaultdict(list)
    words = [_of_a_crowd(item, kinds) for item in news]
    for item, does in zip(news, words, strict=True):
        crowds[item["turn"], does].append(item)
    gathered = []
    for item, does in zip(news, words, strict=True):
        crowd = crowds[item["turn"], does]
        if does is None or len(crowd) < _CROWD:
            gathered.append(item)
        elif item is crowd[0]:
            names = list(dict.fromkeys(each.get("unit") or each["city"] for each in crowd))
            more = f" and {len(names) - MAX_IDLE_SHOWN} more" if names[MAX_IDLE_SHOWN:] else ""
            text = f"{', '.join(names[:MAX_IDLE_SHOWN])}{more} {does}{_arrivals(crowd)}."
            gathered.append(item | {"text": text})
    return gathered


def _of_a_crowd(item: NewsItem, kinds: Container[str]) -> str | None:
    """What many such items say together, or None if each deserves its own line."""
    if item.get("cause") and item["kind"] != "delayed":
        return _WAKING.get(item["cause"]) if item["kind"] == "woke" else None
    return _OF_A_CROWD[item["kind"]] if item["kind"] in kinds else None


def _arrivals(crowd: list[NewsItem]) -> str:
    turns = [item["arrives"] for item in crowd if item["kind"] == "due"]
    if not turns:
        return ""
    first, last = min(turns), max(turns)
    return f" on turn {first}" if first == last else f" on turns {first} to {last}"
