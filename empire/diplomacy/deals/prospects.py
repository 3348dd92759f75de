"""What some deals mean on the board, and what they are worth to one power by search."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

from ..._core import Dice
from ..ai._ai import Promises, before_next_moves, weigh_moves
from ..known import Order, Power, from_step
from ..world.atlas import Atlas, province_of
from .ledger import Deal, invited_goals
from .wording import ALLY, KEEP_OUT, SUPPORT, Terms

# Every level weighs a deal with this much effort, so that none is easily cheated.
GUESSES, TRIES = 12, 25


@lru_cache(maxsize=4)
def _borders(atlas: Atlas) -> dict[str, frozenset[str]]:
    """By province, over land and sea alike."""
    return {
        code: frozenset(
            province_of(site)
            for sites in (
                entry.get("army", ()),
                entry.get("fleet", ()),
                *entry.get("coasts", {}).values(),
            )
            for site in sites
        )
        for code, entry in atlas.document["provinces"].items()
    }


class Prospects:
    def __init__(self, power: Power, atlas: Atlas, dice: Dice) -> None:
        self.atlas, self.name, self.borders = (
            atlas,
            atlas.board.powers[power.number],
            _borders(atlas),
        )
        self.survivors = {name for name, number in atlas.powers.items() if power.survives(number)}
        self.position = before_next_moves(power.position)
        self.is_moving = self.position is power.position
        facts = self.position.describe()
        self.units: dict[str, list[str]] = facts["units"]
        self.posts = {
            province_of(unit.split()[1]): power
            for power in self.units
            for unit in self.units[power]
        }
        self.owners = {code: power for power, codes in facts["centers"].items() for code in codes}
        self.centers = {
            code for code, entry in atlas.document["provinces"].items() if entry.get("center")
        }
        self._secret = bytes(dice.below(256) for _ in range(8))
        self._weighed: dict[object, tuple[int, list[Order]]] = {}

    # The lie of the land

    def holdings(self, power: str) -> set[str]:
        """Where it has a centre or a unit."""
        places = (*self.posts.items(), *self.owners.items())
        return {code for code, holder in places if holder == power}

    def reach(self, power: str, moves: int) -> set[str]:
        """The provinces within so many borders of its units."""
        near = {code for code, holder in self.posts.items() if holder == power}
        for _ in range(moves):
            near = near.union(*map(self.borders.__getitem__, near))
        return near

    def neighbours(self, power: str) -> list[str]:
        near = self.reach(power, 2)
        return [each for each in self.atlas.powers if each != power and near & self.holdings(each)]

    def near_winner(self) -> str | None:
        """Another power with three quarters of the centres that win."""
        others = (name for name in self.atlas.powers if name != self.name)
        leader = max(others, key=self.count)
        return leader if 4 * self.count(leader) >= 3 * self.position.board.victory else None

    def count(self, power: str) -> int:
        return self.position.center_count(self.atlas.powers[power])

    # Deals as orders

    def closed(self, deal: Deal, power: str, deals: Iterable[Deal]) -> set[str]:
        """Where a deal keeps one of its two powers from going."""
        other = deal.partner if power == self.name else self.name
        places = set(deal.terms.names if deal.terms.kind == KEEP_OUT else ())
        places = self.holdings(other) if deal.terms.is_truce else places
        places -= invited_goals(deals, deal.partner)
        return {code for code in places if self.owners.get(code) != power}

    def supported(self, terms: Terms) -> Order:
        """The order that is to be supported. Its unit must be there."""
        data = dict(zip(("at", "to"), terms.names, strict=False))
        data |= {"type": terms.unit} if terms.unit else {}
        owner = self.atlas.powers[self.posts[province_of(terms.names[0])]]
        return from_step(self.position.board, owner, "move" if "to" in data else "hold", data)

    def supports(self, terms: Terms, power: str) -> list[Order]:
        """The legal orders by which a power could give a support."""
        data = dict(zip(("other", "to"), terms.names, strict=False))
        data |= {"other_type": terms.unit} if terms.unit else {}
        board, number = self.position.board, self.atlas.powers[power]
        orders = (
            from_step(board, number, "support", data | {"type": kind, "at": site})
            for kind, site in map(str.split, self.units.get(power, ()))
        )
        return list(filter(self.is_legal, orders))

    def is_legal(self, order: Order) -> bool:
        return Promises(self.position).pledge(order)

    def pledges(self, deals: Sequence[Deal]) -> dict[Deal, list[Order]]:
        """The orders that each support adds. One that cannot be given with the rest is left out."""
        promises, pledged = Promises(self.position), dict[Deal, list[Order]]()
        for deal in (deal for deal in deals if deal.terms.kind == SUPPORT):
            pair, owner = (
                {self.name, deal.partner},
                self.posts.get(province_of(deal.terms.names[0])),
            )
            if owner not in pair:
                continue
            [helper] = pair - {owner}
            is_shared = any(other.terms.names == deal.terms.names for other in pledged)
            moves = [] if is_shared else [self.supported(deal.terms)]
            # A unit on a centre is the likelier to stay in any case.
            supports = sorted(self.supports(deal.terms, helper), key=self._is_off_center)
            if all(map(promises.pledge, moves)) and (
                aid := next(filter(promises.pledge, supports), None)
            ):
                pledged[deal] = [*moves, aid]
        return pledged

    def _is_off_center(self, order: Order) -> bool:
        return province_of(order.data()["at"]) not in self.centers

    def promises(self, deals: Sequence[Deal], betrayed: str | None = None) -> Promises:
        """The power may go where it likes against one that it has `betrayed`."""
        promises, numbers = Promises(self.position), self.atlas.powers
        for deal in deals:
            for power in {self.name, deal.partner} - {self.name * (deal.partner == betrayed)}:
                for code in self.closed(deal, power, deals):
                    promises.bar(numbers[power], self.position.board.sites[code])
            if deal.terms.kind == ALLY:
                promises.hunt(numbers[self.name], numbers[deal.terms.names[0]])
        for order in chain(*self.pledges(deals).values()):
            promises.pledge(order)
        if leader := self.near_winner():
            promises.hunt(numbers[self.name], numbers[leader])
        return promises

    def weigh(self, deals: Sequence[Deal], betrayed: str | None = None) -> tuple[int, list[Order]]:
        """The best plan's worth in hundredths of a centre, and its orders."""
        key = frozenset(deal[:2] for deal in deals), betrayed
        if key not in self._weighed:
            power, dice = self.atlas.powers[self.name], Dice(self._secret, "deals")
            promises = self.promises(deals, betrayed)
            self._weighed[key] = weigh_moves(self.position, power, dice, GUESSES, TRIES, promises)
        return self._weighed[key]
