"""The `.map` files of the `diplomacy` Python package, as its README_MAPS.txt describes them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ...reading.text import quote, read_text
from ...ruleset import Json
from .atlas import province_of, standard_atlas
from .flaws import Flaw

MAX_FILES = 16  # a map and those that it uses
MAX_LINES = 10_000  # of each

_TERRAINS = ("LAND", "COAST", "PORT", "WATER", "SHUT")
_BEGIN = re.compile(r"(SPRING|FALL|WINTER) ([0-9]{1,4}) (MOVEMENT|RETREATS?|ADJUSTMENTS?)")


class MapFile(NamedTuple):
    board: Json  # as a board file of our own, not yet checked
    start: Json  # the `phase` and the `centers` of its opening
    builds_anywhere: bool


class _Place(NamedTuple):
    terrain: str
    admits_fleets: bool
    neighbours: list[str]  # as written, since their case says who may cross
    line: str


@dataclass
class _Power:
    aliases: list[str]
    line: str
    centers: list[str] = field(default_factory=list)
    homes: list[str] | None = None  # where they are not its centres
    owned: list[str] | None = None  # likewise
    is_dummy: bool = False


def read_map(path: Path) -> MapFile:
    """Or a Flaw."""
    draft = _Draft()
    for line, words in _lines(path, []):
        try:
            draft.take(line, words)
        except ValueError as problem:
            raise Flaw(line, str(problem)) from None
    return draft.finish(path.stem[:40])


def _lines(path: Path, used: list[Path]) -> Iterator[tuple[str, list[str]]]:
    """Where each directive is, and its words. A file that is used is read in its place."""
    used.append(path)
    lines = read_text(path).splitlines()
    if len(lines) > MAX_LINES:
        raise Flaw(path.name, f"it may have at most {MAX_LINES:,} lines")
    for number, text in enumerate(lines, 1):
        line, words = f"line {number} of {path.name}", text.replace("=", " = ").split()
        if not words or words[0].startswith("#"):
            continue
        if words[0].upper() not in ("USE", "USES", "MAP") or "=" in words:
            yield line, words
            continue
        for name in words[1:]:
            other = path.parent / (name if "." in name else f"{name}.map")
            if other in used or len(used) == MAX_FILES:
                raise Flaw(line, f"a map may use {MAX_FILES - 1} files, and each only once")
            if not other.is_file():
                raise Flaw(line, f"it uses {quote(other.name)}, which must be put beside it")
            yield from _lines(other, used)


def power_name(word: str) -> str:
    """Ours for one of the package's, which may have a hyphen."""
    return re.sub("[^A-Z]", "", word.upper())


