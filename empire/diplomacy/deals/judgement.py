"""Whether a deal serves a computer, and the reason that it gives."""

from collections.abc import Sequence
from typing import NamedTuple

from ..world.atlas import province_of
from .ledger import Deal
from .prospects import Prospects
from .trust import Trust
from .wording import ALLY, FLAWED, KEEP_OUT, SUPPORT

# In hundredths of a centre. The search sees one phase, and these stand for the ones after it.
QUIET_BORDER = 15
COMMON_ENEMY = 15
STOPPING_A_WIN = 50
FAVOUR = 20  # a support for a power with which it is at peace
EMPTY_ZONE = 5
KEPT_WORD = 4  # for each point of a power's standing

BOUND_ELSEWHERE = "I have given my word elsewhere."


class Verdict(NamedTuple):
    gain: int  # it agrees unless this is below 0
    reason: str


def judge(prospects: Prospects, trust: Trust, deal: Deal, deals: Sequence[Deal]) -> Verdict:
    """`deals` are those by which it is already bound."""
    if objection := _objection(prospects, trust, deal, deals):
        return Verdict(-1, objection)
    if any(each[:2] == deal[:2] and each.last_year == deal.last_year for each in deals):
        return Verdict(0, "You have my word already.")
    # Those of a kind are weighed together, or a rival could win a centre slice by slice.
    others = [each for each in deals if not _are_of_a_kind(each, deal)]
    (without, plan), (worth, _) = prospects.weigh(others), prospects.weigh([*deals, deal])
    gain = worth - without + _goodwill(prospects, trust, deal, deals)
    if gain >= 0:
        return Verdict(gain, _attraction(prospects, deal, worth - without))
    closed = prospects.closed(deal, prospects.name, deals)
    goals = [province_of(order.data().get("to", "")) for order in plan]
    for code in sorted(closed.intersection(goals), key=lambda c: (c not in prospects.centers, c)):
        return Verdict(gain, f"I have my eye on {_place(prospects, code)}.")
    if deal.terms.kind == SUPPORT:
        return Verdict(gain, "My units have better things to do.")
    return Verdict(gain, "I would give up more than I gain.")


def _are_of_a_kind(one: Deal, other: Deal) -> bool:
    are_truces = one.terms.is_truce and other.terms.is_truce
    return one.partner == other.partner and (are_truces or one.terms.kind == other.terms.kind)


def _place(prospects: Prospects, code: str) -> str:
    return str(prospects.atlas.gazetteer.names[code])


# What no gain would make up for


def _objection(prospects: Prospects, trust: Trust, deal: Deal, deals: Sequence[Deal]) -> str:
    partner, terms = deal.partner, deal.terms
    if terms.kind == FLAWED:
        return terms.flaw
    if impossible := _impossibility(prospects, deal):
        return impossible
    if grudge := trust.grudge(partner):
        return grudge
    if partner == prospects.near_winner():
        return "You are too close to winning."
    if terms.kind == SUPPORT:
        objection = _objection_to_support(prospects, deal)
    elif terms.kind == KEEP_OUT:
        objection = _objection_to_zone(prospects, deal)
    else:
        objection = _objection_to_truce(prospects, deal, deals)
    return objection or _conflict(prospects, deal, deals)


def _impossibility(prospects: Prospects, deal: Deal) -> str:
    partner, terms = deal.partner, deal.terms
    if partner not in prospects.survivors:
        return "You are out of the game."
    if terms.kind == ALLY:
        enemy = terms.names[0]
        if enemy in (partner, prospects.name):
            return "That is you." if enemy == partner else "I will hardly fight myself."
        return "" if enemy in prospects.survivors else f"{enemy.title()} is out of the game."
    if terms.kind != SUPPORT:
        return ""
    if not prospects.is_moving:
        return "Nothing can be supported in this phase."
    post, goal = (province_of(terms.names[n]) for n in (0, -1))
    owner, place = prospects.posts.get(post), _place(prospects, post)
    if owner is None:
        return f"There is no unit in {place}."
    if owner not in (partner, prospects.name):
        return f"The unit in {place} is neither yours nor mine."
    there = [unit for unit in prospects.units[owner] if province_of(unit.split()[1]) == post]
    if not any(terms.unit in unit.split()[0] for unit in there):
        return f"The unit there is {there[0]}."
    if not prospects.is_legal(prospects.supported(terms)):
        lacks_coast = goal == terms.names[-1] and prospects.atlas.gazetteer.coasts[goal]
        advice = " Name the coast." if lacks_coast and goal in prospects.borders[post] else ""
        return f"{there[0]} cannot move to {_place(prospects, goal)}.{advice}"
    helper, whose = (partner, "yours") if owner == prospects.name else (prospects.name, "mine")
    if not prospects.supports(terms, helper):
        return f"No unit of {whose} can give support in {_place(prospects, goal)}."
    return ""


