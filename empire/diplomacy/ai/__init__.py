"""The computer players. They see the position and their own memo, and never anyone's orders."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ...ruleset import Briefing, Json, Step
from ..known import Power, phase_name
from ..world.atlas import province_of
from . import master
from ._ai import Appraisal, Promises, plan_moves


class Effort(NamedTuple):
    guesses: int  # at the rivals' orders
    tries: int  # plans, for each unit
    study: int  # plans, for each rival unit in a guess


EFFORT = {"easy": Effort(2, 10, 0), "standard": Effort(8, 40, 0), "expert": Effort(20, 80, 5)}

# Years without a new highest count of centres before a computer offers a draw, and before one
# that is not in the lead joins an offer.
YEARS_TO_OFFER = 15
YEARS_TO_AGREE = 4


def play_turn(power: Power, briefing: Briefing) -> Iterator[Step]:
    yield from give_orders(power, briefing)
    yield from finish_turn(power, briefing)


def give_orders(
    power: Power, briefing: Briefing, promises: Promises | None = None, closed: Collection[str] = ()
) -> Iterator[Step]:
    """Its moves keep any `promises`, and it retreats to no province that is `closed`."""
    position, phase = power.position, phase_name(power.position.phase)
    if power.orders:  # it is standing in for a person, or has made a deal since
        yield Step("cancel", {})
    if briefing.level == "master":
        for order in master.plan(power, briefing, promises, closed):
            yield Step(*order.step())
    elif phase.endswith("M"):
        effort = EFFORT[briefing.level]
        for order in plan_moves(position, power.number, briefing.dice, *effort, promises):
            yield Step(*order.step())
    elif phase.endswith("R"):
        yield from _retreat(power, closed)
    else:
        yield from _adjust(power)


def finish_turn(power: Power, briefing: Briefing) -> Iterator[Step]:
    yield from _consider_draw(power, int(phase_name(power.position.phase)[1:-1]), briefing.memo)
    yield Step("end", {})


def _retreat(power: Power, closed: Collection[str]) -> Iterator[Step]:
    """Best first, and no two units to one province."""
    appraisal = Appraisal(power.position, power.number)
    waiting, claimed = power.idle(), set(closed)
    for order in sorted(power.choices(), key=appraisal.rate, reverse=True):
        step = Step(*order.step())
        unit, goal = f"{step.data['type']} {step.data['at']}", step.data.get("to", "")
        if unit in waiting and province_of(goal) not in claimed:
            waiting.remove(unit)
            claimed |= {province_of(goal)} - {""}
            yield step


def _adjust(power: Power) -> Iterator[Step]:
    while choices := power.choices():
        appraisal = Appraisal(power.adjusted(), power.number)
        best = max(choices, key=appraisal.rate)
        if appraisal.rate(best) <= 0:
            return
        yield Step(*best.step())


def _consider_draw(power: Power, year: int, memo: Json | None) -> Iterator[Step]:
    position, is_kept = power.position, _keeps_a_persons_vote(power, year, memo)
    most = max(map(position.center_count, range(len(position.board.powers))))
    record, since = (memo or {}).get("record"), (memo or {}).get("since")
    if not (type(record) is int and type(since) is int and most <= record):
        record, since = most, year
    yield Step("memo", {"record": record, "since": since} | ({"kept": True} if is_kept else {}))
    asked = bool(power.offers) and position.center_count(power.number) < most
    willing = year - since >= (YEARS_TO_AGREE if asked else YEARS_TO_OFFER)
    # It never votes itself out of a result, so of those proposed it takes one that it shares.
    shared = [
        among
        for other, among in sorted(power.proposals.items())
        if willing and other != power.number and power.number in among and len(among) > 1
    ]
    among = min(shared, key=len, default=())
    if (willing, among) != (power.offers_draw, power.among) and not is_kept:
        names = [position.board.powers[number] for number in among]
        yield Step("draw", {"offer": willing} | ({"among": names} if names else {}))


def _keeps_a_persons_vote(power: Power, year: int, memo: Json | None) -> bool:
    """Whether the seat's vote is one that no computer cast. A person's turn leaves no memo."""
    public = power.number in power.offers, power.proposals.get(power.number, ())
    if (power.offers_draw, power.among) != public:  # it was sealed in this very phase
        return True
    if memo is None or not power.offers_draw:
        return power.offers_draw
    since = memo.get("since")
    return "kept" in memo or (type(since) is int and year - since < YEARS_TO_AGREE)
