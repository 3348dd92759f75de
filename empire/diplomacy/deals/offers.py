"""The offers that the master makes: in a phase, at most one truce and one request for support."""

from collections.abc import Iterator, Sequence

from ..world.atlas import province_of
from .judgement import judge
from .ledger import Deal, Ledger
from .prospects import Prospects
from .trust import Trust
from .wording import ALLY, PEACE, SUPPORT, Terms

# In hundredths of a centre, goodwill included.
WORTH_A_TRUCE = 20
WORTH_A_SUPPORT = 40
MOST_SUPPORTS_WEIGHED = 3


def choose_offers(
    prospects: Prospects, trust: Trust, ledger: Ledger, hearers: Sequence[str]
) -> list[tuple[Deal, str]]:
    """Each with the reason to give. Two never go to one power, since a word accepts both."""
    offers: list[tuple[Deal, str]] = []
    for candidates, least in (
        (_truces(prospects, ledger, hearers), WORTH_A_TRUCE),
        (_supports(prospects, ledger, hearers), WORTH_A_SUPPORT),
    ):
        bound, best = [*ledger.deals, *(deal for deal, _ in offers)], None
        for deal, pitch in candidates:
            gain = judge(prospects, trust, deal, bound).gain
            if gain >= least and all(deal.partner != other.partner for other, _ in offers):
                least, best = gain + 1, (deal, pitch)
        offers += [best] if best else []
    return offers


def _truces(
    prospects: Prospects, ledger: Ledger, hearers: Sequence[str]
) -> Iterator[tuple[Deal, str]]:
    """It does not pester: a power that was asked is left alone while that deal would run."""
    year, leader = ledger.year, prospects.near_winner()
    settled = (*ledger.deals, *ledger.asked)
    approached = {d.partner for d in settled if d.terms.is_truce and d.last_year >= year}
    friends = {deal.partner for deal in ledger.deals if deal.terms.is_truce}
    neighbours = prospects.neighbours(prospects.name)
    for partner in neighbours:
        if partner not in hearers or partner in approached:
            continue
        common = [p for p in prospects.neighbours(partner) if p in neighbours and p not in friends]
        if leader:
            terms, pitch = Terms(ALLY, (leader,)), f"{leader.title()} is close to winning."
        elif common:
            enemy = max(common, key=prospects.count)
            terms, pitch = Terms(ALLY, (enemy,)), f"{enemy.title()} is in the way of us both."
        else:
            terms, pitch = Terms(PEACE), "We both have better things to do than fight."
        yield ledger.draft(partner, terms), pitch


def _supports(
    prospects: Prospects, ledger: Ledger, hearers: Sequence[str]
) -> Iterator[tuple[Deal, str]]:
    """For the attacks that it would make in any case, from a power with which it is at peace."""
    friends = sorted({d.partner for d in ledger.deals if d.terms.is_truce and d.partner in hearers})
    requests = []
    for order in prospects.weigh(ledger.deals)[1] if friends else ():
        kind, data = order.step()
        goal = province_of(data.get("to", ""))
        if kind == "move" and (holder := prospects.posts.get(goal)) not in (None, prospects.name):
            terms = Terms(SUPPORT, (data["at"], data["to"]), data["type"])
            pitch = f"Together we can drive {str(holder).title()} out."
            helpers = (friend for friend in friends if prospects.supports(terms, friend))
            requests += [(ledger.draft(friend, terms), pitch) for friend in helpers]
    yield from requests[:MOST_SUPPORTS_WEIGHED]
