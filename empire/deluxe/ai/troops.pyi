from collections.abc import Iterator

from ...ruleset import Step
from .survey import Survey

def march(survey: Survey) -> Iterator[Step]: ...
def muster(survey: Survey) -> Iterator[Step]: ...
