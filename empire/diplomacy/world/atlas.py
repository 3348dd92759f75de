"""Board files: reading one, and saying exactly what is wrong with it."""

import re
from functools import cache, cached_property, lru_cache
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from ...reading.text import is_printable, is_storable, quote, read_json, suggest
from ...ruleset import Json
from ..known import LIMITS, MAX_FORCES, Board
from .flaws import Flaw

if TYPE_CHECKING:
    from ..orders.gazetteer import Gazetteer

STANDARD_NAME = "standard"
STANDARD = Path(__file__).with_name(f"{STANDARD_NAME}.json")
COASTS = ("NC", "SC", "EC", "WC")
MAX_GRID = 40
LIMITS_OF_VERSION_1 = {"sites": 256, "powers": 16}

_FIELDS = {
    "board": ("name", "victory", "impassable", "powers", "provinces"),
    "power": ("aliases", "home", "units", "capital", "bases", "units_1958", "dummy"),
    "province": ("name", "center", "at", "army", "fleet", "coasts", "aliases", "port"),
}
_POWER_TEXTS = ("aliases", "units", "units_1958")


def province_of(site: str) -> str:
    return site.partition("/")[0]


class Atlas:
    """A sound board: the file's contents with every list spelled out, and the compiled tables."""

    def __init__(self, document: object) -> None:
        self.document = _check_board(document)
        self.board = Board(self.document)
        self.powers = {name: number for number, name in enumerate(self.board.powers)}

    @cached_property
    def gazetteer(self) -> "Gazetteer":
        from ..orders.gazetteer import Gazetteer

        return Gazetteer(self.document)

    @cached_property
    def _chart(self) -> bytes:
        provinces = {
            code: {field: value for field, value in entry.items() if field != "aliases"}
            for code, entry in sorted(self.document["provinces"].items())
        }
        powers = {
            name: {field: entry[field] for field in ("home", "capital", "bases") if field in entry}
            for name, entry in sorted(self.document["powers"].items())
        }
        facts = {"name": self.document["name"], "victory": self.board.victory}
        return orjson.dumps(facts | {"powers": powers, "provinces": provinces})

    def needs_version_2(self) -> bool:
        board = self.document
        return (
            len(self.board.sites) > LIMITS_OF_VERSION_1["sites"]
            or len(self.powers) > LIMITS_OF_VERSION_1["powers"]
            or any("port" in entry for entry in board["provinces"].values())
            or any("dummy" in entry for entry in board["powers"].values())
        )

    def without_dummies(self) -> "Atlas":
        powers = {
            name: {field: value for field, value in entry.items() if field != "dummy"}
            for name, entry in self.document["powers"].items()
        }
        return open_atlas(self.document | {"powers": powers}) if self.board.dummies else self

    def require_printable(self) -> None:
        """For a new board only: a stored one must not be judged by this Python's Unicode tables."""
        board = self.document
        names = {"name": [board["name"]], "impassable": board["impassable"]}
        for code, entry in board["provinces"].items():
            names[f"provinces.{code}.name"] = [entry["name"]]
            names[f"provinces.{code}.aliases"] = entry["aliases"]
        for power, entry in board["powers"].items():
            names |= {f"powers.{power}.{field}": entry[field] for field in _POWER_TEXTS}
        for field, texts in names.items():
            for text in filterfalse(is_printable, texts):
                raise _bad_text(text, field)

    def aliases(self) -> Json:
        """The names that orders may use and the chart leaves out."""
        board = self.document
        return {"impassable": list(board["impassable"])} | {
            part: {key: [*each["aliases"]] for key, each in board[part].items() if each["aliases"]}
            for part in ("powers", "provinces")
        }

    def chart(self) -> Any:
        """What a view says of the board, in a copy that the caller may keep."""
        return orjson.loads(self._chart)


@cache
def standard_atlas() -> Atlas:
    return open_atlas(read_json(STANDARD))


