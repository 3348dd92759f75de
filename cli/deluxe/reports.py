"""Lists and reports."""

from collections import Counter

from empire.deluxe.known import BY_NAME
from empire.deluxe.shapes import DeluxeStatus, Odds, Report
from empire.deluxe.view import CityEntry, DeluxeView, UnitEntry

from ..odds import stated_chance
from ..output import count, paint, table
from ..suggestions import pasteable
from ..viewport import label
from .bases import Bases

MAX_IDLE_SHOWN = 12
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
