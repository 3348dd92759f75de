"""Positions as JSON: the start of a game, a scenario, or a case for the judge."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ..errors import MalformedOrder
from ..ruleset import Json
from ..text import quote
from .atlas import Atlas
from .board import KINDS
from .options import Terms
from .position import MAX_FORCES, PHASE_FORMS, Position

FIRST_PHASE = "S1901M"
FIELDS = ("phase", "units", "centers", "dislodged", "retreats", "capitals")

_SEASONS = {form[0] + form[-1]: number for number, form in enumerate(PHASE_FORMS)}
_PHASE = re.compile(r"([SFW])([0-9]{4})([MRA])")


class BadField(Exception):
    """A fault in a document. Whoever knows which document it is words the error."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field}: {problem.rstrip('.')}")
        self.field, self.problem = field, problem


def opening(terms: Terms) -> Position:
    atlas, field = terms.atlas, "units_1958" if terms.prototype else "units"
    units = {name: entry[field] for name, entry in atlas.document["powers"].items()}
    position = read_position(terms, {"phase": FIRST_PHASE, "units": {}})
    _place(atlas, position, units, f"powers.{{}}.{field}")
    return position


def write_position(position: Position) -> Json:
    return position.describe() | ({"capitals": position.capitals()} if position.prototype else {})


def read_position(terms: Terms, document: object) -> Position:
    atlas = terms.atlas
    if not isinstance(document, Mapping):
        raise BadField("top level", "it must be an object with phase and units")
    if "units" not in document:
        raise BadField("units", 'it is missing; give it like {"FRANCE": ["A PAR"]}')
    position = Position(atlas.board, terms.prototype, read_phase(document.get("phase"), "phase"))
    position.homeward = terms.disorder == "home"
    centers = document.get("centers")
    if centers is None:
        centers = {name: entry["home"] for name, entry in atlas.document["powers"].items()}
    for power, name, texts in by_power(atlas, centers, "centers"):
        for text in texts:
            with _blaming(f"centers.{name}", text):
                position.grant(power, _locate(atlas, text))
    for name, text in _mapping(document.get("capitals", {}), "capitals").items():
        with _blaming(f"capitals.{name}", text):
            position.move_capital(read_power(atlas, name, "capitals"), _locate(atlas, text))
    _place(atlas, position, _mapping(document["units"], "units"), "units.{}")
    retreats = _mapping(document.get("retreats", {}), "retreats")
    for power, name, texts in by_power(atlas, document.get("dislodged", {}), "dislodged"):
        for text in texts:
            with _blaming(f"dislodged.{name}", text):
                unit = _read_unit(atlas, text)
                listed = retreats.get(text)
                exits = [_locate(atlas, to) for to in listed] if isinstance(listed, list) else None
                position.place_dislodged(power, *unit, exits)
    if sum(map(position.unit_count, atlas.powers.values())) > MAX_FORCES:
        raise BadField("units", f"there may be at most {MAX_FORCES}")
    return position


def read_phase(text: object, field: str) -> int:
    match = _PHASE.fullmatch(text.strip().upper()) if isinstance(text, str) else None
    if match is None or match[1] + match[3] not in _SEASONS:
        fault = "it is missing" if text is None else f"{quote(text)} is no phase"
        raise BadField(field, f"{fault}; write it like S1901M, S1901R, F1901M, F1901R or W1901A")
    return int(match[2]) * len(_SEASONS) + _SEASONS[match[1] + match[3]]


def read_power(atlas: Atlas, name: object, field: str) -> int:
    known = name if name in atlas.powers else atlas.gazetteer.power(str(name))
    if not isinstance(known, str):
        raise BadField(field, f"{quote(name)} is none of {', '.join(atlas.powers)}")
    return atlas.powers[known]


def by_power(atlas: Atlas, value: object, field: str) -> Iterator[tuple[int, str, list[object]]]:
    for name, items in _mapping(value, field).items():
        power = read_power(atlas, name, field)
        if not isinstance(items, list) and items is not None:
            raise BadField(f"{field}.{name}", "it must be a list")
        yield power, name, items or []


def _mapping(value: object, field: str) -> Json:
    if not isinstance(value, dict):
        raise BadField(field, "it must be an object")
    return value


def _place(atlas: Atlas, position: Position, units: Json, field: str) -> None:
    for power, name, texts in by_power(atlas, units, "units"):
        for text in texts:
            with _blaming(field.format(name), text):
                position.place(power, *_read_unit(atlas, text))


@contextmanager
def _blaming(field: str, value: object) -> Iterator[None]:
    try:
        yield
    except (MalformedOrder, ValueError) as problem:
        raise BadField(field, f"{quote(value)} will not do: {problem}") from None


def _read_unit(atlas: Atlas, text: object) -> tuple[int, int]:
    kind, _, code = str(text).partition(" ")
    if kind not in KINDS or code not in atlas.board.sites:
        unit = _spelled(atlas, text)
        if "type" not in unit:
            raise ValueError("a unit is written like A PAR or F STP/SC")
        kind, code = unit["type"], unit["at"]
    return KINDS.index(kind), atlas.board.sites[code]


def _locate(atlas: Atlas, text: object) -> int:
    sites = atlas.board.sites
    return sites[text if isinstance(text, str) and text in sites else _spelled(atlas, text)["at"]]


def _spelled(atlas: Atlas, text: object) -> Json:
    from .spelling import read_unit  # late, as most positions are canonical

    if not isinstance(text, str):
        raise ValueError("it must be text")
    return read_unit(atlas.gazetteer, text)
