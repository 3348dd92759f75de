"""The computer player. It sees one seat's knowledge, and plans each turn afresh."""

from collections.abc import Iterator
from itertools import chain

from ..._core import TypedStep
from ...ruleset import LEVELS, Briefing, Step
from ..known import Side
from ._ai import Campaign, Doctrine, Intelligence, choose_production, cruise, ferry, fly, march
from .weights import TUNING

DOCTRINES = {
    level: Doctrine(level, TUNING.levels.get(level, TUNING.levels["expert"])) for level in LEVELS
}


def play_turn(side: Side, briefing: Briefing) -> Iterator[Step | TypedStep]:
    level, weights = briefing.level, briefing.weights
    doctrine = DOCTRINES[level] if weights is None else Doctrine(level, weights)
    known = Intelligence(side, doctrine)
    if doctrine.wary:
        known.assess(briefing.memo)
    campaign = Campaign(side, doctrine, known, False)
    campaign.errands = briefing.errands
    return chain(chain.from_iterable(_phases(campaign)), _close(campaign, known, doctrine))


def play_delegated(side: Side) -> Iterator[Step | TypedStep]:
    """The master's steps for what a person has delegated. It keeps no memo for them."""
    known = Intelligence(side, DOCTRINES["master"])
    known.assess(None)
    return chain.from_iterable(_phases(Campaign(side, DOCTRINES["master"], known, True)))


def _phases(campaign: Campaign) -> Iterator[Iterator[Step | TypedStep]]:
    # Scouts go first, so that the rest can act on what they find.
    yield fly(campaign)
    yield cruise(campaign)
    campaign.take_stock()
    yield march(campaign)
    yield ferry(campaign)
    campaign.take_stock()
    yield choose_production(campaign)


def _close(campaign: Campaign, known: Intelligence, doctrine: Doctrine) -> Iterator[Step]:
    if campaign.is_hopeless():
        yield Step("resign", {})
    if doctrine.wary:
        yield Step("memo", known.memo())
    yield Step("end", {})
