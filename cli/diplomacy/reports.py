"""Lists and reports."""

from empire.diplomacy.news import tell_phase
from empire.diplomacy.shapes import ByPower, DiplomacyStatus, DiplomacyView, Standing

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
            "offers a draw": entry["offers_draw"],
        }
        noted = ", ".join(note for note, holds in notes.items() if holds)
        return entry["power"].title(), kinds[seat], entry["centers"], entry["units"], noted

    [(measure, needed)] = report["victory"].items()
    goal = f"{needed} {'units' if measure == 'units' else 'centres'} win."
    return [
        paint(f"{tell_phase(report['phase'])}. {goal}", bold=True),
        *table(("Power", "Player", "Centres", "Units", ""), map(row, report["standings"])),
    ]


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
    if view["draw_offers"] and not view["offers_draw"]:
        offers = ", ".join(name.title() for name in view["draw_offers"])
        lines.append(pasteable(f"A draw is offered by {offers}: `empire draw` agrees."))
    return lines


def draw_score(view: DiplomacyView) -> str:
    powers = view["board"]["powers"]
    names = cut_short(powers, 3) or {power: power.title() for power in powers}
    return ", ".join(f"{names[power]} {len(codes)}" for power, codes in view["centers"].items())
