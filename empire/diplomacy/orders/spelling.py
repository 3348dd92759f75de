"""Orders as players write them. The text becomes a row of symbols, and its shape gives the order.

Nothing here looks at the position: `legality` supplies the kinds and coasts that are left out.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ...errors import MalformedOrder
from ...reading.text import quote
from ...ruleset import Json, Step
from .gazetteer import Gazetteer, plain_text

MAX_ORDER = 300

# Given a name as it was typed and the provinces that fit it, gives the one meant or raises.
Chooser = Callable[[str, list[str]], str]

# Beside these symbols, U is a kind of unit and P a place.
_VOCABULARY = {
    "-": "- to into m move moves moving moved go goes attack attacks attacking sails marches",
    "H": "h hold holds holding stand stands stay stays xxx unordered",
    "S": "s sup supp supt support supports supporting",
    "C": "c conv convoy convoys convoying convoyed transport transports carries ferries",
    "V": "via by",
    "R": "r ret retreat retreats retreating",
    "D": "d dis disband disbands disbanded rem remove removes destroy otb",
    "B": "b",  # either of the next two
    "N": "build builds built",
    "E": "board boards boarding embark embarks aboard",
    "L": "l land lands landing disembark disembarks",
    "K": "capital",
    "W": "waive waives waived",
}
SYMBOLS = {word: symbol for symbol, words in _VOCABULARY.items() for word in words.split()}
KINDS = {"a": "A", "army": "A", "f": "F", "fleet": "F", "af": "A/F"}
_GLUED = {"sa": "s a", "sf": "s f", "ca": "c a"}
_FILLERS = {"the", "in", "at", "on", "from", "of", "an", "unit", "new", "is"}

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(\d+[.)]|[-*\u2022])\s+", ""),  # an item of a list
        # webDiplomacy names the goal first, and may add what became of the order.
        (r"\b(support|convoy)s? (?:moves? |an? army )?(?:in)?to (.+) from (.+)", r"\1 \3 - \2"),
        (r"\((fail|dislodged)\)|\bvia land\b", " "),
        (r"^(do not use|wait ?/ ?postpone|postpone) build( order)?\b", "waive"),
        (r"\b(a|army) ?[/+] ?(f|fleet)\b", "af"),
        (r"\b(?:(n)orth|(s)outh|(e)ast|(w)est)(?:ern)?[ -]coast\b", r" \1\2\3\4c "),
        (r"\b([nsew])(?:\.? coast\b|\.c\b)", r" \1c "),
        (r"[(\[] ?([nsew])(?:orth|outh|ast|est)? ?[)\]]", r" \1c "),
        (r"/ ?([nsew])(?:orth|outh|ast|est)?\b", r" \1c "),
        (r"\boff (the )?board\b", "otb"),
        (
            r"[-=>~\u2010-\u2015\u2212\u2192\u21a6\u21d2\u21e8\u2794-\u27bf\u27f5-\u27ff\u2b95]+",
            " - ",
        ),
        (r"[()\[\]/.,:!*_'\"\ufe0f\u200b\ufeff]", " "),
    )
]

# What may follow the unit. The groups hold the places that matter.
_ROUTE = r"(?P<route>-?P(?:-P)*)"
_BY_SEA = r"(?P<via>VC?(?:-?U?P)*|C)?"
_SHAPES = [
    (verb, re.compile(shape))
    for verb, shape in (
        ("hold", "-?H"),
        ("move", f"{_ROUTE}{_BY_SEA}(?P<aboard>-?[BE])?"),
        ("move", "(?P<via>V?C)(?P<route>-P)"),
        ("move", "(?P<aboard>E)U?(?P<route>P)"),
        ("support", "S(?P<other>U?P)(?:-?H)?"),
        ("support", "SH-?(?P<other>U?P)"),
        ("support", f"S(?P<other>U?P){_ROUTE}{_BY_SEA}[BE]?"),
        ("convoy", f"C(?P<other>U?P){_ROUTE}{_BY_SEA}"),
        ("retreat", "R-?(?P<route>P)"),
        ("disband", "R?-?D"),
        ("b", "B"),
        ("build", "N"),
        ("board", "EU?"),
        ("land", "L"),
        ("capital", "K"),
    )
]


class _Token(NamedTuple):
    symbol: str
    value: str = ""


def split_heading(gazetteer: Gazetteer, text: str) -> tuple[str | None, str]:
    """The power that a line is headed with, as in `France:`, and the rest of the line."""
    head, colon, rest = text.partition(":")
    power = gazetteer.power(re.sub(r"\(.*\)", "", head[:MAX_ORDER]))
    # Without a colon, ENG is a province.
    if power is None or not (colon or plain_text(head).startswith(power.lower())):
        return None, text.strip()
    return power, rest.strip()


def read_order(gazetteer: Gazetteer, text: str, choose: Chooser | None = None) -> Step:
    tokens = _tokens(gazetteer, text, choose or gazetteer.choose)
    shape = "".join(token.symbol for token in tokens)
    if re.fullmatch("[NB]?W[NB]?", shape):
        return Step("waive", {})
    if leading := re.match("[^UP]U?P", shape):  # the verb came first
        tokens.insert(leading.end() - 1, tokens.pop(0))
    tokens = [
        token
        for token, before in zip(tokens, [_Token(""), *tokens], strict=False)
        if not token.symbol == before.symbol == "-"
    ]
    shape = "".join(token.symbol for token in tokens)
    if unit := re.match("U?P", shape):
        for verb, pattern in _SHAPES:
            if match := pattern.fullmatch(shape, unit.end()):
                data = _unit(tokens[: unit.end()], "type", "at")
                return _complete(gazetteer, Step(verb, data), tokens, match)
    raise MalformedOrder(
        "bad-syntax",
        f"Cannot read {quote(text.strip())} as an order. Write it like `A PAR - BUR`, `A PAR H` "
        "or `A MAR S A PAR - BUR`; `empire legal` lists yours.",
    )


def read_unit(gazetteer: Gazetteer, text: str, choose: Chooser | None = None) -> Json:
    tokens = _tokens(gazetteer, text, choose or gazetteer.choose)
    if "".join(token.symbol for token in tokens) not in ("P", "UP"):
        raise MalformedOrder(
            "bad-syntax", f"Cannot read {quote(text)} as a unit. Write it like `A PAR` or `Paris`."
        )
    return _unit(tokens, "type", "at")


def read_places(gazetteer: Gazetteer, text: str, choose: Chooser) -> list[str]:
    """Those that a text names, whatever else it says."""
    # `to` keeps a leading ENG from being read as a nationality.
    return [
        token.value for token in _tokens(gazetteer, f"to {text}", choose) if token.symbol == "P"
    ]


def _unit(tokens: list[_Token], kind: str, place: str) -> Json:
    return {kind if token.symbol == "U" else place: token.value for token in tokens}


def _complete(gazetteer: Gazetteer, step: Step, tokens: list[_Token], match: re.Match[str]) -> Step:
    parts = {
        name: tokens[slice(*match.span(name))] for name, found in match.groupdict().items() if found
    }
    data = step.data | _unit(parts.get("other", []), "other_type", "other")
    route = [token.value for token in parts.get("route", []) if token.symbol == "P"]
    for place in route[:-1]:
        if place not in gazetteer.seas:
            raise MalformedOrder(
                "bad-syntax",
                f"A route passes only through seas, and {place} is none. Leave it out.",
            )
    if route:
        data["to"] = route[-1]
    if step.kind == "move" and "aboard" in parts and data["to"] == data["at"]:
        return Step("board", step.data)
    if step.kind == "move":
        flags = {"via": "via" in parts or len(route) > 1, "aboard": "aboard" in parts}
        data |= {name: True for name, given in flags.items() if given}
    return Step(step.kind, data)


def words_of(gazetteer: Gazetteer, text: str) -> list[str]:
    """Those that count, with every arrow as a dash and no other punctuation."""
    return [
        part
        for word in _rewritten(text).split()
        for part in _unglue(gazetteer, word).split()
        if part not in _FILLERS or gazetteer.exactly(part)
    ]


@lru_cache(maxsize=1)  # an order with short names is read once for each of their meanings
def _rewritten(text: str) -> str:
    text = plain_text(text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def _tokens(gazetteer: Gazetteer, text: str, choose: Chooser) -> list[_Token]:
    if len(text) > MAX_ORDER:
        raise MalformedOrder("bad-syntax", f"{quote(text)} is too long. Give one order a line.")
    words = words_of(gazetteer, text)
    tokens: list[_Token] = []
    while words:
        del words[: _take(gazetteer, words, tokens, choose)]
    return tokens


def _unglue(gazetteer: Gazetteer, word: str) -> str:
    if gazetteer.exactly(word):
        return word
    if word[-2:].upper() in gazetteer.coasts.get(gazetteer.exactly(word[:-2]) or "", ()):
        return f"{word[:-2]} {word[-2:]}"
    return _GLUED.get(word, word)


def _take(gazetteer: Gazetteer, words: list[str], tokens: list[_Token], choose: Chooser) -> int:
    """Add the token that the words begin with, if any, and say how many words it took."""
    word, last = words[0], tokens[-1] if tokens else _Token("")
    if last.symbol == "P" and re.fullmatch("[nsew]c", word) and "/" not in last.value:
        tokens[-1] = _Token("P", _coast(gazetteer, last.value, word.upper()))
        return 1
    if word.upper() not in gazetteer.names:
        if word in KINDS:
            if last == _Token("U", "A"):  # it was the article in "build a fleet"
                tokens.pop()
            tokens.append(_Token("U", KINDS[word]))
            return 1
        if word in SYMBOLS:
            if not (word == "-" and last.symbol == "U"):
                tokens.append(_Token(SYMBOLS[word]))
            return 1
    # Two codes make a move, though CAR - THA would also spell Carthage.
    is_move = (
        words[1:2] == ["-"] and {each.upper() for each in words[0:3:2]} <= gazetteer.names.keys()
    )
    for length in range(1 if is_move else min(len(words), 5), 1, -1):
        span = words[:length]
        if span[-1] in SYMBOLS or span[-1] in KINDS:
            continue
        if codes := gazetteer.phrase([each for each in span if each != "-"]):
            tokens.append(_Token("P", choose(" ".join(span), codes)))
            return length
        if span[1:2] == ["-"] and length == 3 and gazetteer.power(" ".join(span)):
            return length
    codes = gazetteer.word(word)
    if gazetteer.power(word) and (not codes or _names_a_unit_next(gazetteer, words, tokens)):
        return 1  # a nationality adds nothing: the place says whose the unit is
    tokens.append(_Token("P", choose(word, codes)))
    return 1


def _names_a_unit_next(gazetteer: Gazetteer, words: list[str], tokens: list[_Token]) -> bool:
    """Whether a word such as English is a nationality here, and not the Channel."""
    before = "".join(token.symbol for token in tokens)
    if len(words) < 2 or not re.fullmatch("|U?P[SC]", before):
        return False
    return words[1] in KINDS or (words[1] not in SYMBOLS and bool(gazetteer.word(words[1])))


def _coast(gazetteer: Gazetteer, code: str, coast: str) -> str:
    coasts = gazetteer.coasts[code]
    if coasts and coast not in coasts:
        raise MalformedOrder(
            "bad-syntax", f"{gazetteer.names[code]} has no {coast}. Use {' or '.join(coasts)}."
        )
    return f"{code}/{coast}" if coasts else code
