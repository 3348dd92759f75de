"""Every game as a PettingZoo or a Gymnasium environment. Nothing else imports this package."""

try:
    import gymnasium  # noqa: F401
    import numpy  # noqa: F401
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"empire.env needs {error.name}. Install Empire with its `learn` extra: "
        "in its source folder, pip install '.[learn]'",
        name=error.name,
    ) from None

from .multi_agent import MultiAgentEnv, env
from .single_agent import SingleAgentEnv, gym_env

__all__ = ["MultiAgentEnv", "SingleAgentEnv", "env", "gym_env"]
