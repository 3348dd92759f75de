"""A computer that deals: what it writes, and how it plays under its promises."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from ...ruleset import Audience, Briefing, Press, Step
from .. import ai
from ..known import Power
from ..world.atlas import Atlas, province_of
from . import wording
from .judgement import judge
from .ledger import Deal, Ledger
from .offers import choose_offers
from .prospects import Prospects
from .trust import Trust
from .wording import AGREED, ALLY, DECLINED, ENDED, SUPPORT, Terms

TEMPTATION = 200  # hundredths of a centre, for which it breaks its word


class Envoy:
    def __init__(self, power: Power, atlas: Atlas, briefing: Briefing) -> None:
        self._power, self._atlas, self._briefing = power, atlas, briefing
        self._press, self._audience = briefing.press or Press(0, []), Audience((), (), False)
        self._ledger = Ledger(power, atlas, self._press)
        self._trust = Trust(self._ledger, briefing.memo)

    @cached_property
    def _prospects(self) -> Prospects:
        """It draws on the dice, so a computer with no deal plays as if nothing had been said."""
        return Prospects(self._power, self._atlas, self._briefing.dice)

    # Writing

    def negotiate(self, audience: Audience) -> Iterator[Step]:
        self._audience = audience
        ledger, before = self._ledger, list(self._ledger.deals)
        accepted = [deal for deal in ledger.accepted if not self._is_computer(deal.partner)]
        yield from self._end_deals()
        for deal in accepted:
            yield self._answer(AGREED, deal.partner, deal.text, "You have my word.")
        yield from self._answer_offers()
        yield from self._send_forms()
        if self._power.ready and not self._power.resigns and (accepted or ledger.deals != before):
            yield from self._orders()
        if self._briefing.level == "master" and ledger.facts["phase"].endswith("M"):
            yield from self._make_offers()

    def _is_computer(self, power: str) -> bool:
        return self._atlas.powers[power] in self._audience.computers

    def _say(self, power: str, text: str) -> Step:
        return Step("say", {"to": power.lower(), "text": text})

    def _answer(self, act: str, power: str, subject: str, reason: str) -> Step:
        named = power if self._audience.is_public else None
        return self._say(power, wording.write_answer(act, subject, reason, named))

    def _end_deals(self) -> Iterator[Step]:
        ledger, reasons = self._ledger, {}
        for partner, breach in ledger.unmentioned.items():
            if breach.culprit == partner:
                reasons[partner] = (
                    f"We had agreed `{breach.deal.terms.text}`, and you {breach.deed}."
                )
            else:
                reasons[partner] = "I broke my word, for the prize was too great."
        leader = self._prospects.near_winner() if ledger.deals else None
        if leader in [deal.partner for deal in ledger.deals]:
            reasons[leader] = "You are too close to winning."
        for partner, reason in reasons.items():
            ledger.drop(partner)
            yield self._answer(ENDED, partner, "all our deals", reason)

    def _answer_offers(self) -> Iterator[Step]:
        ledger = self._ledger
        for deal in [offer.deal for offer in ledger.offers if not offer.is_ours]:
            # Its own open offers may yet be accepted.
            bound = [*ledger.deals, *(offer.deal for offer in ledger.offers if offer.is_ours)]
            gain, reason = judge(self._prospects, self._trust, deal, bound)
            if gain >= 0:
                ledger.agree(deal)
                yield self._answer(AGREED, deal.partner, deal.text, reason)
            else:
                yield self._answer(DECLINED, deal.partner, deal.terms.text, reason)

    def _send_forms(self) -> Iterator[Step]:
        """Of several computers that are written to at once, only the first replies."""
        for message in self._ledger.chatter:
            sender, addressees = message["from"].upper(), map(str.upper, message["to"])
            is_first = next(filter(self._is_computer, addressees), None) == self._ledger.name
            if is_first and not self._is_computer(sender) and sender not in self._trust.primed:
                self._trust.primed.add(sender)
                yield self._say(sender, wording.PRIMER_TEXT)

    def _make_offers(self) -> Iterator[Step]:
        powers, audience = self._atlas.board.powers, self._audience
        hearers = [powers[seat] for seat in audience.hearers if seat != self._power.number]
        offers = (
            choose_offers(self._prospects, self._trust, self._ledger, hearers) if hearers else []
        )
        for deal, pitch in offers:
            pitch += "" if self._is_computer(deal.partner) else " Say yes to agree."
            named = deal.partner if audience.is_public else None
            yield self._say(deal.partner, wording.write_offer(deal.terms, pitch, named))

    # Playing

    def play_turn(self) -> Iterator[Step]:
        orders = (
            self._orders() if self._ledger.deals else ai.give_orders(self._power, self._briefing)
        )
        yield from orders
        for step in ai.finish_turn(self._power, self._briefing):
            yield Step("memo", step.data | self._trust.memo()) if step.kind == "memo" else step

    def _orders(self) -> Iterator[Step]:
        """A stand-in never breaks the word of the seat's holder."""
        power, prospects, is_free = self._power, self._prospects, not self._briefing.stands_in
        leader = prospects.near_winner() if is_free else None
        deals = [deal for deal in self._ledger.deals if deal.partner != leader]
        if not prospects.is_moving:
            closed = (prospects.closed(deal, prospects.name, deals) for deal in deals)
            yield from ai.give_orders(power, self._briefing, closed=set().union(*closed))
            return
        betrayed = self._victim(deals) if is_free else None
        promises = prospects.promises(deals, betrayed)
        alliances = [deal for deal in deals if deal.terms.kind == ALLY]
        enemies = {betrayed, *(deal.terms.names[0] for deal in alliances)}
        allies = {deal.partner for deal in alliances} - enemies
        pledged = {order.data()["at"] for order in chain(*prospects.pledges(deals).values())}
        for step in ai.give_orders(power, self._briefing, promises):
            is_idle = step.kind == "hold" and step.data["at"] not in pledged
            yield self._help_an_ally(step, allies) if is_idle and allies else step

    def _victim(self, deals: list[Deal]) -> str | None:
        """The partner that it pays best to betray, if any does. Never in the phase of a promise."""
        prospects = self._prospects
        partners = {deal.partner for deal in deals}.intersection(
            prospects.neighbours(prospects.name)
        )
        partners -= {deal.partner for deal in deals if deal.turn == self._press.turn}
        gains = {
            partner: prospects.weigh(deals, partner)[0] - prospects.weigh(deals)[0]
            for partner in sorted(partners)
        }
        victim = max(gains, key=gains.__getitem__, default=None)
        return victim if victim and gains[victim] >= TEMPTATION else None

    def _help_an_ally(self, hold: Step, allies: set[str]) -> Step:
        """A unit holds as well while it supports, so an idle one may as well stand by a friend."""
        prospects, me = self._prospects, self._ledger.name
        others = prospects.units.keys() - {me, *allies}
        threatened = set().union(*(prospects.reach(power, 1) for power in others))
        for code in sorted(prospects.borders[province_of(hold.data["at"])] & threatened):
            if prospects.posts.get(code) in allies and prospects.owners.get(code) != me:
                for order in prospects.supports(Terms(SUPPORT, (code,)), me):
                    if order.data().items() >= hold.data.items():
                        return Step(*self._power.complete(order).step())
        return hold
