"""The forms of a deal, and of an answer: reading them as people write them, and writing them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ...errors import MalformedOrder
from ...reading.text import quote, suggest
from ..orders.gazetteer import Gazetteer
from ..orders.spelling import MAX_ORDER, SYMBOLS, Chooser, read_order, read_places, words_of
from ..world.atlas import province_of

PEACE, ALLY, KEEP_OUT, SUPPORT, FLAWED = "peace", "ally against", "keep out of", "support", ""
AGREED, DECLINED, ENDED = "Agreed", "Declined", "Ended"
OFFER, TALK, PRIMER = "offer", "talk", "primer"

MAX_LINES = 30  # that are read of one message
MAX_PLACES = 8  # to keep out of, in one deal

PRIMER_TEXT = (
    "I understand only deals, one a line: `peace`, `ally against POWER`, `keep out of ENG BUR` "
    "or `support A PIC - BEL`."
)

_ANSWER = re.compile(rf"({AGREED}|{DECLINED}|{ENDED})(?:, ([^:]{{1,40}}))?: (.*)")
_HEADING = re.compile(r"(?:dear |to )?([^\s:,]{1,40}) ?[:,] *(.*)", re.IGNORECASE)
_BETWEEN_FORMS = re.compile(
    r"[;?]|(?:[.,!]|\band\b)\s+(?=peace\b|ally\b|keep\b|stay\b|support\b)", re.IGNORECASE
)
_COURTESY = re.compile(
    r"^(?:(?:please|and|also|let s|lets|let us|(?:shall|can|could) we|(?:will|would|can|could) you"
    r"|how about|[iw]e? (?:propose|offer|suggest|want|should|will|ll)|we both|make|have"
    r"|a(?= (?:peace|truce|dmz))) )+"
    r"|(?: (?:please|thanks|thank you|with me|between us|together))+(?= against|$)"
)
_YES = re.compile(r"(?:i )?(?:yes|y|ok|okay|sure|deal|done|agreed?|accept(?:ed)?)\b ?(.*)")
_NO = re.compile(r"(?:i )?(?:no(?: deal)?|never|declined?|refused?)\b ?(.*)")
_PEACE = re.compile("peace|truce|cease ?(?:- )?fire")
_ALLY = re.compile("(?:ally|allies|alliance|unite)(?: (?:against|vs?|versus)(?: (.*))?)?")
_KEEP_OUT = re.compile(r"(?:(?:keep|stay) ?(?:- )?(?:out|away|clear|off)|dmz)\b ?(.*)")


class Terms(NamedTuple):
    kind: str
    names: tuple[str, ...] = ()  # the common enemy; the provinces; or a unit's site, and its goal
    unit: str = ""  # the kind of the unit to be supported, if it was said
    flaw: str = ""  # why it cannot be read

    @property
    def text(self) -> str:
        names = (" - " if self.kind == SUPPORT else " ").join(self.names)
        words = self.kind, self.unit, names.title() if self.kind == ALLY else names
        return " ".join(filter(None, words))

    @property
    def is_truce(self) -> bool:
        return self.kind in (PEACE, ALLY)


class Line(NamedTuple):
    """What one line of a message says."""

    act: str
    terms: Terms | None = None  # of an answer, None is for all that is open


def lines_of(gazetteer: Gazetteer, message: str) -> Iterator[tuple[str | None, str]]:
    """Each line, with the power that it is meant for if it is headed with one."""
    meant = None
    for line in [line.strip() for line in message.splitlines() if line.strip()][:MAX_LINES]:
        if answer := _ANSWER.fullmatch(line):
            yield gazetteer.power(answer[2] or "") or meant, line
            continue
        if (heading := _HEADING.fullmatch(line)) and (power := gazetteer.power(heading[1])):
            meant, line = power, heading[2]
        for part in [line] if line == PRIMER_TEXT else _BETWEEN_FORMS.split(line)[:MAX_LINES]:
            yield meant, part.strip()


@lru_cache(maxsize=1024)
def read_line(gazetteer: Gazetteer, text: str) -> Line:
    if text == PRIMER_TEXT:
        return Line(PRIMER)
    if answer := _ANSWER.fullmatch(text):
        named = re.split(r"\.| until ", answer[3])[0]
        terms = _read_terms(gazetteer, _plain(gazetteer, named))
        return Line(answer[1], terms or (Terms(FLAWED) if answer[1] == DECLINED else None))
    words = _plain(gazetteer, text)
    for act, pattern in ((AGREED, _YES), (DECLINED, _NO)):
        if match := pattern.fullmatch(words):
            terms = _read_terms(gazetteer, match[1].removeprefix("to "))
            return Line(act, terms) if terms or not match[1] else Line(TALK)
    terms = _read_terms(gazetteer, words)
    return Line(OFFER if terms else TALK, terms)


def _plain(gazetteer: Gazetteer, text: str) -> str:
    text = re.sub("[?`\u2019]", " ", text) if len(text) <= MAX_ORDER else ""
    return _COURTESY.sub("", " ".join(words_of(gazetteer, text)))


def _read_terms(gazetteer: Gazetteer, words: str) -> Terms | None:
    def choose(typed: str, codes: list[str]) -> str:
        if codes:
            return gazetteer.choose(typed, codes)
        hint = suggest(typed.title(), gazetteer.names.values())
        raise MalformedOrder("unknown-place", f"There is no province {quote(typed)}.{hint}")

    first, _, rest = words.partition(" ")
    rest = re.sub(r"\b(?:my|your|our|for|move(?= a | f ))\b", "", rest).strip()
    try:
        if _PEACE.fullmatch(words):
            return Terms(PEACE)
        if match := _ALLY.fullmatch(words):
            return _alliance(gazetteer, match[1] or "")
        if match := _KEEP_OUT.fullmatch(words):
            places = read_places(gazetteer, re.sub(r"\b(?:and|or)\b|&", " ", match[1]), choose)
            return _zone(places)
        if SYMBOLS.get(first) == "S":
            return _support(gazetteer, rest, choose)
    except MalformedOrder as problem:
        return Terms(FLAWED, flaw=problem.message)
    return _as_an_order(gazetteer, words)


def _alliance(gazetteer: Gazetteer, name: str) -> Terms:
    if power := gazetteer.power(name) or gazetteer.power(name.removesuffix("s")):
        return Terms(ALLY, (power,))
    flaw = f"There is no power {quote(name)}." if name else "Against whom? Name a power."
    return Terms(FLAWED, flaw=flaw)


def _zone(places: list[str]) -> Terms:
    provinces = tuple(dict.fromkeys(map(province_of, places)))
    if 0 < len(provinces) <= MAX_PLACES:
        return Terms(KEEP_OUT, provinces)
    return Terms(FLAWED, flaw=f"Name 1 to {MAX_PLACES} provinces to keep out of.")


def _support(gazetteer: Gazetteer, words: str, choose: Chooser) -> Terms:
    read_places(gazetteer, words, choose)  # which names any that is unknown
    for text in (words, f"{words} hold"):
        with suppress(MalformedOrder):
            kind, data = read_order(gazetteer, text, choose)
            if kind in ("move", "hold"):
                names = (data["at"], data["to"]) if kind == "move" else (data["at"],)
                return Terms(SUPPORT, names, data.get("type", ""))
    return Terms(FLAWED, flaw="Write it like `support A PIC - BEL`.")


def _as_an_order(gazetteer: Gazetteer, words: str) -> Terms | None:
    """A support that names its giver too. Any unit that can give it will do."""
    with suppress(MalformedOrder):
        if "S" in map(SYMBOLS.get, words.split()[1:5]):
            kind, data = read_order(gazetteer, words)
            if kind == "support":
                names = (data["other"], data["to"]) if "to" in data else (data["other"],)
                return Terms(SUPPORT, names, data.get("other_type", ""))
    return None


def write_answer(act: str, subject: str, reason: str, to: str | None) -> str:
    """`to` is needed where all may read it."""
    head = f"{act}, {to.title()}" if to else act
    return f"{head}: {subject}. {reason}" if subject else f"{head}: {reason}"


def write_offer(terms: Terms, pitch: str, to: str | None) -> str:
    """The question mark parts the terms from the pitch."""
    return f"{f'{to.title()}: ' if to else ''}{terms.text}? {pitch}"
