from collections.abc import Iterator

from ...ruleset import Step
from .campaign import Campaign

def ferry(campaign: Campaign) -> Iterator[Step]: ...
