from collections.abc import Iterator

from ...ruleset import Step
from .campaign import Campaign

def cruise(campaign: Campaign) -> Iterator[Step]: ...
