"""Telling a letter's prose from an order that could not be read.

To stop at a remark costs a moment, and to pass over an order may cost the game. So whatever is in
doubt counts as an order.
"""

import re

from .gazetteer import Gazetteer, plain_text
from .headings import Date, find_dates
from .lines import without_marks
from .spelling import KINDS, SYMBOLS, words_of

MAX_PROSE = 10_000  # characters in a line

# A line becomes a row of these: U a unit, P a place, - a dash, t "to", H a verb that may stand
# alone, w one that is as common in prose, V any other verb, and ? anything else.
_LETTERS = (
    {word: "H" if symbol in "HND" else "V" for word, symbol in SYMBOLS.items()}
    | dict.fromkeys(["go", "goes", "stay", "stays", "stand", "land", "board", "capital"], "w")
    | dict.fromkeys([*KINDS, "armies", "fleets", "units"], "U")
    | {"-": "-", "to": "t", "into": "t", "by": "?"}
)
_LIKE_AN_ORDER = re.compile(
    "|".join(
        [
            "UP|PU",  # A Par Bru
            "P[-tHV]|^Pw|Pw([tP]|$)",  # Par - Bru
            "[HV][-tU]*P",  # please hold Paris
            r"^-?P\??P",  # Mar supprots Par
            r"\?-P|^\??[-t]P+$",  # Pra - Bur
            r"^U\?([-HV]|t\?$)",  # A Pra - Bru
            r"[HV]\?{0,2}U|U[HV]",  # build two fleets
            r"^\?{0,2}H$|^VV$",  # everything holds; via convoy
        ]
    )
)
_VOTE = re.compile(r"\b(draw|resign|concede|waive|cancel)\b")
_NOISE = re.compile(r"(?<!\S)\S*?(@|://)\S*|(?<=\w)['\u2019]\w+|(?<=[a-z,] )a(?= [a-z])")

_ANNOUNCES = re.compile(r"\borders\b|:$")
_RECALLS = re.compile(r"\b(re:|results?\b|reports?\b|wrote:)")


def looks_like_an_order(gazetteer: Gazetteer, text: str) -> bool:
    if len(text) > MAX_PROSE:
        return True
    words = words_of(gazetteer, _NOISE.sub(" ", without_marks(text)))
    if _is_misspelled_move(gazetteer, words) or _VOTE.search(plain_text(text)):
        return True
    shape, is_dangling = "", text.lstrip("> ").startswith("-")  # as a wrapped move may end
    while words:
        is_pair = len(words) > 1 and len(words[1]) > 2 and gazetteer.phrase(words[:2])  # North Sea
        shape += "P" if is_pair else _letter(gazetteer, words[0])
        del words[: 2 if is_pair else 1]
    return bool(_LIKE_AN_ORDER.search(shape)) or (shape == "P" and is_dangling)


def _is_misspelled_move(gazetteer: Gazetteer, words: list[str]) -> bool:
    """Such as Pra - Bru, which unlike Jean-Paul has the letters of two codes."""
    codes = [sorted(code.lower()) for code in gazetteer.names]
    return words[1:-1] in (["-"], ["to"]) and all(sorted(end[:3]) in codes for end in words[::2])


def _letter(gazetteer: Gazetteer, word: str) -> str:
    is_nationality = word.upper() not in gazetteer.names and gazetteer.power(word)  # English
    return _LETTERS.get(word) or ("P" if gazetteer.word(word) and not is_nationality else "?")


def announced_dates(text: str) -> list[Date]:
    """The phases that a sentence gives the orders, as `Sorry, my Spring 1901 orders are late`."""
    words = plain_text(text)
    dates = [date for date in find_dates(words) if date.year]
    is_title = bool(dates) and words.removeprefix("subject: ").startswith(dates[0].text)
    return dates if (is_title or _ANNOUNCES.search(words)) and not _RECALLS.search(words) else []
