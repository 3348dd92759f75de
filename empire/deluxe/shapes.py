"""The shapes of Deluxe's status report and odds. Those of its view are in `view`."""

from typing import TypedDict, final

from ..shapes import View


class Report(TypedDict):
    """Each tally is by the name of a piece."""

    out: bool
    cities: int
    explored: float
    production: dict[str, int]
    units: dict[str, int]
    losses: dict[str, int]
    kills: dict[str, int]
    idle: list[str]


@final
class SeatStatus(View, Report):
    pass


@final
class RefereeStatus(View):
    reports: dict[str, Report]


DeluxeStatus = SeatStatus | RefereeStatus


class Odds(TypedDict):
    unit: str
    at: list[int]
    target: str
    owner: str | None
    chance: float
    fraction: str
    exact: bool
