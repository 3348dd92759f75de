"""The text of each kind of news."""

from ..ruleset import Json

_SEASONS = {"S": "Spring", "F": "Autumn", "W": "Winter"}
_BUSINESS = {"M": "moves", "R": "retreats", "A": "adjustments"}


def tell_phase(phase: str) -> str:
    return f"{_SEASONS[phase[0]]} {phase[1:-1]} {_BUSINESS[phase[-1]]}"


def tell_result(result: Json) -> str:
    """An order, and what became of it unless it simply succeeded."""
    order = result["order"] + (" (no order)" if result.get("implied") else "")
    if result["result"] == "succeeded":
        return f"{order}, {result['reason']}" if result["reason"] else order
    joint = " " if result["reason"].startswith("by ") else ": "
    return f"{order}, {result['result']}{joint}{result['reason'].rstrip('.')}"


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
            return f"{power} {'offers a draw' if report['offer'] else 'withdraws its draw offer'}."
        case "voted":
            stand = "offer a draw" if report["offer"] else "offer no draw"
            return f"You {stand}. The others learn of it when the phase ends."
        case "resigning":
            return "You resign. The others learn of it when the phase ends."
        case "cancelled":
            return f"Cancelled {', '.join(report['orders'])}."
        case _:
            replaced = ", ".join(report["replaces"])
            return f"Ordered {report['order']}{f', in place of {replaced}' if replaced else ''}."
