"""Whether a deal was kept, as the public results of one phase show."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from ...ruleset import Json
from ..world.atlas import province_of
from .wording import ALLY, KEEP_OUT, Terms


@lru_cache(maxsize=1024)
def _province(label: str | None) -> str:
    """Of a site or a unit."""
    return province_of(label.split()[-1]) if label else ""


class _Deed(NamedTuple):
    post: str
    goal: str  # of its move, or of the one that it helps
    helps: str
    result: Json

    @property
    def destination(self) -> str:
        return "" if self.helps else self.goal


class Conduct:
    """Each method gives what a power did wrong, as it follows "you", or else nothing."""

    def __init__(self, results: list[Json], owners: Mapping[str, str | None]) -> None:
        self._results, self._owners = results, owners
        self._deeds: dict[str, list[_Deed]] = {}

    def _of(self, power: str) -> list[_Deed]:
        if power not in self._deeds:
            self._deeds[power] = [
                _Deed(
                    _province(each["from"]), _province(each["to"]), _province(each["helps"]), each
                )
                for each in self._results
                if each["power"] == power
            ]
        return self._deeds[power]

    def _posts(self, power: str) -> set[str]:
        return {deed.post for deed in self._of(power)}

    def trespass(self, terms: Terms, power: str, victim: str, invited: Collection[str]) -> str:
        """A power may always enter a centre of its own, or follow a unit that has left."""
        stayed = {
            deed.post
            for deed in self._of(victim)
            if not (deed.destination and deed.result["result"] == "succeeded")
        }
        for _, goal, helps, result in self._of(power):
            owner = self._owners.get(goal)
            is_closed = goal in terms.names if terms.kind == KEEP_OUT else goal in stayed
            is_closed |= terms.is_truce and owner == victim
            if is_closed and owner != power and goal not in invited:
                is_wrong = helps not in self._posts(victim)
            else:
                is_wrong = bool(helps) and terms.kind == ALLY and helps in self._posts(*terms.names)
            if is_wrong:
                return f"ordered {result['order']}"
        return ""

    def failure(self, terms: Terms, power: str, partner: str) -> str:
        """The unit's owner has promised the move, and the other power the support."""
        post, goal = province_of(terms.names[0]), _province("".join(terms.names[1:]))
        there = [deed for deed in self._of(power) if deed.post == post]
        if there and all(deed.destination != goal for deed in there):
            return f"ordered {there[0].result['order']}"
        is_given = any((deed.helps, deed.goal) == (post, goal) for deed in self._of(power))
        return "gave no support" if post in self._posts(partner) and not is_given else ""
