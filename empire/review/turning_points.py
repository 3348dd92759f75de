"""The turns in which the chances swung most, and what happened in them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..analysis import Analyst, Appraisal, Incident
from ..facts import Build, Capture, Fact, Fight, Loss, Place
from ..play.views import tell_outcome
from ..shapes import Outcome, TurningPoint
from . import model

MOST = 5
LEAST_SWING = 0.03
APART = 3  # turns; nearer swings toward one seat are one story, told by the largest
CANDIDATES = MOST * (2 * APART - 1)  # enough that those passed over leave MOST
CLAUSES = 3


class Moment(NamedTuple):
    turn: int
    chances: list[float]
    appraisal: Appraisal
    outcome: Outcome | None


class Swing(NamedTuple):
    size: float
    seat: int  # that gained most
    before: Moment
    after: Moment
    facts: list[Fact]


class TurningPoints:
    def __init__(self, analyst: Analyst[Any, Any]) -> None:
        self._analyst, self._seats = analyst, analyst.seats
        self._last: Moment | None = None
        self._swings: list[Swing] = []  # the largest, largest first

    def add(self, moment: Moment, facts: list[Fact]) -> None:
        """`facts` are all since the last moment."""
        before, self._last = self._last, moment
        if before is None:
            return
        gains = [now - then for now, then in zip(moment.chances, before.chances, strict=True)]
        if (size := max(gains)) >= LEAST_SWING:
            self._swings.append(Swing(size, gains.index(size), before, moment, facts))
            self._swings.sort(key=lambda swing: -swing.size)
            del self._swings[CANDIDATES:]

    def largest(self) -> list[TurningPoint]:
        chosen: list[Swing] = []
        for swing in self._swings:
            alike = (each.before.turn for each in chosen if each.seat == swing.seat)
            if all(abs(turn - swing.before.turn) >= APART for turn in alike):
                chosen.append(swing)
        return [self._tell(swing) for swing in chosen[:MOST]]

    def _tell(self, swing: Swing) -> TurningPoint:
        seat = self._seats[swing.seat]
        incidents = self._causes(swing)
        at = next((each.at for each in incidents if each.at is not None), None)
        clauses = [each.text for each in incidents] + list(self._endings(swing))
        text = "; ".join(clauses or [self._drift(swing)]) + "."
        return TurningPoint(
            turn=swing.before.turn, swing=round(swing.size, 4), seat=seat, at=at, text=text
        )

    def _causes(self, swing: Swing) -> list[Incident]:
        """What went the seat's way, or against those whose chances fell, weightiest first."""
        changes = zip(self._seats, swing.before.chances, swing.after.chances, strict=True)
        blame = {name: max(0, then - now) / swing.size for name, then, now in changes}
        seat = self._seats[swing.seat]

        def weight(incident: Incident) -> float:
            if incident.loser == seat:
                return 0
            hurt = blame[incident.loser] if incident.loser else 0
            return incident.worth * (1 + hurt if incident.gainer == seat else min(1, hurt))

        incidents = [*self._incidents(swing.facts), *swing.after.appraisal.incidents]
        ranked = sorted(incidents, key=weight, reverse=True)[:CLAUSES]
        return [each for each in ranked if weight(each) > weight(ranked[0]) / 4]

    def _incidents(self, facts: list[Fact]) -> Iterator[Incident]:
        """All that one seat lost to another in a turn is one, at the square of the worst."""
        worth = self._analyst.worth
        losses: dict[tuple[str, str | None], list[Loss]] = defaultdict(list)
        builds: dict[str, list[Build]] = defaultdict(list)
        repulsed = set()
        for fact in facts:
            if isinstance(fact, Fight) and fact.defender is None and not fact.won:
                repulsed.add((fact.attacker, fact.attacker_unit))
                text = (
                    f"{fact.attacker}'s {fact.attacker_type} fails to take the "
                    f"{fact.defender_type} at {_label(fact.at)}"
                )
                yield Incident(None, fact.attacker, worth(fact) / 2, fact.at, text)
            elif isinstance(fact, Capture):
                yield Incident(fact.seat, fact.loser, worth(fact), fact.at, _tell_capture(fact))
            elif isinstance(fact, Loss) and (fact.seat, fact.unit) not in repulsed:
                losses[fact.seat, fact.by].append(fact)
            elif isinstance(fact, Build):
                builds[fact.seat].append(fact)
        for (seat, by), lost in losses.items():
            lost.sort(key=worth, reverse=True)
            where = "at" if all(each.at == lost[0].at for each in lost) else "worst at"
            text = f"{seat} loses {_pieces(lost)}{f' to {by}' if by else ''}"
            text += f"{',' * (where != 'at')} {where} {_label(lost[0].at)}"
            yield Incident(by, seat, sum(map(worth, lost)), lost[0].at, text)
        for seat, built in builds.items():
            built.sort(key=worth, reverse=True)
            # What is built was mostly foreseen, so it explains less than its worth.
            text = f"{seat} builds {_pieces(built)}"
            yield Incident(seat, None, sum(map(worth, built)) / 2, built[0].at, text)

    def _endings(self, swing: Swing) -> Iterator[str]:
        if swing.after.outcome:
            yield tell_outcome(swing.after.outcome)
            return
        seats = zip(
            self._seats, swing.before.appraisal.seats, swing.after.appraisal.seats, strict=True
        )
        for name, then, now in seats:
            if then is not None and now is None:
                yield f"{name} is out"

    def _drift(self, swing: Swing) -> str:
        """With nothing to tell, the feature in which the seat gained most on its chief rival."""
        before, after = swing.before, swing.after
        falls = [then - now for then, now in zip(before.chances, after.chances, strict=True)]
        weights = model.read_models(self._analyst.models)[after.appraisal.model]
        gains: dict[str, float] = defaultdict(float)
        for seat, side in ((swing.seat, 1), (falls.index(max(falls)), -1)):
            for appraisal, sign in ((after.appraisal, side), (before.appraisal, -side)):
                terms = model.terms(weights, appraisal.stage, appraisal.seats[seat] or {})
                for name, term in terms.items():
                    gains[name.partition(".")[0]] += sign * term
        subjects = self._analyst.subjects
        subject = max(subjects, key=lambda each: gains[each])
        return f"{self._seats[swing.seat]} gains ground in {subjects[subject]}"


def _tell_capture(capture: Capture) -> str:
    place = "" if capture.name == capture.at else f" ({_label(capture.at)})"
    is_named = capture.loser is None or capture.name.startswith(f"{capture.loser}'s")
    return (
        f"{capture.seat} takes {capture.name}{place}{'' if is_named else f' from {capture.loser}'}"
    )


def _label(place: Place) -> str:
    return place if isinstance(place, str) else "{},{}".format(*place)


def _pieces(facts: list[Loss] | list[Build]) -> str:
    counts = Counter(fact.type for fact in facts)
    *others, last = (kind if count == 1 else f"{kind} x{count}" for kind, count in counts.items())
    return f"{', '.join(others)} and {last}" if others else last