class _Draft:
    """A later directive overrides an earlier one. `take` raises ValueError, fit to show."""

    def __init__(self) -> None:
        self._names: dict[str, list[str]] = {}  # by code: the full name, then the others
        self._places: dict[str, _Place] = {}  # by site
        self._powers: dict[str, _Power] = {}
        self._units: dict[str, tuple[str, str]] = {}  # by province: the power and the unit
        self._unowned: dict[str, str] = {}  # centres, and the lines that name them
        self._current: str | None = None
        self._phase, self._victory, self._builds_anywhere = "S1901M", 0, False

    def take(self, line: str, words: list[str]) -> None:
        verb, *rest = " ".join(words).upper().replace(",", " ").split() or [""]
        if "=" in words:
            self._name(words)
        elif verb in _TERRAINS:
            if len(words) < 2 or rest[1:2] not in ([], ["ABUTS"]):
                raise ValueError(f"write it like {verb} BUR ABUTS PAR MUN")
            admits_fleets = verb in ("COAST", "PORT", "WATER") and not words[1].islower()
            self._places[words[1].upper()] = _Place(verb, admits_fleets, words[3:], line)
        elif verb == "DROP":
            self._drop(rest)
        elif verb in ("BEGIN", "VICTORY", "RULE", "RULES"):
            self._set_rule(verb, rest)
        elif verb in ("UNOWNED", "NEUTRAL") or (verb == "CENTERS" and self._current is None):
            self._current = None
            for code in rest:
                self._unowned[code.lstrip("-")] = line
                if code.startswith("-"):
                    del self._unowned[code.lstrip("-")]
        elif verb in ("DUMMY", "DUMMIES"):
            for name in self._chosen(rest):
                self._powers[name].is_dummy = True
        elif verb == "UNPLAYED":
            for name in self._chosen(rest):
                del self._powers[name]
                self._disarm(name)
            self._current = None
        elif verb in ("A", "F", "UNITS", "OWNS", "CENTERS", "INHABITS", "HOME", "HOMES"):
            self._equip(verb, rest)
        else:
            self._declare(line, words[0], " ".join(words[1:]))

    def _name(self, words: list[str]) -> None:
        name, _, others = " ".join(words).partition("=")
        if not (name and others) or "=" in others:
            raise ValueError("write it like Burgundy = bur burg")
        code, *aliases = others.split()
        # One with a question mark is ambiguous, and coasts are read after any name.
        aliases = [each.replace("+", " ") for each in aliases if not re.search("[?/(]", each)]
        self._names[code.upper()] = [name.strip(), *aliases]

    def _drop(self, codes: list[str]) -> None:
        def stays(site: str) -> bool:
            return not {site.upper(), province_of(site.upper())} & set(codes)

        self._places = {
            site: place._replace(neighbours=list(filter(stays, place.neighbours)))
            for site, place in self._places.items()
            if stays(site)
        }
        self._units = {code: unit for code, unit in self._units.items() if stays(code)}
        self._unowned = {code: line for code, line in self._unowned.items() if stays(code)}
        for power in self._powers.values():
            for held in (power.centers, power.homes or [], power.owned or []):
                held[:] = filter(stays, held)

    def _set_rule(self, verb: str, words: list[str]) -> None:
        if verb == "BEGIN":
            if not (match := _BEGIN.fullmatch(" ".join(words))):
                raise ValueError("write it like BEGIN SPRING 1901 MOVEMENT")
            self._phase = f"{match[1][0]}{int(match[2]):04d}{match[3][0]}"
        elif verb == "VICTORY":
            if len(set(words)) != 1 or not re.fullmatch("[1-9][0-9]{0,3}", words[0]):
                raise ValueError("give one number of centres, for all years")
            self._victory = int(words[0])
        elif {"BUILD_ANY", "!BUILD_ANY"} & set(words):
            self._builds_anywhere = "BUILD_ANY" in words

    def _chosen(self, words: list[str]) -> list[str]:
        if not words:
            return [self._own()]
        names = [power_name(word) for word in words if word not in ("ALL", "EXCEPT")]
        for name in names:
            if name not in self._powers:
                raise ValueError(f"there is no power {quote(name)}")
        return [name for name in self._powers if (name in names) != (words[0] == "ALL")]

    def _own(self) -> str:
        if self._current is None:
            raise ValueError("it must follow the line that names a power")
        return self._current

    def _disarm(self, name: str) -> None:
        self._units = {code: unit for code, unit in self._units.items() if unit[0] != name}

    def _equip(self, verb: str, codes: list[str]) -> None:
        name = self._own()
        power = self._powers[name]
        if verb == "UNITS":
            self._disarm(name)
        elif verb in ("OWNS", "CENTERS"):
            power.owned = (power.owned or [] if verb == "OWNS" else []) + codes
        elif verb in ("INHABITS", "HOME", "HOMES"):
            power.homes = (power.homes or [] if verb == "INHABITS" else []) + codes
        elif len(codes) == 1:
            self._units[province_of(codes[0])] = name, f"{verb} {codes[0]}"
        else:
            raise ValueError(f"write a unit like {verb} PAR")

    def _declare(self, line: str, word: str, rest: str) -> None:
        match = re.fullmatch(r"(?:\(([^:)]*)[^)]*\))?([^()]*)", rest)
        if match is None or not power_name(word):
            raise ValueError("it is no directive, and no power with its centres")
        self._current = power_name(word)
        power = self._powers.setdefault(self._current, _Power([], line))
        power.aliases += [match[1].replace("+", " ").title()] if match[1] else []
        for code in match[2].upper().split():
            power.centers = [each for each in power.centers if each != code.lstrip("-")]
            if code.startswith("-"):
                self._unowned[code.lstrip("-")] = line
            else:
                power.centers.append(code)

    def finish(self, name: str) -> MapFile:
        centers, owners = dict(self._unowned), {}
        powers: Json = {}
        for key, power in self._powers.items():
            homes = power.centers if power.homes is None else power.homes
            owners[key] = homes if power.owned is None else power.owned
            centers |= dict.fromkeys([*power.centers, *homes, *owners[key]], power.line)
            units = [unit for owner, unit in self._units.values() if owner == key]
            powers[key] = {"aliases": power.aliases, "home": homes, "units": units}
            powers[key] |= {"dummy": True} if power.is_dummy else {}
        if not (provinces := self._provinces()):
            raise Flaw(name, "no line gives a province, as LAND BUR ABUTS PAR MUN would")
        for code, line in centers.items():
            if code not in provinces:
                raise Flaw(line, f"{quote(code)} is no province, so cannot be a centre")
            provinces[code]["center"] = True
        shut = (site for site, place in self._places.items() if place.terrain == "SHUT")
        board = {
            "name": name,
            "victory": self._victory or len(centers) // 2 + 1,
            "impassable": [self._names.get(code, [code])[0] for code in shut],
            "powers": powers,
            "provinces": provinces,
        }
        return MapFile(board, {"phase": self._phase, "centers": owners}, self._builds_anywhere)

    def _provinces(self) -> Json:
        provinces: Json = {}
        for site, place in self._places.items():
            code, _, coast = site.partition("/")
            for other in (code, *place.neighbours):
                if other.upper() not in self._places:
                    raise Flaw(place.line, f"no line gives the terrain of {quote(other)}")
            if place.terrain == "SHUT":
                continue
            name, *aliases = self._names.get(code, [code])
            entry = provinces.setdefault(code, {"name": name, "aliases": aliases})
            if coast:
                entry.setdefault("coasts", {})[coast] = self._by_sea(site)
                continue
            entry |= {"army": self._by_land(site)} if place.terrain != "WATER" else {}
            entry |= {"fleet": self._by_sea(site)} if place.admits_fleets else {}
            entry |= {"port": True} if place.terrain == "PORT" else {}
        usual = standard_atlas().document["provinces"]
        if provinces.keys() == usual.keys():  # so the terminal's map will serve
            return {code: entry | {"at": usual[code]["at"]} for code, entry in provinces.items()}
        return provinces

    def _by_land(self, code: str) -> list[str]:
        """An army cannot walk to a neighbour that is written like Bal."""
        beside = (each.upper() for each in self._places[code].neighbours if not each.istitle())
        return [
            province_of(site)
            for site in beside
            if self._places[site].terrain in ("LAND", "COAST", "PORT")
        ]

    def _by_sea(self, site: str) -> list[str]:
        """A fleet cannot sail to one that is written like bal."""
        beside = (each.upper() for each in self._places[site].neighbours if each[0].isupper())
        return [other for other in beside if self._places[other].admits_fleets]
