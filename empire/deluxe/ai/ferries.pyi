from collections.abc import Iterator

from ...ruleset import Step
from .survey import Survey

def ferry(survey: Survey) -> Iterator[Step]: ...
