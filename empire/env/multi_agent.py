"""The PettingZoo environment, in which each seat that no computer plays is an agent."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..errors import BadInput
from ..play.setup import Scenario
from ..shapes import View
from .episode import Episode, Observation
from .series import RENDER_MODES, Series, checked_seed, needs_reset, usual_seats


class MultiAgentEnv(AECEnv[str, Observation, Any]):
    """It checks its own calls, so it needs none of PettingZoo's wrappers."""

    def __init__(
        self,
        rules: str = "deluxe",
        options: Mapping[str, object] | None = None,
        scenario: Scenario | None = None,
        max_turns: int | None = None,
        players: Sequence[str] = (),
        render_mode: str | None = None,
    ) -> None:
        players = players or usual_seats(rules, options)
        self._series = series = Series(rules, players, options, scenario, max_turns, render_mode)
        self._random = np.random.default_rng()
        self.metadata = {
            "name": "empire_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.action_names, self.plane_names = series.action_names, series.plane_names
        self.possible_agents, self.agents = list(series.agents), []
        self.observation_spaces = {agent: series.observation_space() for agent in series.agents}
        self.action_spaces = {
            agent: spaces.Discrete(len(self.action_names)) for agent in series.agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        self._series.seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        self._series.seat(agent)
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` is unused: a game's options fix the spaces, so they are given to `env`."""
        if (seed := checked_seed(seed)) is not None:
            self._random = np.random.default_rng(seed)
        self._episode = self._series.start(seed, self._random)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._select(self._episode)

    def step(self, action: int | None) -> None:
        episode = self._under_way()
        agent = self.agent_selection
        if not (self.terminations[agent] or self.truncations[agent]):
            episode.act(action)
            self._select(episode)
        elif action is None:
            self._was_dead_step(None)
        else:
            raise BadInput("bad-action", f"{agent} has finished. Retire it with `step(None)`.")

    def _select(self, episode: Episode) -> None:
        """Agents that have just finished are rewarded, and come before the seat that decides."""
        if episode.seat is not None:
            self.agent_selection = episode.state.seats[episode.seat]
        if not episode.finished:
            return
        for agent in self.agents:
            seat = self._series.agents[agent]
            if seat in episode.finished:
                self.rewards[agent] = self._cumulative_rewards[agent] = episode.finished[seat]
                self.truncations[agent] = episode.is_truncated(seat)
                self.terminations[agent] = not self.truncations[agent]
                self.infos[agent] = episode.info()
        if episode.seat is None:
            self.agent_selection = self.agents[0]
        self._deads_step_first()

    def _under_way(self) -> Episode:
        if not self.agents:
            raise needs_reset()
        return self._episode

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._under_way()
        return super().agent_iter(max_iter)

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        episode, agent = self._under_way(), self.agent_selection
        return (
            episode.observe(self._series.agents[agent]) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def observe(self, agent: str) -> Observation:
        return self._series.episode.observe(self._series.seat(agent))

    def view(self, agent: str) -> View:
        """What the agent's seat knows, as `Game.view` gives it."""
        return self._series.episode.view(self._series.seat(agent))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the episode so far as a new game file."""
        self._series.episode.save(Path(path))

    def render(self) -> str:
        return self._series.render()

    def close(self) -> None:
        """Nothing is held open."""


env = MultiAgentEnv  # the name that PettingZoo's users look for
