from collections.abc import Iterator

from ...ruleset import Step
from ..known.side import Unit
from .campaign import Campaign

def sail(campaign: Campaign, ship: Unit, wanted: int) -> Iterator[Step]: ...
