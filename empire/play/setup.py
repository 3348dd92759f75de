"""All that is needed to begin a game, made from what a user asked for."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from .._core import LAST_TURN, Dice
from ..errors import BadInput
from ..reading.options import parse_player
from ..reading.text import find_name, fold_case, is_storable, quote, read_text, suggest
from ..ruleset import KINDS, Player, Ruleset, Setup, find_ruleset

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
    named: Sequence[Player] = [parse_player(text) for text in players]
    drawn, limit = load_scenario(ruleset, scenario), None
    if drawn is not None:
        named, limit = ruleset.stage(drawn, named)
    seated = tuple(ruleset.seat(named, options))
    people = sum(player.kind == "human" for player in seated)
    setup = Setup(
        rules=ruleset.name,
        version=ruleset.version,
        players=seated,
        undo=fold_case(undo) if undo else "fair" if people > 1 else "free",
        max_turns=limit or ruleset.default_max_turns if max_turns is None else max_turns,
        options={},
        secret=new_secret(seed),
        position={},
    )
    check_setup(ruleset, setup)
    dice = Dice(setup.secret, "world")
    chosen, position = ruleset.prepare(setup.seats, options, drawn, dice, seed is not None)
    setup = setup._replace(options=chosen, position=position)
    return setup._replace(version=ruleset.version_for(setup))


def load_scenario(ruleset: Ruleset[Any, Any], scenario: Scenario | None) -> Any:
    """As unchecked JSON. A string names a file, or if there is none, one that the game ships."""
    if not isinstance(scenario, str | os.PathLike):
        return scenario
    path, names = Path(scenario), ruleset.scenarios()
    is_a_word = isinstance(scenario, str) and re.fullmatch(r"\w{1,30}", scenario)
    if names and is_a_word and (not os.path.lexists(path) or path.is_dir()):
        if name := find_name(scenario, names):
            return ruleset.shipped_scenario(name)
        raise BadInput(
            "bad-file" if path.is_dir() else "no-such-file",
            f"There is no file or scenario {quote(scenario)}.{suggest(str(scenario), names)} "
            f"Give a file, or one of: {', '.join(names)}.",
        )
    return ruleset.parse_scenario(read_text(path), str(path))


def new_secret(seed: str | None) -> bytes:
    if seed is None:
        return os.urandom(SECRET_BYTES)
    text = "empire seed\n" + unicodedata.normalize("NFC", str(seed))
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()


def check_setup(ruleset: Ruleset[Any, Any], setup: Setup, stored: bool = False) -> None:
    """A `stored` game may come from a Python with other Unicode tables, so they are not asked."""
    for player in setup.players:
        check_player(player, stored)
    if len({_folded(name, stored) for name in setup.seats}) < len(setup.seats):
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


def _folded(name: str, stored: bool) -> str:
    return name.encode().lower().decode() if stored else fold_case(name)


def check_player(player: Player, stored: bool = False) -> None:
    name = player.name
    word = re.sub(r"[^\x00-\x7f]", "x", name) if stored and is_storable(name) else name
    if not (0 < len(name) <= MAX_NAME and ("_" + word[0] + word.replace("-", "")).isidentifier()):
        raise BadInput(
            "bad-player",
            f"{quote(name)} cannot name a seat. Use up to {MAX_NAME} letters, digits, - and _.",
        )
    if _folded(name, stored) in RESERVED_NAMES:
        raise BadInput("bad-player", f"The name {name} is reserved. Choose another.")
    if player.kind not in KINDS:
        raise BadInput(
            "bad-player",
            f"{quote(player.kind)} is no kind of player.{suggest(player.kind, KINDS)} "
            f"The kinds are: {', '.join(KINDS)}.",
        )
