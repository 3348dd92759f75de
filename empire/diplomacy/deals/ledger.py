"""One seat's deals, read from its own messages and the public results."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ...ruleset import Json, Press
from ..known import Power
from ..world.atlas import Atlas, province_of
from . import wording
from .conduct import Conduct
from .wording import AGREED, DECLINED, ENDED, FLAWED, SUPPORT, Line, Terms

# From one power to another, in one phase.
MAX_OFFERS = 12
MAX_LINES_READ = 100

_TOO_MANY = Terms(FLAWED, flaw="That is enough for one phase. Write again in the next.")
_NONE_OPEN = Terms(FLAWED, flaw="I have made you no offer in this phase.")


class Deal(NamedTuple):
    partner: str
    terms: Terms
    turn: int  # in which it was agreed, or offered
    last_year: int  # a support ends sooner, with its phase

    @property
    def text(self) -> str:
        is_brief = self.terms.kind == SUPPORT
        return self.terms.text + ("" if is_brief else f" until the end of {self.last_year}")


class Offer(NamedTuple):
    deal: Deal
    is_ours: bool


class Breach(NamedTuple):
    deal: Deal
    culprit: str
    year: int
    deed: str  # as it follows "you" or "I"


class Ledger:
    def __init__(self, power: Power, atlas: Atlas, press: Press) -> None:
        self.name = atlas.board.powers[power.number]
        self.facts = power.position.describe()
        self.year = _year_of_next_moves(self.facts["phase"])
        self.deals: list[Deal] = []
        self.offers: list[Offer] = []  # still open
        self.asked: list[Deal] = []  # all that the seat has offered
        self.kept: list[Deal] = []
        self.breaches: list[Breach] = []
        self.primed: set[str] = set()  # the powers that have been sent the forms
        # What a computer has yet to write about.
        self.accepted: list[Deal] = []  # its own offers
        self.unmentioned: dict[str, Breach] = {}  # by partner
        self.chatter: list[Json] = []  # messages with no deal in them

        self._gazetteer, self._turn = atlas.gazetteer, 0
        self._lines = Counter[tuple[str, str]]()  # read in this turn, by sender and partner
        self._offered = Counter[tuple[bool, str]]()
        self._owners = _first_owners(self.facts["centers"], press.reports)
        self._years = _years(press.reports, self.year)
        for (kind, phase), reports in groupby(press.reports, lambda r: (r["kind"], r.get("phase"))):
            if kind == "message":
                for report in reports:
                    self._begin_turn(report["turn"])
                    self._read_message(report)
            elif kind == "captured":
                self._owners |= {report["center"]: report["power"] for report in reports}
            elif kind == "result":
                self._close_phase(phase, list(reports))
        self._begin_turn(press.turn)
        self._expire(self.facts["phase"])
        self.deals = [deal for deal in self.deals if power.survives(atlas.powers[deal.partner])]

    # Messages

    def _read_message(self, report: Json) -> None:
        sender, addressees = report["from"].upper(), [name.upper() for name in report["to"]]
        is_ours = sender == self.name
        partners = [name for name in (addressees if is_ours else [sender]) if name != self.name]
        partners = [name for name in partners if self._lines[sender, name] < MAX_LINES_READ]
        acts = set()
        for meant, text in wording.lines_of(self._gazetteer, report["message"]) if partners else ():
            if text == wording.PRIMER_TEXT:
                self.primed.update(addressees)
            for partner in partners:
                if len(addressees) > 1 and meant not in (None, partner if is_ours else self.name):
                    continue
                if text and self._lines[sender, partner] < MAX_LINES_READ:
                    self._lines[sender, partner] += 1
                    line = wording.read_line(self._gazetteer, text)
                    self._take(line, partner, is_ours, len(addressees) == 1)
                    acts.add(line.act)
        if acts == {wording.TALK} and not is_ours:
            self.chatter.append(report)

    def _take(self, line: Line, partner: str, is_ours: bool, is_private: bool) -> None:
        theirs = [o for o in self.offers if o.deal.partner == partner and o.is_ours != is_ours]
        named = [offer for offer in theirs if _names(line.terms, offer.deal.terms)]
        named = named if line.terms is None else named[:1]
        if line.act == ENDED:
            self._end(partner, is_ours)
        elif line.act == DECLINED or (line.act == AGREED and named):
            self._settle(named, line.act == AGREED)
        elif line.act == AGREED and is_ours and any(d.partner == partner for d in self.accepted):
            self.accepted.remove(next(deal for deal in self.accepted if deal.partner == partner))
        elif line.act == AGREED and is_private and line.terms is None:
            self._offer(_NONE_OPEN, partner, is_ours)
        elif line.act == wording.OFFER and line.terms:
            if named and line.terms.kind != FLAWED:  # each has offered the other the same
                self._settle(named, True)
            else:
                self._offer(line.terms, partner, is_ours)

    def _offer(self, terms: Terms, partner: str, is_ours: bool) -> None:
        self._offered[is_ours, partner] += 1
        if (count := self._offered[is_ours, partner]) <= MAX_OFFERS + 1:
            deal = self.draft(partner, terms if count <= MAX_OFFERS else _TOO_MANY)
            self.offers.append(Offer(deal, is_ours))
            self.asked += [deal] * is_ours

    def draft(self, partner: str, terms: Terms) -> Deal:
        year = self._years.get(self._turn, self.year)
        return Deal(partner, terms, self._turn, year + terms.is_truce)

    def _settle(self, offers: Iterable[Offer], is_agreed: bool) -> None:
        for offer in offers:
            self.offers.remove(offer)
            if is_agreed and offer.deal.terms.kind != FLAWED:
                self.agree(offer.deal)
                self.accepted += [offer.deal] * offer.is_ours

    def agree(self, deal: Deal) -> None:
        self.deals = [each for each in self.deals if each[:2] != deal[:2]] + [deal]

    def _end(self, partner: str, is_ours: bool) -> None:
        """To call off a deal that still stands is to break it."""
        if is_ours:
            self.unmentioned.pop(partner, None)
        for deal in [deal for deal in self.deals if deal.partner == partner][:1]:
            year = self._years[self._turn]
            self.breaches.append(Breach(deal, self.name if is_ours else partner, year, "ended it"))
        self.drop(partner)

    def drop(self, partner: str) -> None:
        self.deals = [deal for deal in self.deals if deal.partner != partner]

    # Results

    def _close_phase(self, phase: str, results: list[Json]) -> None:
        self._expire(phase)
        if not self.deals or phase.endswith("A"):
            return
        conduct = Conduct(results, self._owners)
        breaches = [
            Breach(deal, culprit, int(phase[1:-1]), deed)
            for deal in self.deals
            for culprit, victim in ((self.name, deal.partner), (deal.partner, self.name))
            if (deed := self._misdeed(deal, culprit, victim, conduct))
        ]
        self.breaches += breaches
        for breach in breaches:
            self.drop(breach.deal.partner)
            self.unmentioned[breach.deal.partner] = breach
        self.kept += [deal for deal in self.deals if deal.terms.kind == SUPPORT]
        self._drop_supports()

    def _begin_turn(self, turn: int) -> None:
        if turn != self._turn:
            self._turn, self.offers, self.accepted, self.chatter = turn, [], [], []
            self._lines.clear()
            self._offered.clear()
            self._drop_supports()

    def _drop_supports(self) -> None:
        self.deals = [deal for deal in self.deals if deal.terms.kind != SUPPORT]

    def _expire(self, phase: str) -> None:
        year = int(phase[1:-1]) + phase.startswith("W")
        self.kept += [deal for deal in self.deals if deal.last_year < year]
        self.deals = [deal for deal in self.deals if deal.last_year >= year]

    def _misdeed(self, deal: Deal, power: str, victim: str, conduct: Conduct) -> str:
        """What a power did against a deal, or nothing."""
        if deal.terms.kind == SUPPORT:
            return conduct.failure(deal.terms, power, victim)
        invited = invited_goals(self.deals, deal.partner)
        return conduct.trespass(deal.terms, power, victim, invited)


def invited_goals(deals: Iterable[Deal], partner: str) -> set[str]:
    """Where a support is agreed, no other deal with that partner keeps either of them out."""
    supports = (d.terms for d in deals if d.partner == partner and d.terms.kind == SUPPORT)
    return {province_of(terms.names[-1]) for terms in supports}


def _year_of_next_moves(phase: str) -> int:
    return int(phase[1:-1]) + (phase[0] == "W" or phase[0] + phase[-1] == "FR")


def _years(press: Sequence[Json], year: int) -> dict[int, int]:
    """For each turn with a message, the year in which its deals begin."""
    years = {}
    for report in reversed(press):
        if report["kind"] == "result" and report["phase"].endswith("M"):
            year = int(report["phase"][1:-1])
        elif report["kind"] == "message":
            years[report["turn"]] = year
    return years


def _first_owners(centers: Mapping[str, list[str]], press: Sequence[Json]) -> dict[str, str | None]:
    owners: dict[str, str | None] = {code: name for name in centers for code in centers[name]}
    return owners | {r["center"]: r["loser"] for r in reversed(press) if r["kind"] == "captured"}


def _names(answer: Terms | None, offer: Terms) -> bool:
    return answer is None or answer[:2] == offer[:2]


def listing(ledger: Ledger) -> Json:
    """The fields that a seat's status gains: its deals, and the offers that it may accept."""
    offers = [deal for deal, is_ours in ledger.offers if not is_ours and deal.terms.kind != FLAWED]
    return {
        field: [
            {
                "with": deal.partner,
                "terms": deal.terms.text,
                "last_year": None if deal.terms.kind == SUPPORT else deal.last_year,
            }
            for deal in deals
        ]
        for field, deals in (("deals", ledger.deals), ("offers", offers))
        if deals
    }
