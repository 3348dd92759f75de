"""The Gymnasium environment, in which one learner plays against computers."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..errors import BadInput
from ..play.computers import require_level
from ..play.setup import Scenario
from ..reading.text import find_name, quote
from ..shapes import View
from .episode import Observation, action_number
from .series import RENDER_MODES, Series, checked_seed, needs_reset, usual_seats

ID = "Empire-v0"


class OpenActions(spaces.Discrete):
    """A `Discrete` whose `sample()` keeps to the open actions, for callers that know no mask.

    Seeding often comes before a reset, which would change what is open. So from then until the
    next observation it gives only the pass, which is always open.
    """

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.open: NDArray[np.int8] | None = None

    def seed(self, seed: int | None = None) -> Any:
        if seed is not None:
            self.open = None
        return super().seed(seed)

    def sample(self, mask: Any = None, *weights: Any, **named: Any) -> np.int64:
        if mask is not None or weights or named:
            return super().sample(mask, *weights, **named)
        return self.start if self.open is None else super().sample(self.open)


class SingleAgentEnv(gymnasium.Env[Observation, np.int64]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012
    action_space: OpenActions

    def __init__(
        self,
        rules: str = "deluxe",
        options: Mapping[str, object] | None = None,
        scenario: Scenario | None = None,
        max_turns: int | None = None,
        players: Sequence[str] = (),
        render_mode: str | None = None,
        *,
        seat: str | None = None,
        opponent: str | None = None,
    ) -> None:
        if players and (seat or opponent):
            raise BadInput(
                "bad-player", "`players` says who plays each seat. Leave out `seat` and `opponent`."
            )
        players = players or _against(usual_seats(rules, options), seat, opponent or "standard")
        self._series = series = Series(rules, players, options, scenario, max_turns, render_mode)
        if len(series.agents) > 1:
            raise BadInput(
                "bad-player",
                'There is one learner. Give every other seat a level, as in "blue:easy".',
            )
        [(self.seat, self._number)] = series.agents.items()
        self.render_mode, self._is_over = render_mode, False
        self.action_names, self.plane_names = series.action_names, series.plane_names
        self.observation_space = series.observation_space()
        self.action_space = OpenActions(len(self.action_names))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options` is unused: a game's options fix the spaces, so they are given to `gym_env`."""
        super().reset(seed=(seed := checked_seed(seed)))
        self._series.start(seed, self.np_random)
        self._is_over = False
        return self._observe(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, seat = self._series.episode, self._number
        if self._is_over:
            raise needs_reset()
        # A learner that was beaten before its first decision passes, and so learns of it.
        if episode.seat is not None or action_number(action, len(self.action_names)):
            episode.act(action)
        if episode.seat is not None:
            return self._observe(), 0.0, False, False, {}
        self._is_over, truncated = True, episode.is_truncated(seat)
        return self._observe(), episode.finished[seat], not truncated, truncated, episode.info()

    def _observe(self) -> Observation:
        observation = self._series.episode.observe(self._number)
        observation["action_mask"][0] = not self._is_over
        self.action_space.open = observation["action_mask"].copy()
        return observation

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask of the latest observation, as sb3-contrib's MaskablePPO asks for it."""
        episode = self._series.episode
        if episode.seat is None:
            return np.arange(len(self.action_names)) < (not self._is_over)
        return np.array(episode.decider.mask, np.bool_)

    def view(self) -> View:
        """What the learner's seat knows, as `Game.view` gives it."""
        return self._series.episode.view(self._number)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the episode so far as a new game file."""
        self._series.episode.save(Path(path))

    def render(self) -> Any:
        return self._series.render()


def _against(seats: list[str], seat: str | None, level: str) -> list[str]:
    learner = seats[0] if seat is None else find_name(str(seat), seats)
    if learner is None:
        raise BadInput(
            "unknown-seat", f"There is no seat {quote(seat)}. The seats are: {', '.join(seats)}."
        )
    return [name if name == learner else f"{name}:{require_level(level)}" for name in seats]


def gym_env(rules: str = "deluxe", **arguments: Any) -> SingleAgentEnv:
    """A `SingleAgentEnv` as `gymnasium.make` gives it, which is with its `spec`."""
    return cast(SingleAgentEnv, gymnasium.make(ID, rules=rules, **arguments))


# It checks its own calls, and any wrapper would hide `action_masks` and `save`.
gymnasium.register(ID, f"{__name__}:SingleAgentEnv", order_enforce=False, disable_env_checker=True)
