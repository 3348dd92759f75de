"""Lists and reports."""

from collections.abc import Iterator

from empire.diplomacy.news import tell_offer, tell_phase
from empire.diplomacy.shapes import ByPower, DiplomacyStatus, DiplomacyView, Report, Standing

from ..output import count, paint, table, wrap
from ..suggestions import pasteable
from .signs import cut_short


def draw_status(status: DiplomacyStatus) -> list[str]:
    report = next(iter(status["reports"].values())) if "reports" in status else status
    kinds = {player["name"]: player["kind"] for player in status["players"]}

    def row(entry: Standing) -> tuple[object, ...]:
        seat = entry["power"].lower()
        notes = {
            "eliminated": not (entry["centers"] or entry["units"]),
            "resigned": entry["resigned"],
            "awaited": seat in status["awaiting"],
            f"offers {tell_offer(entry.get('proposes', []))}": entry["offers_draw"],
        }
        noted = ", ".join(note for note, holds in notes.items() if holds)
        return entry["power"].title(), kinds[seat], entry["centers"], entry["units"], noted

    [(measure, needed)] = report["victory"].items()
    goal = f"{needed} {'units' if measure == 'units' else 'centres'} win."
    goal += f" The last year is {report['last_year']}." if "last_year" in report else ""
    lines = [
        paint(f"{tell_phase(report['phase'])}. {goal}", bold=True),
        *table(("Power", "Player", "Centres", "Units", ""), map(row, report["standings"])),
    ]
    for name, own in status["reports"].items() if "reports" in status else [("", status)]:
        lines += _deal_lines(name.title(), own)
    rows = [
        (power.title(), f"{score['draw_size']:.2f}", f"{score['sum_of_squares']:.2f}")
        for power, score in report.get("scores", {}).items()
        if score["draw_size"]
    ]
    return lines + (["", *table(("Score", "Draw size", "Sum of squares"), rows)] if rows else [])


def _deal_lines(whose: str, report: Report) -> list[str]:
    """The referee is told `whose` they are."""
    lines = []
    for heading, entries in (
        ("Deal with", report.get("deals")),
        ("Offer from", report.get("offers")),
    ):
        rows = [
            (
                each["with"].title(),
                each["terms"],
                f"the end of {year}" if year else "the phase ends",
            )
            for each in entries or ()
            for year in [each["last_year"]]
        ]
        title = f"{whose}'s {heading.lower()}" if whose else heading
        lines += ["", *table((title, "Terms", "Until"), rows)] if rows else []
    for each in () if whose else report.get("offers", [])[:1]:
        lines.append(pasteable(f"`empire say --to {each['with'].lower()} yes` accepts."))
    return lines


def idle_units(view: DiplomacyView) -> dict[str, list[str]]:
    forces = view["dislodged"] or view["units"]
    idle = {
        power: [unit for unit in dict.fromkeys(units) for _ in range(view["idle"].count(unit))]
        for power, units in forces.items()
    }
    return {power: units for power, units in idle.items() if units}


def sealed_orders(view: DiplomacyView) -> ByPower:
    """Those that the viewer may see: a seat its own, and the referee all."""
    orders = view["orders"]
    return {_own_power(view): orders} if isinstance(orders, list) else orders


def _own_power(view: DiplomacyView) -> str:
    return str(view["seat"]).upper()


def draw_units(view: DiplomacyView) -> list[str]:
    orders = sealed_orders(view)
    lines = []
    for power in view["board"]["powers"]:
        parts = {
            power.title(): view["units"].get(power),
            "  dislodged": [
                f"{unit} (to {' or '.join(view['retreats'][unit])})"
                for unit in view["dislodged"].get(power, ())
            ],
            "  orders": orders.get(power),
        }
        if any(parts.values()) and not parts[power.title()]:
            lines.append(f"{power.title()}:")
        for label, items in parts.items():
            lines += wrap(f"{label}: {', '.join(items)}", "    ") if items else []
    return lines or ["No units."]


def draw_cities(view: DiplomacyView) -> list[str]:
    owned = {code for codes in view["centers"].values() for code in codes}
    centers = [code for code, entry in view["board"]["provinces"].items() if entry.get("center")]
    holdings = view["centers"] | {"neutral": [code for code in centers if code not in owned]}
    lines = []
    for power, codes in holdings.items():
        capital = view.get("capitals", {}).get(power)
        listed = " ".join(codes) + (f"; capital {capital}" if capital else "")
        lines += wrap(f"{power.title()} ({len(codes)}): {listed}") if codes else []
    return lines


def draw_prompt(view: DiplomacyView) -> list[str]:
    phase, idle = tell_phase(view["phase"]), view["idle"]
    if view["phase"].endswith("R") and idle:
        options = [f"{unit} (to {' or '.join(view['retreats'][unit])})" for unit in idle]
        task = f"Retreat or disband {', '.join(options)}."
    elif "build" in idle:
        task = pasteable(f"You may build {count(len(idle), 'unit')}: `empire legal` says where.")
    elif "disband" in idle:
        task = f"You must disband {count(len(idle), 'unit')}."
    elif idle:
        task = f"Needs orders: {', '.join(idle)}."
    else:
        task = pasteable("Nothing needs orders: `empire end`.")
    lines = [f"{phase}. {task}"]
    power = _own_power(view)
    if view["phase"].endswith("A") and power not in view.get("capitals", [power]):
        lines.append(
            pasteable("Your capital is lost: `empire capital PLACE` names another home centre.")
        )
    return lines + list(_open_offers(view))


def _open_offers(view: DiplomacyView) -> Iterator[str]:
    """Each result that others have voted for, and the seat has not."""
    backers: dict[tuple[str, ...], list[str]] = {}
    for power in view["draw_offers"]:
        among = tuple(view.get("proposals", {}).get(power, ()))
        is_agreed = view["offers_draw"] and among == tuple(view.get("proposes", ()))
        if not is_agreed and among != (_own_power(view),):
            backers.setdefault(among, []).append(power.title())
    for among, powers in backers.items():
        names, offered = ", ".join(powers), tell_offer(among)
        words = " ".join(map(str.lower, among))
        if len(among) == 1:
            yield pasteable(f"{names} would give {offered}: `empire concede {words}` agrees.")
        else:
            order = f"draw {words}".strip()
            yield pasteable(f"A{offered[1:]} is offered by {names}: `empire {order}` agrees.")


def draw_score(view: DiplomacyView) -> str:
    powers = view["board"]["powers"]
    names = cut_short(powers, 3) or {power: power.title() for power in powers}
    return ", ".join(f"{names[power]} {len(codes)}" for power, codes in view["centers"].items())
