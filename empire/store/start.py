"""The first event: a game's setup as it is logged, and read back."""

from typing import Any

import orjson

from .._core import State
from ..errors import MALFORMED, BadInput, DamagedGame, EmpireError
from ..play.acts import check_hosting
from ..play.setup import SECRET_BYTES, check_setup
from ..reading.text import quote
from ..ruleset import Hosting, Json, Player, Ruleset, Setup, find_ruleset
from .rows import Event


def start_data(setup: Setup) -> Json:
    players = [player._asdict() for player in setup.players]
    data = setup._asdict() | {"players": players, "secret": setup.secret.hex()}
    del data["hosting"]  # which format 1 does not have
    return data if setup.hosting == Hosting() else data | {"hosting": setup.hosting._asdict()}


def read_start(event: Event | None) -> tuple[Ruleset[Any, Any], Setup, State]:
    """The rules, the setup and the first state of a stored game."""
    if event is None or (event.seq, event.kind) != (1, "start"):
        raise DamagedGame(1, "the first event is missing")
    try:
        data = orjson.loads(event.data)
        ruleset = find_ruleset(data["rules"])
        if data["version"] not in range(1, ruleset.version + 1):
            raise BadInput(
                "newer-game",
                f"The game uses version {quote(data['version'])} of the {ruleset.name} rules, and "
                f"this Empire has version {ruleset.version}. Upgrade Empire.",
            )
        players = tuple(Player(**player) for player in data["players"])
        hosting = check_hosting(Hosting(**data.get("hosting", {})))
        secret = bytes.fromhex(data["secret"])
        setup = Setup(**data | {"players": players, "secret": secret, "hosting": hosting})
        if len(setup.secret) != SECRET_BYTES:
            raise ValueError("the secret has the wrong length")
        check_setup(ruleset, setup, stored=True)
        return ruleset, setup, ruleset.begin(setup)
    except (EmpireError, *MALFORMED) as error:
        if isinstance(error, BadInput) and error.code in ("newer-game", "unknown-rules"):
            raise
        raise DamagedGame(1, "the first event is malformed") from error
