"""What both kinds of environment share: one choice of game, and its episodes one after another."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium import spaces

from ..errors import BadInput
from ..play.setup import Scenario, load_scenario, new_setup
from ..reading.text import quote
from ..ruleset import LEVELS, Setup, find_ruleset
from .episode import Episode

DEFAULT_MAX_TURNS = 300  # so that every episode ends
RENDER_MODES = ["ansi"]


def usual_seats(rules: str, options: Mapping[str, object] | None) -> list[str]:
    """The seats of a game for which no players are named."""
    return [player.name for player in find_ruleset(str(rules)).seat([], _options(options))]


def _options(options: object) -> dict[str, object]:
    if options is not None and not isinstance(options, Mapping):
        raise BadInput("bad-option", "Give `options` as a dict of each option's name and value.")
    return deepcopy(dict(options or {}))


def checked_seed(seed: object) -> int | None:
    if seed is None:
        return None
    if not isinstance(seed, Integral) or int(seed) < 0:
        raise BadInput("bad-option", f"Give a whole number from 0 as the seed, not {quote(seed)}.")
    return int(seed)


class Series:
    def __init__(
        self,
        rules: str,
        players: Sequence[str],
        options: Mapping[str, object] | None,
        scenario: Scenario | None,
        max_turns: int | None,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise BadInput(
                "bad-option", f'Give render_mode "ansi" or None, not {quote(render_mode)}.'
            )
        if not isinstance(players, list | tuple) or not all(isinstance(p, str) for p in players):
            raise BadInput("bad-player", 'Give `players` as a list, such as ["red", "blue:easy"].')
        # Read once, so that the spaces cannot change.
        scenario = load_scenario(find_ruleset(str(rules)), scenario)
        limit = DEFAULT_MAX_TURNS if max_turns is None else max_turns
        self._rules, self._players, self._limit = str(rules), tuple(players), limit
        self._options, self._scenario = _options(options), deepcopy(scenario)
        self._episode: Episode | None = None
        self.render_mode = render_mode

        setup = self._setup(0)
        ruleset = find_ruleset(setup.rules)
        state = ruleset.begin(setup)
        self.agents = {
            player.name: seat
            for seat, player in enumerate(setup.players)
            if player.kind not in LEVELS and state.in_play(seat)
        }
        if state.winners is not None:
            raise BadInput(
                "bad-scenario", "The game is over before it begins. Give two seats some pieces."
            )
        if not self.agents:
            raise BadInput(
                "bad-player",
                "No seat is left for an agent. Name one that has pieces, and give it no level.",
            )
        decider = ruleset.decider(ruleset.knowledge(state, min(self.agents.values())))
        self.action_names, self.plane_names = decider.actions, tuple(decider.planes)
        self._highest, self._shape = list(decider.planes.values()), decider.shape

    def _setup(self, seed: int) -> Setup:
        return new_setup(
            self._rules, self._players, str(seed), self._options, self._scenario, None, self._limit
        )

    def observation_space(self) -> spaces.Space[Any]:
        highest = np.multiply.outer(self._highest, np.ones(self._shape)).astype(np.uint8)
        return spaces.Dict(
            observation=spaces.Box(0, highest, dtype=np.uint8),
            action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
        )

    def start(self, seed: int | None, random: np.random.Generator) -> Episode:
        self._episode = Episode(self._setup(int(random.integers(2**63)) if seed is None else seed))
        return self._episode

    @property
    def episode(self) -> Episode:
        if self._episode is None:
            raise needs_reset()
        return self._episode

    def seat(self, agent: Any) -> int:
        if agent not in self.agents:
            raise BadInput(
                "unknown-seat",
                f"There is no agent {quote(agent)}. The agents are: {', '.join(self.agents)}.",
            )
        return self.agents[agent]

    def render(self) -> str:
        if self.render_mode is None:
            raise BadInput("bad-option", 'To render, make the environment with render_mode="ansi".')
        return self.episode.describe()


def needs_reset() -> BadInput:
    return BadInput("needs-reset", "No episode is under way. Call `reset()` to begin one.")
