"""The master's look-ahead: with an army near a capital, it plays several plans out.

It is handed the position, which every seat knows, and never the state. Each world that it imagines
is that position under the real rules, with a secret drawn from the computer's own dice.
"""

from collections.abc import Iterator
from itertools import chain, islice, product
from typing import NamedTuple

from .._core import EVERYONE, Dice
from ..ruleset import Briefing, Step, Weights
from .ai import play_turn
from .ai._ai import Temper, appraise, sieges
from .ai.temper import TUNING, master, pressing
from .known import DIRECTIONS, Position, allows
from .rules import DrakeState, imagined

FUTURES = 6  # the runs of dice that a plan must do well on
ROUNDS = 3  # in each
MOST_MARCHES = 32  # that it tries in a turn
FINALISTS = 3  # the plans that go on from one future to the next

# All that an army can do with two dice, but to come back to where it was.
MARCHES = [[one] for one in DIRECTIONS] + [
    [DIRECTIONS[one], DIRECTIONS[two]] for one, two in product(range(4), repeat=2) if one != two ^ 2
]


class Plan(NamedTuple):
    steps: list[Step]
    world: DrakeState  # as they leave it
    temper: Temper  # of the seat's turns that follow


def play_master(position: Position, briefing: Briefing) -> Iterator[Step]:
    weights = briefing.weights or TUNING.levels["master"]
    if weights["tension"] and not position.choosing():
        attacking, attacked = sieges(position, weights["tension"])
        if attacking or attacked:
            return iter(LookAhead(position, weights, briefing.dice).choose(attacking, attacked))
    return play_turn(position, master(weights), briefing.dice)


class LookAhead:
    """One turn's. Every plan meets the same futures, so that only the plans differ."""

    def __init__(self, position: Position, weights: Weights, dice: Dice) -> None:
        self._position, self._weights, self._dice = position, weights, dice
        self._secrets = [b"%d" % dice.below(1 << 30) for _ in range(FUTURES)]
        self._usual = self._plan(master(weights), [])
        self._pars: dict[bytes, int] = {}

    def choose(self, attacking: bool, attacked: bool) -> list[Step]:
        """The planner's own steps, unless others stay well ahead in one future after another."""
        doubt = self._weights["doubt"]
        others = [self._plan(temper, []) for temper in pressing(self._weights) if attacking]
        present = appraise(self._position, self._position.mover)
        if attacked and self._par(self._secrets[0]) < present - doubt:
            openings = islice(self._marches(), MOST_MARCHES)
            others += (self._plan(self._usual.temper, opening) for opening in openings)
        distinct = {plan.world.save(): plan for plan in reversed([self._usual, *others])}
        leads = [(0, plan) for plan in distinct.values() if plan is not self._usual]
        for played, secret in enumerate(self._secrets, 1):
            leads = [
                (lead + self._play_out(plan, secret) - self._par(secret), plan)
                for lead, plan in leads
            ]
            leads.sort(key=lambda each: -each[0])
            leads = [each for each in leads[:FINALISTS] if each[0] > doubt * played]
        return (leads[0][1] if leads else self._usual).steps

    def _plan(self, temper: Temper, opening: list[Step]) -> Plan:
        world, steps = imagined(self._position), []
        for step in chain(opening, play_turn(world.position, temper, self._dice)):
            world.play(self._position.mover, *step)
            steps.append(step)
        return Plan(steps, world, temper)

    def _marches(self) -> Iterator[list[Step]]:
        """Each move of each army, after as many of the usual steps as it takes to have built it."""
        world, seat, tried = imagined(self._position), self._position.mover, set()
        for taken, step in enumerate(self._usual.steps):
            for army in world.position.units:
                if (army.owner, army.type) == (seat, "army") and army.id not in tried:
                    tried.add(army.id)
                    for march in MARCHES:
                        move = {"unit": army.id, "steps": march}
                        if allows(world.position, "move", move):
                            yield [*self._usual.steps[:taken], Step("move", move)]
            world.play(seat, *step)

    def _par(self, secret: bytes) -> int:
        if secret not in self._pars:
            self._pars[secret] = self._play_out(self._usual, secret)
        return self._pars[secret]

    def _play_out(self, plan: Plan, secret: bytes) -> int:
        """How the seat stands after a few rounds, if its rivals play as it would."""
        world, seat = plan.world.copy(), self._position.mover
        world.change_dice(secret)
        position = world.position
        for _ in range(ROUNDS * len(world.seats) - 1):
            throw = world.due()
            if throw is None or sum(not position.captors(side) for side in position.sides) < 2:
                break
            world.play(EVERYONE, *throw)
            mover = position.mover
            temper = (plan if mover == seat else self._usual).temper
            for step in play_turn(position, temper, self._dice):
                world.play(mover, *step)
        return appraise(position, seat)
