"""The computer player. It sees one seat's knowledge, and plans each turn afresh."""

from collections.abc import Iterator

from ...ruleset import Briefing, Step
from ..side import Side
from .aircraft import fly
from .ferries import ferry
from .production import choose_production
from .survey import Survey
from .troops import march, muster
from .warships import cruise


def play_turn(side: Side, briefing: Briefing) -> Iterator[Step]:
    # Scouts go first, so that the rest can act on what they find.
    scouting = Survey(side)
    yield from fly(scouting)
    yield from cruise(scouting)
    survey = Survey(side)
    yield from march(survey)
    if survey.is_hopeless():
        yield Step("resign", {})
    yield from muster(survey)
    yield from ferry(survey)
    yield from choose_production(survey)
    yield Step("end", {})
