"""The 1938 game's part in a review. Nothing is hidden, so a seat's guess is the truth."""

from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar

from ...analysis import Analyst, Appraisal, Critic, Rolls, tell_percentile
from ...facts import Capture, Fact, Fight
from ...ruleset import Json
from ..known import GROWTH_THROW
from ..known.viewpoint import Viewpoint
from ..rules import DrakeState
from .mistakes import SeatCritic
from .prospects import WORTH, Overview


class DrakeAnalyst(Analyst[DrakeState, Viewpoint]):
    models = Path(__file__).with_name("models.json")
    unit = "goods"
    subjects: ClassVar = {
        "squares": "occupied squares",
        "people": "population",
        "wheat": "wheat",
        "mines": "mines",
        "goods": "goods",
        "makings": "the makings of an army",
        "armies": "armies",
        "bombers": "bombers",
        "forts": "forts",
        "safety": "the safety of its capital",
        "alive": "time, with a rival petrified",
        "clock": "squares, with time running out",
    }
    routine = frozenset({"moved", "loaded", "unloaded", "unfed"})

    def __init__(self, seats: tuple[str, ...]) -> None:
        super().__init__(seats)
        self._overview = Overview()
        self._sevens = {seat: Rolls() for seat in seats}
        self._doubles = {seat: Rolls() for seat in seats}
        self._either = {seat: Rolls() for seat in seats}

    def appraise(self, state: DrakeState) -> Appraisal:
        return self._overview.appraise(state.position, state.turn)

    def guess(self, knowledge: Viewpoint, turn: int) -> Appraisal:
        return self._overview.appraise(knowledge.position, turn)

    def critic(self, knowledge: Viewpoint) -> Critic:
        return SeatCritic(knowledge.position, knowledge.side)

    def worth(self, fact: Fact) -> float:
        if isinstance(fact, Capture):
            return WORTH["capital"]
        return 0 if isinstance(fact, Fight) else WORTH[fact.type]

    def count_luck(self, facts: Iterable[Fact], reports: Iterable[Json]) -> None:
        for report in reports:
            if report["kind"] == "throw":
                seat, (one, other) = report["owner"], report["dice"]
                self._sevens[seat].add(1 / 6, one + other == GROWTH_THROW)
                self._doubles[seat].add(1 / 6, one == other)
                self._either[seat].add(1 / 3, one + other == GROWTH_THROW or one == other)

    def luck(self, seat: str) -> Json:
        sevens, doubles, either = self._sevens[seat], self._doubles[seat], self._either[seat]
        text = (
            f"Sevens {sevens.counted()['won']}, doubles {doubles.counted()['won']} "
            f"({len(either) / 6:.1f} each expected): "
            f"{tell_percentile(either.percentile())}."
        )
        return {
            "throws": len(either),
            **_summary(either),
            "sevens": _summary(sevens),
            "doubles": _summary(doubles),
            "text": text if either else "No throws.",
        }


def _summary(rolls: Rolls) -> Json:
    return rolls.counted() | {"percentile": rolls.percentile()}
