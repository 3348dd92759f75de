"""The first event: making it from what a user asked for, and reading it back."""

import hashlib
import os
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import orjson

from .._core import LAST_TURN, Dice, State
from ..errors import MALFORMED, BadInput, DamagedGame, EmpireError
from ..reading.text import fold_case, quote, read_json, suggest
from ..ruleset import KINDS, Json, Player, Ruleset, Setup, find_ruleset
from ..store.log import Event

UNDO_MODES = ("free", "fair", "off")
RESERVED_NAMES = ("all", "neutral", "referee")
MAX_NAME = 20
SECRET_BYTES = 32

Scenario = Mapping[str, Any] | str | os.PathLike[str]


def new_setup(
    rules: str,
    players: Sequence[str],
    seed: str | None,
    options: Mapping[str, object],
    scenario: Scenario | None,
    undo: str | None,
    max_turns: int | None,
) -> Setup:
    ruleset = find_ruleset(rules)
    seated = tuple(ruleset.seat([parse_player(text) for text in players], options))
    people = sum(player.kind == "human" for player in seated)
    setup = Setup(
        rules=ruleset.name,
        version=ruleset.version,
        players=seated,
        undo=fold_case(undo) if undo else "fair" if people > 1 else "free",
        max_turns=ruleset.default_max_turns if max_turns is None else max_turns,
        options={},
        secret=os.urandom(SECRET_BYTES) if seed is None else derive_secret(str(seed)),
        position={},
    )
    check_setup(ruleset, setup)
    drawn: object = scenario
    if isinstance(scenario, str | os.PathLike):
        drawn = read_json(Path(scenario)) or {}  # a file that holds `null` is still a scenario
    chosen, position = ruleset.prepare(setup.seats, options, drawn, Dice(setup.secret, "world"))
    return setup._replace(options=chosen, position=position)


def derive_secret(seed: str) -> bytes:
    text = "empire seed\n" + unicodedata.normalize("NFC", seed)
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()


def parse_player(text: str) -> Player:
    name, _, kind = text.partition(":")
    return Player(unicodedata.normalize("NFC", name.strip()), fold_case(kind) or "human")


def check_setup(ruleset: Ruleset[Any, Any], setup: Setup) -> None:
    for player in setup.players:
        check_player(player)
    if len({fold_case(name) for name in setup.seats}) < len(setup.seats):
        raise BadInput("bad-player", "Two seats have the same name. Give each its own.")
    if len(setup.seats) not in ruleset.seat_range:
        raise BadInput(
            "bad-player",
            f"{ruleset.title} takes {ruleset.seat_range[0]} to {ruleset.seat_range[-1]} seats, "
            f"not {len(setup.seats)}. Give -p once for each: -p red -p blue:standard.",
        )
    if setup.undo not in UNDO_MODES:
        raise BadInput("bad-option", f"Undo is free, fair or off, not {quote(setup.undo)}.")
    limit = setup.max_turns
    if limit is not None and not (type(limit) is int and 1 <= limit <= LAST_TURN):
        raise BadInput(
            "bad-option", f"A turn limit is a number from 1 to {LAST_TURN}, not {quote(limit)}."
        )


def check_player(player: Player) -> None:
    name = player.name
    if not (0 < len(name) <= MAX_NAME and ("_" + name[0] + name.replace("-", "")).isidentifier()):
        raise BadInput(
            "bad-player",
            f"{quote(name)} cannot name a seat. Use up to {MAX_NAME} letters, digits, - and _.",
        )
    if fold_case(name) in RESERVED_NAMES:
        raise BadInput("bad-player", f"The name {name} is reserved. Choose another.")
    if player.kind not in KINDS:
        raise BadInput(
            "bad-player",
            f"{quote(player.kind)} is no kind of player.{suggest(player.kind, KINDS)} "
            f"The kinds are: {', '.join(KINDS)}.",
        )


def start_data(setup: Setup) -> Json:
    players = [player._asdict() for player in setup.players]
    return setup._asdict() | {"players": players, "secret": setup.secret.hex()}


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
        setup = Setup(**data | {"players": players, "secret": bytes.fromhex(data["secret"])})
        if len(setup.secret) != SECRET_BYTES:
            raise ValueError("the secret has the wrong length")
        check_setup(ruleset, setup)
        return ruleset, setup, ruleset.begin(setup)
    except (EmpireError, *MALFORMED) as error:
        if isinstance(error, BadInput) and error.code in ("newer-game", "unknown-rules"):
            raise
        raise DamagedGame(1, "the first event is malformed") from error
