"""A game without the log: the same play, for looking ahead, tuning and learning."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from .play import views
from .play.acts import new_hosting
from .play.playable import Playable
from .play.setup import Scenario, new_secret, new_setup
from .play.table import BareTable
from .play.turns import Play
from .ruleset import find_ruleset
from .shapes import Outcome


class Simulation(Playable):
    """A game with no log, hashes or file. Get it from `create`, `imagine` or `Game.simulate`.

    The methods that it shares with `Game` have the same arguments and results, but it has no past.
    """

    def __init__(self, play: Play) -> None:
        self._table = BareTable(play)

    @classmethod
    def create(
        cls,
        rules: str = "deluxe",
        players: Sequence[str] = (),
        seed: str | None = None,
        options: Mapping[str, object] | None = None,
        scenario: Scenario | None = None,
        max_turns: int | None = None,
        *,
        press: str = "open",
    ) -> Self:
        """The game that `Game.create` would start."""
        setup = new_setup(rules, players, seed, options or {}, scenario, None, max_turns)
        setup = setup._replace(hosting=new_hosting(None, None, press))
        ruleset = find_ruleset(setup.rules)
        return cls(Play(ruleset, setup, ruleset.begin(setup)))

    @classmethod
    def imagine(cls, view: Mapping[str, Any], seed: str | None = None) -> Self:
        """A whole world that agrees with one seat's view. The seed picks the rest, and the dice."""
        from .play.imagining import imagine

        return cls(imagine(view, new_secret(seed)))

    def copy(self) -> Self:
        """The same game from here on, with the same dice. Neither affects the other."""
        return type(self)(self._table.now().copy())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    @property
    def turn(self) -> int:
        return self._table.now().state.turn

    @property
    def outcome(self) -> Outcome | None:
        return views.outcome(self._table.now().state)