def _objection_to_support(prospects: Prospects, deal: Deal) -> str:
    post, goal = (province_of(deal.terms.names[n]) for n in (0, -1))
    if prospects.posts[post] == prospects.name:
        is_overseas = goal != post and goal not in prospects.borders[post]
        return "That would need a convoy as well." if is_overseas else ""
    is_mine = goal in prospects.holdings(prospects.name)
    return f"{_place(prospects, goal)} is mine." if is_mine else ""


def _objection_to_zone(prospects: Prospects, deal: Deal) -> str:
    me, partner = prospects.name, deal.partner
    mine, near = prospects.holdings(me), prospects.reach(me, 2)
    theirs = prospects.reach(partner, 2) | prospects.holdings(partner)
    for code in deal.terms.names:
        place = _place(prospects, code)
        if code in mine:
            is_owned = prospects.owners.get(code) == me
            return f"{place} is mine." if is_owned else f"I am in {place} already."
        if code in near and code not in theirs:
            return f"You are nowhere near {place}, so only I would give something up."
        if code in near and code in prospects.centers and code not in prospects.owners:
            return f"I will not give up my claim to {place}."
    return ""


def _objection_to_truce(prospects: Prospects, deal: Deal, deals: Sequence[Deal]) -> str:
    me, partner = prospects.name, deal.partner
    for code, holder in sorted(prospects.posts.items()):
        if {holder, prospects.owners.get(code)} == {me, partner}:
            place = _place(prospects, code)
            return f"I mean to keep {place}." if holder == me else f"Get out of {place} first."
    near = prospects.reach(me, 3)
    for enemy in deal.terms.names:
        if not near & prospects.holdings(enemy) and enemy != prospects.near_winner():
            return f"{enemy.title()} is too far from me."
    friends = {each.partner for each in (*deals, deal) if each.terms.is_truce}
    owners = {prospects.owners.get(code) for code in near & prospects.centers}
    if partner in owners and owners <= {me, *friends}:
        return "I would have nowhere left to grow."
    return ""


def _conflict(prospects: Prospects, deal: Deal, deals: Sequence[Deal]) -> str:
    """Whether it could not keep all of its deals at once."""
    together = [*(each for each in deals if each[:2] != deal[:2]), deal]
    enemies = {each.terms.names[0] for each in together if each.terms.kind == ALLY}
    if enemies & {each.partner for each in together if each.terms.kind != KEEP_OUT}:
        return BOUND_ELSEWHERE
    pledges = prospects.pledges(together)
    if deal.terms.kind == SUPPORT and deal not in pledges:
        return "The units that it needs are promised already."
    closed = set().union(*(prospects.closed(each, prospects.name, together) for each in together))
    goals = {province_of(each.terms.names[1]) for each in pledges if each.terms.names[1:]}
    return BOUND_ELSEWHERE if closed & goals else ""


# What the search does not see


def _goodwill(prospects: Prospects, trust: Trust, deal: Deal, deals: Sequence[Deal]) -> int:
    terms, leader = deal.terms, prospects.near_winner()
    goodwill = KEPT_WORD * trust.standing(deal.partner)
    if terms.kind == KEEP_OUT:
        return goodwill + EMPTY_ZONE
    if terms.is_truce:
        goodwill += QUIET_BORDER + COMMON_ENEMY * (terms.kind == ALLY)
        return goodwill + STOPPING_A_WIN * (leader is not None)
    truces = [each.terms for each in deals if each.partner == deal.partner and each.terms.is_truce]
    goal = province_of(terms.names[-1])
    victims = {prospects.posts.get(goal), prospects.owners.get(goal)} - {None}
    goodwill += FAVOUR * bool(truces) + STOPPING_A_WIN * (leader in victims)
    return goodwill + COMMON_ENEMY * any(victims.intersection(each.names) for each in truces)


def _attraction(prospects: Prospects, deal: Deal, gain: int) -> str:
    terms, leader = deal.terms, prospects.near_winner()
    if terms.kind == SUPPORT:
        if prospects.posts[province_of(terms.names[0])] == prospects.name:
            return "I will give that order, and count on your support."
        return "Give that order, and you will have my support."
    if terms.kind == KEEP_OUT:
        near = prospects.reach(prospects.name, 2).intersection(terms.names)
        return "See that you keep out too." if near else "I was not going that way."
    if leader:
        return f"{leader.title()} must be stopped."
    if terms.kind == ALLY:
        return f"{terms.names[0].title()} has centres that I want."
    if deal.partner not in prospects.neighbours(prospects.name):
        return "We have no quarrel."
    return "It frees my units for other work." if gain > 0 else "A quiet border suits me."