def open_atlas(document: object) -> Atlas:
    """Or a Flaw."""
    try:
        return _open_atlas(orjson.dumps(document, option=orjson.OPT_SORT_KEYS))
    except orjson.JSONEncodeError:
        raise Flaw("top level", "it must be plain JSON") from None


@lru_cache(maxsize=4)
def _open_atlas(text: bytes) -> Atlas:
    return Atlas(orjson.loads(text))


def _entry(value: object, field: str, shape: str, *required: str) -> Json:
    if not isinstance(value, dict):
        raise Flaw(field, "it must be an object")
    for name in value:
        if name not in _FIELDS[shape]:
            known = ", ".join(_FIELDS[shape])
            raise Flaw(field, f"{quote(name)} is no field of a {shape}, which has {known}")
    for name in required:
        if name not in value:
            raise Flaw(field, f"{name} is missing")
    return dict(value)


def _table(value: object, field: str, key_form: str, most: int) -> Json:
    if not isinstance(value, dict) or not 0 < len(value) <= most:
        raise Flaw(field, f"it must be an object with 1 to {most} entries")
    for key in value:
        if not re.fullmatch(key_form, key):
            raise Flaw(field, f"{quote(key)} must be a short word in capitals")
    return value


def _text(value: object, field: str) -> str:
    if not (isinstance(value, str) and _is_plain(value) and 0 < len(value.strip(" ")) <= 40):
        raise _bad_text(value, field)
    return value


def _is_plain(text: str) -> bool:
    """The same as `is_storable`, and quicker for the hundreds of ASCII words of a board."""
    return text.isprintable() if text.isascii() else is_storable(text)


def _bad_text(value: object, field: str) -> Flaw:
    return Flaw(field, f"{quote(value)} must be text of 1 to 40 printable characters")


def _texts(value: object, field: str) -> list[str]:
    if not isinstance(value, list):
        raise Flaw(field, "it must be a list")
    return [_text(each, field) for each in value]


def _flag(entry: Json, name: str, field: str) -> bool:
    value = entry.get(name, False)
    if type(value) is not bool:
        raise Flaw(f"{field}.{name}", "it must be true or false")
    return value


def _codes(value: object, field: str) -> list[str]:
    """A list of places, which may be written as one string."""
    words = value.replace(",", " ").split() if isinstance(value, str) else value
    return sorted({code.strip().upper() for code in _texts(words, field)})


def _check_board(document: object) -> Json:
    board = _entry(document, "top level", "board", "name", "victory", "powers", "provinces")
    _text(board["name"], "name")
    board["impassable"] = _texts(board.get("impassable", []), "impassable")
    table = _table(board["provinces"], "provinces", "[A-Z][A-Z0-9]{1,5}", LIMITS["sites"])
    provinces = {code: _check_province(entry, f"provinces.{code}") for code, entry in table.items()}
    _check_borders(provinces)
    centers = sum(entry.get("center", False) for entry in provinces.values())
    if centers > MAX_FORCES:
        raise Flaw("provinces", f"at most {MAX_FORCES} may be centres")
    if type(board["victory"]) is not int or not 0 < board["victory"] <= centers:
        raise Flaw("victory", f"it must be a number from 1 to {centers}, the count of centres")
    table = _table(board["powers"], "powers", "[A-Z]{2,20}", LIMITS["powers"])
    free = {code for code, entry in provinces.items() if entry.get("center")}
    powers = {
        name: _check_power(entry, f"powers.{name}", provinces, free)
        for name, entry in table.items()
    }
    if sum(not entry.get("dummy") for entry in powers.values()) < 2:
        raise Flaw("powers", "a game needs at least two")
    return board | {"provinces": provinces, "powers": powers}


