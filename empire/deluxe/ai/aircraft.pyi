from collections.abc import Iterator

from ...ruleset import Step
from .survey import Survey

def fly(survey: Survey) -> Iterator[Step]: ...
