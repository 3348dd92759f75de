"""The text of each kind of news."""

from collections.abc import Sequence

from ..ruleset import Json

_SEASONS = {"S": "Spring", "F": "Autumn", "W": "Winter"}
_BUSINESS = {"M": "moves", "R": "retreats", "A": "adjustments"}


def tell_phase(phase: str) -> str:
    return f"{_SEASONS[phase[0]]} {int(phase[1:-1])} {_BUSINESS[phase[-1]]}"


def tell_result(result: Json) -> str:
    """An order, and what became of it unless it simply succeeded."""
    order = result["order"] + (" (no order)" if result.get("implied") else "")
    if result["result"] == "succeeded":
        return f"{order}, {result['reason']}" if result["reason"] else order
    joint = " " if result["reason"].startswith("by ") else ": "
    return f"{order}, {result['result']}{joint}{result['reason'].rstrip('.')}"


def tell_offer(among: Sequence[str]) -> str:
    """What a vote is for, given the powers that it names."""
    if not among:
        return "a draw"
    *others, last = (name.title() for name in among)
    return f"a draw among {', '.join(others)} and {last}" if others else f"the game to {last}"


def tell(report: Json) -> str:
    power = report.get("power", "").title()
    match report["kind"]:
        case "result":
            return f"{power}: {tell_result(report)}."
        case "captured":
            loser = f" from {report['loser'].title()}" if report["loser"] else ""
            return f"{power} takes {report['center']}{loser}."
        case "eliminated":
            return f"{power} is eliminated."
        case "resigned":
            return f"{power} resigns, and falls into civil disorder."
        case "draw":
            stand = f"offers {tell_offer(report.get('among', []))}"
            return f"{power} {stand if report['offer'] else 'withdraws its draw offer'}."
        case "voted":
            stand = tell_offer(report.get("among", [])) if report["offer"] else "no draw"
            return f"You offer {stand}. The others learn of it when the phase ends."
        case "resigning":
            return "You resign. The others learn of it when the phase ends."
        case "cancelled":
            return f"Cancelled {', '.join(report['orders'])}."
        case _:
            replaced = ", ".join(report["replaces"])
            return f"Ordered {report['order']}{f', in place of {replaced}' if replaced else ''}."
