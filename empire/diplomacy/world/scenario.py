"""Positions as JSON: the start of a game, a scenario, or a case for the judge."""

import re
from collections.abc import Callable, Mapping

from ...errors import MalformedOrder
from ...reading.text import quote
from ...ruleset import Json
from ..known import KINDS, MAX_FORCES, PHASE_LETTERS, Position
from ..options import Terms
from .atlas import Atlas
from .flaws import Flaw

FIRST_PHASE = "S1901M"
FIELDS = ("phase", "units", "centers", "dislodged", "retreats", "capitals")

_SEASONS = {letters: number for number, letters in enumerate(PHASE_LETTERS)}
_PHASE = re.compile(r"([SFW])([0-9]{4})([MRA])")


def opening(terms: Terms) -> Position:
    atlas, field = terms.atlas, "units_1958" if terms.prototype else "units"
    units = {name: entry[field] for name, entry in atlas.document["powers"].items()}
    position = read_position(terms, {"phase": FIRST_PHASE, "units": {}} | (terms.start or {}))
    _each(atlas, units, "powers", lambda power, text: position.place(power, *_unit(atlas, text)))
    return position


def write_position(position: Position) -> Json:
    return position.describe() | ({"capitals": position.capitals()} if position.prototype else {})


def read_position(terms: Terms, document: object, phase: int | None = None) -> Position:
    """A `phase` that is given stands in place of the document's."""
    atlas = terms.atlas
    if not isinstance(document, Mapping):
        raise Flaw("top level", "it must be an object with phase and units")
    if "units" not in document:
        raise Flaw("units", 'it is missing; give it like {"FRANCE": ["A PAR"]}')
    phase = read_phase(document.get("phase"), "phase") if phase is None else phase
    position = Position(atlas.board, terms.prototype, phase)
    position.homeward, position.walks = terms.disorder == "home", terms.via == "land"
    position.anywhere, position.last_year = terms.builds == "anywhere", terms.last_year
    position.explicit, position.betrays = terms.intent == "via", terms.dislodge_own == "via"
    centers = document.get("centers")
    if centers is None:
        centers = {name: entry["home"] for name, entry in atlas.document["powers"].items()}
    capitals = _mapping(document.get("capitals", {}), "capitals")
    retreats = _mapping(document.get("retreats", {}), "retreats")

    def dislodge(power: int, text: object) -> None:
        listed = retreats.get(str(text))
        exits = [_site(atlas, place) for place in listed] if isinstance(listed, list) else None
        position.place_dislodged(power, *_unit(atlas, text), exits)

    _each(atlas, centers, "centers", lambda power, text: position.grant(power, _site(atlas, text)))
    _each(
        atlas,
        {name: [text] for name, text in capitals.items()},
        "capitals",
        lambda power, text: position.move_capital(power, _site(atlas, text)),
    )
    units = document["units"]
    _each(atlas, units, "units", lambda power, text: position.place(power, *_unit(atlas, text)))
    _each(atlas, document.get("dislodged", {}), "dislodged", dislodge)
    if sum(map(position.unit_count, atlas.powers.values())) > MAX_FORCES:
        raise Flaw("units", f"there may be at most {MAX_FORCES}")
    return position


def read_phase(text: object, field: str) -> int:
    match = _PHASE.fullmatch(text.strip().upper()) if isinstance(text, str) else None
    if match is None or match[1] + match[3] not in _SEASONS:
        fault = "it is missing" if text is None else f"{quote(text)} is no phase"
        raise Flaw(field, f"{fault}; write it like S1901M, S1901R, F1901M, F1901R or W1901A")
    return int(match[2]) * len(_SEASONS) + _SEASONS[match[1] + match[3]]


def read_power(atlas: Atlas, name: object, field: str) -> int:
    known = name if name in atlas.powers else atlas.gazetteer.power(str(name))
    if not isinstance(known, str):
        raise Flaw(field, f"{quote(name)} is none of {', '.join(atlas.powers)}")
    return atlas.powers[known]


def _each(atlas: Atlas, table: object, field: str, act: Callable[[int, object], None]) -> None:
    """Act on each item of each power's list, and blame the item for what goes wrong."""
    for name, items in _mapping(table, field).items():
        power = read_power(atlas, name, field)
        if not isinstance(items, list):
            raise Flaw(f"{field}.{name}", "it must be a list")
        for item in items:
            try:
                act(power, item)
            except (MalformedOrder, ValueError) as problem:
                raise Flaw(f"{field}.{name}", f"{quote(item)} will not do: {problem}") from None


def _mapping(value: object, field: str) -> Json:
    if not isinstance(value, dict):
        raise Flaw(field, "it must be an object")
    return value


def _unit(atlas: Atlas, text: object) -> tuple[int, int]:
    kind, _, code = str(text).partition(" ")
    if kind not in KINDS or code not in atlas.board.sites:
        unit = _spelled(atlas, text)
        if "type" not in unit:
            raise ValueError("a unit is written like A PAR or F STP/SC")
        kind, code = unit["type"], unit["at"]
    return KINDS.index(kind), atlas.board.sites[code]


def _site(atlas: Atlas, text: object) -> int:
    sites = atlas.board.sites
    return sites[text if isinstance(text, str) and text in sites else _spelled(atlas, text)["at"]]


def _spelled(atlas: Atlas, text: object) -> Json:
    from ..orders.spelling import read_unit  # late, as most positions are canonical

    if not isinstance(text, str):
        raise ValueError("it must be text")
    return read_unit(atlas.gazetteer, text)
