"""Order text: reading it, and writing a step out again."""

import re
from collections.abc import Collection

from ...reading.order_words import SQUARE, UNIT, parse_order, read_direction, read_unit
from ...reading.text import quote, suggest
from ...ruleset import Json, OrderForm, Step
from ..known import CORNERS, DIRECTIONS, GOODS, KINDS

FORMS = (
    OrderForm("capital", "X,Y", "Choose a wheat square as your capital.", "9,6"),
    OrderForm(
        "move", "UNIT DIRECTION... [carry GOOD] [with DIE]", "Step n, e, s or w.", "P1 e e n"
    ),
    OrderForm(
        "goto", "UNIT PLACE [carry GOOD] [with DIE]", "Go there, over several turns.", "P1 wheat"
    ),
    OrderForm("wake", "UNIT", "Give up its `goto`.", "P1"),
    OrderForm("auto", "", "Spend the dice on each `goto` now.", ""),
    OrderForm("produce", "GOOD", "On doubles: one on each such mine.", "oil"),
    OrderForm("build", "PLACE PIECE", "Make a piece from the goods there.", "12,5 merchant"),
    OrderForm("fortify", "PLACE CORNER", "Put a fort on nw, ne, se or sw.", "12,5 nw"),
    OrderForm("load", "SHIP [UNIT | [N] GOOD]...", "In port: take these, or all.", "M1 P2 2 oil"),
    OrderForm("unload", "SHIP [UNIT | [N] GOOD]...", "In port: land these, or all.", "M1"),
    OrderForm("bomb", "AIRPLANE", "On doubles: bomb its square.", "F1"),
    OrderForm(
        "scrap", "UNIT GOOD | UNIT bomb | PLACE CORNER GOOD", "Get one good back.", "M1 steel"
    ),
    OrderForm("steal", "PLACE", "Loot a petrified seat there.", "P1"),
    OrderForm("permit", "SEAT", "Let a seat cross your forts.", "blue"),
    OrderForm("revoke", "SEAT", "Close your forts to a seat again.", "blue"),
    OrderForm("end", "", "End your turn. Unspent dice go to each `goto`.", ""),
    OrderForm("resign", "", "Give up, and leave the board.", ""),
)
BUILT = tuple(kind for kind in KINDS if kind not in ("population", "fort"))

_ALSO = {"chemical": "chemicals", "plane": "airplane", "aeroplane": "airplane"}
_INSTEAD = {
    "ship": "a ship is a merchant or a battleship",
    "fort": "a fort is made with `fortify`",
    "population": "population comes of throwing seven",
    "wheat": "wheat feeds population, and is never a good",
}
_COUNT = re.compile(r"\d{1,6}")


def parse(text: str) -> Step:
    """An order whose `place` is still as typed, since it means nothing without a position."""
    return parse_order(text, FORMS, _arguments)


def _arguments(form: OrderForm, words: list[str]) -> Json:
    words = SQUARE.sub(r" \1,\2 ", " ".join(words)).split()  # a square is one word
    extras = _extras(words) if form.verb in ("move", "goto") else {}
    match form.verb, [word for word in words if word != "for" or form.verb != "scrap"]:
        case "move", [unit, *steps] if steps:
            steps = [read_direction(step, DIRECTIONS) for step in steps]
            return {"unit": read_unit(unit), "steps": steps, **extras}
        case "goto", [unit, place]:
            return {"unit": read_unit(unit), "place": place, **extras}
        case "capital" | "steal", [place]:
            return {"place": place}
        case "produce", [good]:
            return {"good": _good(good)}
        case "build", [place, piece]:
            return {"place": place, "type": _one_of(piece, BUILT)}
        case "fortify", [place, corner]:
            return {"place": place, "corner": read_direction(corner, CORNERS)}
        case "load" | "unload", [ship, *cargo]:
            return {"unit": read_unit(ship), **_cargo(cargo)}
        case "bomb" | "wake", [unit]:
            return {"unit": read_unit(unit)}
        case "scrap", [unit, "bomb"] | [unit, "bomb", "chemicals"]:
            return {"unit": read_unit(unit), "bomb": True, "good": "chemicals"}
        case "scrap", [unit, good]:
            return {"unit": read_unit(unit), "good": _good(good)}
        case "scrap", [place, corner, good]:
            return {"place": place, "corner": read_direction(corner, CORNERS), "good": _good(good)}
        case "permit" | "revoke", [seat]:
            return {"seat": seat}
        case "auto" | "end" | "resign", []:
            return {}
    too_few = len(words) < len(re.split(r" [\[|]", form.arguments)[0].split())
    raise ValueError("something is missing" if too_few else "there is too much after the order")


def _extras(words: list[str]) -> Json:
    """Takes `carry GOOD` and `with DIE` off the end, in either order."""
    extras: Json = {}
    while len(words) > 1 and words[-2] in ("carry", "with"):
        value, key = words.pop(), words.pop()
        if key in extras:
            raise ValueError(f"`{key}` comes twice, and a move takes only one")
        if key == "with" and value not in set("123456"):
            raise ValueError(f"`with` picks a die, from 1 to 6, and {quote(value)} is none")
        extras[key] = int(value) if key == "with" else _good(value)
    for key in ("carry", "with"):
        if key in words:
            raise ValueError(f"`{key}` comes at the end, with just one word after it")
    return extras


def _cargo(words: list[str]) -> Json:
    cargo: Json = {}
    rest = (word.strip(",") for word in words)
    for word in rest:
        if UNIT.fullmatch(word):
            cargo.setdefault("units", []).append(read_unit(word))
            continue
        count, name = (int(word), next(rest, "")) if _COUNT.fullmatch(word) else (1, word)
        if not name:
            raise ValueError("the name of a good is missing")
        goods, good = cargo.setdefault("goods", {}), _good(name)
        goods[good] = goods.get(good, 0) + count
    return cargo


def _good(word: str) -> str:
    return _one_of(word, GOODS)


def _one_of(word: str, names: Collection[str]) -> str:
    name = _ALSO.get(word, word)
    if name in names:
        return name
    hint = _INSTEAD.get(name) or suggest(name, names).strip().lower()
    raise ValueError(f"{quote(word)} is none of {', '.join(names)}" + (hint and f" ({hint})"))


def phrase(step: Step) -> str:
    kind, data = step
    words = [kind]
    if "at" in data:
        words.append("{},{}".format(*data["at"]))
    words += [data[key] for key in ("unit", "seat", "type", "corner") if key in data]
    if to := data.get("to"):
        words.append(to if isinstance(to, str) else "{},{}".format(*to))
    words += [*data.get("steps", ()), *data.get("units", ())]
    words += [f"{data['goods'][good]} {good}" for good in GOODS if good in data.get("goods", ())]
    if "good" in data:
        words.append("bomb" if data.get("bomb") else data["good"])
    words += [f"{key} {data[key]}" for key in ("carry", "with") if key in data]
    return " ".join(map(str, words))
