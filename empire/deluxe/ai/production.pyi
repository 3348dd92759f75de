from collections.abc import Iterator

from ...ruleset import Step
from .campaign import Campaign

def choose_production(campaign: Campaign) -> Iterator[Step]: ...
