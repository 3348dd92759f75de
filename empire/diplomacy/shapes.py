"""The shapes of Diplomacy's view and status report."""

from typing import NotRequired, TypedDict, final

from ..shapes import View

ByPower = dict[str, list[str]]


class ProvinceEntry(TypedDict):
    """A sea has no `army`, and a province with `coasts` has no `fleet`."""

    name: str
    center: NotRequired[bool]
    port: NotRequired[bool]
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


class Score(TypedDict):
    draw_size: float
    sum_of_squares: float


class DiplomacyView(View):
    phase: str
    units: ByPower
    dislodged: ByPower
    retreats: dict[str, list[str]]  # by unit
    centers: ByPower
    capitals: NotRequired[dict[str, str]]  # under the 1958 rules
    draw_offers: list[str]
    last_year: NotRequired[int]
    proposals: NotRequired[ByPower]  # of those offers, the ones that name powers
    scores: NotRequired[dict[str, Score]]  # once the game is over
    resigned: list[str]
    board: Chart
    idle: list[str]
    # A seat has its own, and the referee those of every power.
    orders: list[str] | ByPower
    offers_draw: bool | list[str]
    proposes: NotRequired[list[str]]  # the powers that a seat's own offer names
    adjustments: NotRequired[dict[str, Adjustment]]  # in the public's


class Standing(TypedDict):
    power: str
    centers: int
    units: int
    offers_draw: bool
    proposes: NotRequired[list[str]]
    resigned: bool


# A `last_year` of None is for this phase alone.
DealEntry = TypedDict("DealEntry", {"with": str, "terms": str, "last_year": int | None})


class Report(TypedDict):
    phase: str
    victory: dict[str, int]  # one entry: how many centers or units win
    standings: list[Standing]
    last_year: NotRequired[int]
    scores: NotRequired[dict[str, Score]]
    deals: NotRequired[list[DealEntry]]
    offers: NotRequired[list[DealEntry]]  # that the seat may accept in this phase


@final
class SeatStatus(View, Report):
    pass


@final
class RefereeStatus(View):
    reports: dict[str, Report]


DiplomacyStatus = SeatStatus | RefereeStatus
