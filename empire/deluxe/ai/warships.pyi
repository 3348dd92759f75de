from collections.abc import Iterator

from ...ruleset import Step
from .survey import Survey

def cruise(survey: Survey) -> Iterator[Step]: ...
