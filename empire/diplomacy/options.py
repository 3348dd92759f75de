"""The options of a game or a judge, as given by `--set`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..errors import BadInput
from ..reading.options import option_name, read_choice
from ..reading.text import fold_case, read_json
from ..ruleset import Json, Option
from .world.atlas import Atlas, open_atlas, standard_atlas
from .world.flaws import Flaw

DISORDERS = ("owned", "home")
OPTIONS = (
    Option("board", "standard", "A board file"),
    Option("disorder", "owned", "Remove the units farthest from an owned centre, or from home"),
)


class Terms(NamedTuple):
    """All that decides how a position is played."""

    atlas: Atlas
    prototype: bool = False
    disorder: str = "owned"


def read_options(prototype: bool, options: Mapping[str, object]) -> Terms:
    chosen: dict[str, object] = {option.name: option.default for option in OPTIONS}
    rules = "calhamer" if prototype else "diplomacy"
    chosen |= {option_name(rules, key, chosen): value for key, value in options.items()}
    disorder = read_choice("disorder", fold_case(str(chosen["disorder"])), DISORDERS)
    board = chosen["board"]
    if board == "standard":
        return Terms(standard_atlas(), prototype, disorder)
    document = read_json(Path(board)) if isinstance(board, str | os.PathLike) else board
    try:
        atlas = open_atlas(document)
        atlas.require_printable()
    except Flaw as flaw:
        raise bad_board(flaw) from None
    if name := _unfit_power(atlas, prototype):
        raise BadInput(
            "bad-board",
            f"In the board, powers.{name}: the 1958 rules need capital and units_1958. "
            "Add them, or use --rules diplomacy.",
        )
    return Terms(atlas, prototype, disorder)


def stored_terms(prototype: bool, options: Json, board: object) -> Terms:
    """Those of a first event, which are in their one proper spelling. It names no file to read."""
    try:
        atlas = open_atlas(board)
    except Flaw as flaw:
        raise bad_board(flaw) from None
    if options.keys() != {option.name for option in OPTIONS} or _unfit_power(atlas, prototype):
        raise ValueError("the options or the board are not for these rules")
    return Terms(atlas, prototype, read_choice("disorder", options["disorder"], DISORDERS))


def _unfit_power(atlas: Atlas, prototype: bool) -> str | None:
    for name, entry in atlas.document["powers"].items() if prototype else ():
        if "capital" not in entry or not entry["units_1958"]:
            return str(name)
    return None


def bad_board(flaw: Flaw) -> BadInput:
    return BadInput("bad-board", f"In the board, {flaw}. Mend it and try again.")
