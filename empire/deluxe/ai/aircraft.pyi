from collections.abc import Iterator

from ...ruleset import Step
from .campaign import Campaign

def fly(campaign: Campaign) -> Iterator[Step]: ...