def _check_province(value: object, field: str) -> Json:
    entry = _entry(value, field, "province", "name")
    _text(entry["name"], f"{field}.name")
    entry["aliases"] = _texts(entry.get("aliases", []), f"{field}.aliases")
    _flag(entry, "center", field)
    if _flag(entry, "port", field) and not ("army" in entry and entry.get("fleet")):
        raise Flaw(f"{field}.port", "a port has both army and fleet")
    match entry.get("at", [0, 0]):
        case [int(x), int(y)] if 0 <= x < MAX_GRID and 0 <= y < MAX_GRID:
            pass
        case _:
            raise Flaw(f"{field}.at", f"it must be [column, row], each from 0 to {MAX_GRID - 1}")
    for way in ("army", "fleet"):
        if way in entry:
            entry[way] = _codes(entry[way], f"{field}.{way}")
    if "coasts" in entry:
        coasts = entry["coasts"]
        if not (isinstance(coasts, dict) and len(coasts) > 1 and set(coasts) <= set(COASTS)):
            raise Flaw(f"{field}.coasts", f"it must have two or more of {', '.join(COASTS)}")
        if "fleet" in entry or "army" not in entry:
            raise Flaw(field, "a province with coasts has army, and no fleet")
        entry["coasts"] = {
            coast: _codes(codes, f"{field}.coasts.{coast}") for coast, codes in coasts.items()
        }
    if not (entry.get("fleet") or "army" in entry):
        raise Flaw(field, "land has army, and a sea has fleet; this has neither")
    return entry


def _check_borders(provinces: Json) -> None:
    army = {code: entry["army"] for code, entry in provinces.items() if "army" in entry}
    fleet = {code: entry["fleet"] for code, entry in provinces.items() if "fleet" in entry}
    coasts = {
        f"{code}/{coast}": codes
        for code, entry in provinces.items()
        for coast, codes in entry.get("coasts", {}).items()
    }
    if len(provinces) + len(coasts) > LIMITS["sites"]:
        raise Flaw("provinces", f"with their coasts they must be at most {LIMITS['sites']}")
    for way, borders in (("army", army), ("fleet", fleet | coasts)):
        for site, neighbours in borders.items():
            code, _, coast = site.partition("/")
            field = f"provinces.{code}.{f'coasts.{coast}' if coast else way}"
            if len(neighbours) > LIMITS["borders"]:
                raise Flaw(field, f"it may have at most {LIMITS['borders']} borders")
            for other in neighbours:
                if other not in borders or province_of(other) == code:
                    hint = suggest(other, borders.keys() - {other}).rstrip("?")
                    raise Flaw(field, f"no {way} could go to {quote(other)}{hint and '.'}{hint}")
                if site not in borders[other]:
                    raise Flaw(field, f"it has {other}, but {other} does not have {site}")


def _check_power(value: object, field: str, provinces: Json, free: set[str]) -> Json:
    """Its home centres are taken out of those that are `free`."""
    entry = _entry(value, field, "power", "home", "units")
    _flag(entry, "dummy", field)
    for name in _POWER_TEXTS:
        entry[name] = _texts(entry.get(name, []), f"{field}.{name}")
    entry["home"] = _codes(entry["home"], f"{field}.home")
    for code in entry["home"]:
        if code not in free or "army" not in provinces[code]:
            raise Flaw(f"{field}.home", f"{quote(code)} is no centre on land, or is another's home")
        free.remove(code)
    if "capital" in entry and entry["capital"] not in entry["home"]:
        raise Flaw(f"{field}.capital", f"{quote(entry['capital'])} is not one of its home centres")
    entry["bases"] = _codes(entry.get("bases", []), f"{field}.bases")
    for site in entry["bases"]:
        code, _, coast = site.partition("/")
        port = provinces[code] if code in entry["home"] else {}
        if not (port.get("coasts", {}).get(coast) if "/" in site else port.get("fleet")):
            raise Flaw(f"{field}.bases", f"{quote(site)} is no coast of one of its home centres")
    return entry
