"""Deluxe's part in a review: what a position promises, how the dice fell, and what went amiss."""

from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar

from ...analysis import Analyst, Appraisal, Critic, Rolls, tell_percentile
from ...facts import Capture, Fact, Fight
from ...ruleset import Json
from ..known import Side
from ..rules import DeluxeState
from .mistakes import SeatCritic
from .prospects import Guesswork, Overview
from .worth import WORTH


class DeluxeAnalyst(Analyst[DeluxeState, Side]):
    models = Path(__file__).with_name("models.json")
    unit = "turns of production"
    subjects: ClassVar = {
        "cities": "cities",
        "sieges": "troops near cities to take",
        "reach": "neutral cities within its reach",
        "room": "room to expand",
        "overseas": "its claim on cities overseas",
        "dominion": "mastery of contested land",
        "mastery": "mastery of contested land",
        "troops": "troops",
        "infantry": "infantry",
        "raised": "infantry",
        "afloat": "troops at sea",
        "transports": "transports",
        "fighters": "fighters",
        "warships": "warships",
        "forces": "forces",
        "explored": "knowledge of the map",
        "targets": "cities found to take",
        "exchange": "the exchange of losses",
        "clock": "cities, with time running out",
    }
    routine = frozenset({"moved", "boarded", "landed", "loaded", "unloaded", "halted", "woke"})

    def __init__(self, seats: tuple[str, ...]) -> None:
        super().__init__(seats)
        self._overview: Overview | None = None
        self._guesswork = [Guesswork() for _ in seats]
        self._attacks = {seat: Rolls() for seat in seats}
        self._defences = {seat: Rolls() for seat in seats}

    def appraise(self, state: DeluxeState) -> Appraisal:
        self._overview = self._overview or Overview(state)
        return self._overview.appraise(state)

    def guess(self, knowledge: Side, turn: int) -> Appraisal:
        return self._guesswork[knowledge.seat].appraise(knowledge)

    def critic(self, knowledge: Side) -> Critic:
        return SeatCritic(knowledge)

    def worth(self, fact: Fact) -> float:
        if isinstance(fact, Capture):
            return WORTH["city"] * (2 if fact.loser else 1)
        if not isinstance(fact, Fight):
            return WORTH[fact.type]
        # No stake may depend on the result, so cargo, which shows only when lost, is left out.
        if fact.defender_type != "city":
            return WORTH[fact.attacker_type] + WORTH[fact.defender_type]
        if fact.attacker_type == "bomber":
            return WORTH["bomber"] + WORTH["infantry"]
        return WORTH["city"] * (2 if fact.defender else 1)  # the troops are spent either way

    def count_luck(self, facts: Iterable[Fact], reports: Iterable[Json]) -> None:
        for fight in facts:
            if isinstance(fight, Fight) and fight.chance is not None:
                stake = self.worth(fight)
                self._attacks[fight.attacker].add(fight.chance, fight.won, stake)
                if fight.defender is not None:
                    self._defences[fight.defender].add(1 - fight.chance, not fight.won, stake)

    def luck(self, seat: str) -> Json:
        attacks, defences = self._attacks[seat], self._defences[seat]
        both = _summary(attacks + defences)
        net = round(both["weighed"]["won"] - both["weighed"]["expected"])
        text = "No fights."
        if both["fights"]:
            counts = (
                f"{rolls.counted()['won']} of {len(rolls)} {noun}{'s' * (len(rolls) > 1)} "
                f"({rolls.counted()['expected']:.1f} expected)"
                for noun, rolls in (("attack", attacks), ("defence", defences))
                if rolls
            )
            text = (
                f"Won {' and '.join(counts)}. By stakes, {net:+}: "
                f"{tell_percentile(both['percentile'])}."
            )
        return _summary(attacks) | {"defences": _summary(defences), "overall": both, "text": text}


def _summary(rolls: Rolls) -> Json:
    return {
        "fights": len(rolls),
        **rolls.counted(),
        "weighed": rolls.weighed(),
        "percentile": rolls.percentile(),
    }
