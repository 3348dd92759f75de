"""One power's mistakes. To trust another power, or to guess its orders wrongly, is not one."""

from typing import NamedTuple

from ...analysis import Critic, Mistake
from ...ruleset import Json
from ..known import Power, phase_name
from ..world.atlas import province_of

WASTED_ORDER = 0.5  # centres: a unit's year is worth one, and has two moves


class Winter(NamedTuple):
    turn: int
    phase: int
    builds: int  # that the power could make
    homes: list[str]  # where it could


class SeatCritic(Critic):
    def __init__(self, power: Power) -> None:
        self._power, self._name = power, power.position.board.powers[power.number]
        self._found: list[Mistake] = []
        self._winters: list[Winter] = []
        self._built: dict[int, list[str]] = {}  # by turn

    def begin(self, turn: int) -> None:
        power, position = self._power, self._power.position
        due = position.center_count(power.number) - position.unit_count(power.number)
        if due > 0 and phase_name(position.phase).endswith("A"):
            steps = (order.step() for order in power.choices())
            homes = sorted({province_of(data["at"]) for verb, data in steps if verb == "build"})
            self._winters.append(Winter(turn, position.phase, min(due, len(homes)), homes))

    def end(self) -> None:
        """Orders may change after `end`, so they are judged by their results."""

    def hear(self, reports: list[Json]) -> None:
        own = [r for r in reports if r["kind"] == "result" and r["power"] == self._name]
        for result in own:
            if not result["unit"]:
                continue
            turn, at, phase = result["turn"], _place(result["unit"]), result["phase"]
            is_done = result["result"] == "succeeded"
            if result["result"] == "void" and result["helps"]:
                units = {_place(r["unit"]) for r in own if r["unit"] and r["phase"] == phase}
                if _place(result["helps"]) in units:
                    kind = "void-convoy" if " C " in result["order"] else "void-support"
                    text = f"{result['order']} was void in {phase}: {result['reason']}."
                    self._found.append(Mistake(turn, kind, WASTED_ORDER, at, text))
            elif phase.endswith("R") and result["implied"]:
                text = f"{result['unit']} could have retreated in {phase}, but had no order."
                self._found.append(Mistake(turn, "missed-retreat", 1, at, text))
            elif phase.endswith("A") and result["order"].endswith(" B") and is_done:
                self._built.setdefault(turn, []).append(at)

    def mistakes(self) -> list[Mistake]:
        missed = []
        for turn, phase, builds, homes in self._winters:
            built = self._built.get(turn, [])
            if phase < self._power.position.phase and (count := builds - len(built)) > 0:
                free = [home for home in homes if home not in built]
                text = (
                    f"{count} build{'s' * (count != 1)} went unused in {phase_name(phase)}, with "
                    f"{' and '.join(free)} free."
                )
                missed.append(Mistake(turn, "missed-build", count, free[0], text))
        return self._found + missed


def _place(unit: str) -> str:
    return province_of(unit.split()[-1])
