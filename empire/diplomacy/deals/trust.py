"""Whose word a computer trusts. The ledger reaches back only so far, so its memo keeps the rest."""

from ...ruleset import Json
from .ledger import Ledger

YEARS_TO_FORGIVE = 3  # one breach. Two are never forgiven
MOST_REMEMBERED = 3  # deals of each power, kept and broken alike


class Trust:
    def __init__(self, ledger: Ledger, memo: Json | None) -> None:
        self._year = ledger.year
        self._broken = _recall(memo, "broken")  # years
        self._kept = _recall(memo, "kept")  # the turns in which they were agreed
        self.primed = ledger.primed - {ledger.name} | _recall(memo, "primed").keys()
        for breach in ledger.breaches:
            if breach.culprit != ledger.name:
                self._broken.setdefault(breach.culprit, set()).add(breach.year)
        for deal in ledger.kept:
            self._kept.setdefault(deal.partner, set()).add(deal.turn)

    def grudge(self, power: str) -> str:
        """Why it makes no deal with a power, or nothing."""
        years = sorted(self._broken.get(power, ()))
        if len(years) > 1:
            return f"You broke your word in {years[-2]}, and again in {years[-1]}."
        is_fresh = years and self._year <= years[0] + YEARS_TO_FORGIVE
        return f"You broke your word in {years[0]}." if is_fresh else ""

    def standing(self, power: str) -> int:
        """The deals that a power has kept, less two for one that it broke."""
        kept = min(len(self._kept.get(power, ())), MOST_REMEMBERED)
        return kept - 2 * len(self._broken.get(power, ()))

    def memo(self) -> Json:
        primed: dict[str, set[int]] = {power: set() for power in self.primed}
        parts = {"broken": self._broken, "kept": self._kept, "primed": primed}
        trust = {
            part: {power: sorted(each)[-MOST_REMEMBERED:] for power, each in table.items()}
            for part, table in parts.items()
            if table
        }
        return {"trust": trust} if trust else {}


def _recall(memo: Json | None, part: str) -> dict[str, set[int]]:
    """A memo comes from a file, so whatever makes no sense is forgotten."""
    trust = (memo or {}).get("trust")
    table = trust.get(part) if isinstance(trust, dict) else None
    return {
        power: {number for number in numbers if type(number) is int}
        for power, numbers in (table.items() if isinstance(table, dict) else ())
        if isinstance(numbers, list)
    }
