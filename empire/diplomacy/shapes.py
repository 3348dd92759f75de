"""The shapes of Diplomacy's view and status report."""

from typing import NotRequired, TypedDict, final

from ..shapes import View

ByPower = dict[str, list[str]]


class ProvinceEntry(TypedDict):
    """A sea has no `army`, and a province with `coasts` has no `fleet`."""

    name: str
    center: NotRequired[bool]
    at: NotRequired[list[int]]
    army: NotRequired[list[str]]
    fleet: NotRequired[list[str]]
    coasts: NotRequired[dict[str, list[str]]]


class PowerEntry(TypedDict):
    home: list[str]
    capital: NotRequired[str]
    bases: NotRequired[list[str]]


class Chart(TypedDict):
    name: str
    victory: int
    powers: dict[str, PowerEntry]
    provinces: dict[str, ProvinceEntry]


class Adjustment(TypedDict):
    builds: int
    no_room: int  # builds that are earned, but that no centre is free for
    disbands: int


class DiplomacyView(View):
    phase: str
    units: ByPower
    dislodged: ByPower
    retreats: dict[str, list[str]]  # by unit
    centers: ByPower
    capitals: NotRequired[dict[str, str]]  # under the 1958 rules
    draw_offers: list[str]
    resigned: list[str]
    board: Chart
    idle: list[str]
    # A seat has its own, and the referee those of every power.
    orders: list[str] | ByPower
    offers_draw: bool | list[str]
    adjustments: NotRequired[dict[str, Adjustment]]  # in the public's


class Standing(TypedDict):
    power: str
    centers: int
    units: int
    offers_draw: bool
    resigned: bool


class Report(TypedDict):
    phase: str
    victory: dict[str, int]  # one entry: how many centers or units win
    standings: list[Standing]


@final
class SeatStatus(View, Report):
    pass


@final
class RefereeStatus(View):
    reports: dict[str, Report]


DiplomacyStatus = SeatStatus | RefereeStatus
