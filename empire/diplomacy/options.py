"""The options of a game or a judge, as given by `--set`."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..errors import BadInput
from ..reading.options import option_name, read_choice, wrong_value
from ..reading.text import fold_case, read_json
from ..ruleset import Json, Option
from .world.atlas import Atlas, open_atlas, standard_atlas
from .world.flaws import Flaw

# Of the rules. The second has more options and boards, and plays the last turn's retreats.
VERSION = 2
LAST_YEAR = 9999

# The first of each is the default.
CHOICES = {
    "disorder": ("owned", "home"),
    "via": ("convoy", "land"),
    "intent": ("fleet", "via"),
    "dislodge_own": ("never", "via"),
    "builds": ("home", "anywhere"),
}
OPTIONS_OF_1958 = (
    Option("board", "standard", "A board file: JSON, or a .map of the diplomacy package"),
    Option("disorder", "owned", "Remove the units farthest from an owned centre, or from home"),
    Option("last_year", "none", "End the game once this year is decided"),
)
OPTIONS = (
    *OPTIONS_OF_1958,
    Option("via", "convoy", "An army ordered VIA needs a convoy, or without one goes by land"),
    Option("intent", "fleet", "An army that could walk sails if its own fleet or only VIA says so"),
    Option(
        "dislodge_own", "never", "Or via: a power may help a VIA attack to dislodge its own unit"
    ),
    Option("builds", "home", "Build in home centres, or anywhere: in any centre that is owned"),
)


class Terms(NamedTuple):
    """All that decides how a position is played."""

    atlas: Atlas
    prototype: bool = False
    disorder: str = "owned"
    via: str = "convoy"
    intent: str = "fleet"
    dislodge_own: str = "never"
    builds: str = "home"
    last_year: int = 0  # for none
    start: Json | None = None  # a `phase` and `centers` that the board opens with

    def needs_version_2(self) -> bool:
        return len(self.logged()) > 2 or self.atlas.needs_version_2()

    def logged(self) -> Json:
        """The options of a first event. Version 1 has the first two alone."""
        chosen = {name: getattr(self, name) for name in (*CHOICES, "last_year")}
        return {"board": self.atlas.document["name"], "disorder": self.disorder} | {
            name: value for name, value in chosen.items() if value != self._field_defaults[name]
        }


def name_options(prototype: bool, options: Mapping[str, object]) -> Json:
    """Those that were given, by their proper names."""
    rules, known = ("calhamer", OPTIONS_OF_1958) if prototype else ("diplomacy", OPTIONS)
    names = [option.name for option in known]
    return {option_name(rules, key, names): value for key, value in options.items()}


def read_options(prototype: bool, options: Mapping[str, object]) -> Terms:
    given = name_options(prototype, options)
    chosen: Json = {
        name: read_choice(name, fold_case(str(given[name])), choices)
        for name, choices in CHOICES.items()
        if name in given
    }
    year = fold_case(str(given.get("last_year", "none")))
    if year != "none":
        if not (re.fullmatch("[0-9]{1,4}", year) and int(year)):
            raise wrong_value("last_year", year, f"a year from 1 to {LAST_YEAR}, such as 1907")
        chosen["last_year"] = int(year)
    try:
        terms = _read_board(prototype, given.get("board", "standard"))
    except Flaw as flaw:
        raise bad_board(flaw) from None
    if name := _unfit_power(terms.atlas, prototype):
        raise BadInput(
            "bad-board",
            f"In the board, powers.{name}: the 1958 rules need capital and units_1958. "
            "Add them, or use --rules diplomacy.",
        )
    return terms._replace(**chosen)


def _read_board(prototype: bool, board: object) -> Terms:
    if board == "standard":
        return Terms(standard_atlas(), prototype)
    if not isinstance(board, str | os.PathLike):
        terms = Terms(open_atlas(board), prototype)
    elif Path(board).suffix.lower() != ".map":
        terms = Terms(open_atlas(read_json(Path(board))), prototype)
    else:
        from .world.map_file import read_map

        document, start, builds_anywhere = read_map(Path(board))
        builds = CHOICES["builds"][builds_anywhere]
        terms = Terms(open_atlas(document), prototype, builds=builds, start=start)
    terms.atlas.require_printable()
    return terms


def stored_terms(prototype: bool, options: Json, board: object) -> Terms:
    """Those of a first event, which are in their one proper spelling. It names no file to read."""
    try:
        atlas = open_atlas(board)
    except Flaw as flaw:
        raise bad_board(flaw) from None
    known = {option.name for option in (OPTIONS_OF_1958 if prototype else OPTIONS)}
    if not {"board", "disorder"} <= options.keys() <= known or _unfit_power(atlas, prototype):
        raise ValueError("the options or the board are not for these rules")
    chosen: Json = {
        name: read_choice(name, options[name], choices)
        for name, choices in CHOICES.items()
        if name in options
    }
    year = options.get("last_year", 0)
    if type(year) is not int or not 0 <= year <= LAST_YEAR:
        raise ValueError("the last year is no year")
    return Terms(atlas, prototype, last_year=year, **chosen)


def _unfit_power(atlas: Atlas, prototype: bool) -> str | None:
    for name, entry in atlas.document["powers"].items() if prototype else ():
        if "capital" not in entry or not entry["units_1958"]:
            return str(name)
    return None


def bad_board(flaw: Flaw) -> BadInput:
    return BadInput("bad-board", f"In the board, {flaw}. Mend it and try again.")
