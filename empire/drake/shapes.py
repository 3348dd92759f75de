"""The shape of a status report under the 1938 rules. Those of the view are in `view`."""

from typing import final

from ..shapes import View
from .view import Summary


@final
class SeatStatus(View, Summary):
    pass


@final
class RefereeStatus(View):
    reports: dict[str, Summary]


DrakeStatus = SeatStatus | RefereeStatus
