"""Diplomacy's part in a review. The position is public, and there is no luck."""

from pathlib import Path
from typing import ClassVar

from ...analysis import Analyst, Appraisal, Critic
from ...facts import Capture, Fact, Fight
from ..rules import DiplomacyState
from ..view import Seat
from .mistakes import SeatCritic
from .prospects import Overview


class DiplomacyAnalyst(Analyst[DiplomacyState, Seat]):
    models = Path(__file__).with_name("models.json")
    unit = "centres"
    subjects: ClassVar = {
        "centres": "supply centres",
        "occupied": "centres occupied",
        "units": "units",
        "homes": "home centres",
        "reach": "centres within its reach",
        "safety": "the safety of its centres",
        "clock": "centres, with time running out",
    }
    routine = frozenset({"ordered", "cancelled", "voted"})

    def __init__(self, seats: tuple[str, ...]) -> None:
        super().__init__(seats)
        self._overview = Overview()

    def appraise(self, state: DiplomacyState) -> Appraisal:
        return self.guess(Seat(state.powers[0], state.atlas, state.max_turns), state.turn)

    def guess(self, knowledge: Seat, turn: int) -> Appraisal:
        return self._overview.appraise(knowledge, turn)

    def critic(self, knowledge: Seat) -> Critic:
        return SeatCritic(knowledge.power)

    def worth(self, fact: Fact) -> float:
        """A capture only confirms an entry, which the appraisal has told of."""
        return 0 if isinstance(fact, Capture | Fight) else 0.5
