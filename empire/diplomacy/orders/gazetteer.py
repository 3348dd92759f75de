"""The names by which players call provinces and powers."""

import re
import unicodedata
from collections.abc import Sequence

from ...errors import MalformedOrder
from ...reading.text import fold_case, quote, suggest
from ...ruleset import Json

SHORTEST_PREFIX = 3


def plain_text(text: str) -> str:
    """In lower case, with no accents."""
    letters = unicodedata.normalize("NFKD", fold_case(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _words(name: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall(r"\w+", plain_text(name)) if word != "of")


class Gazetteer:
    def __init__(self, board: Json) -> None:
        provinces = board["provinces"]
        self.names = {code: entry["name"] for code, entry in provinces.items()}
        self.coasts = {code: sorted(entry.get("coasts", ())) for code, entry in provinces.items()}
        self.seas = {code for code, entry in provinces.items() if "army" not in entry}
        self._impassable = {"".join(_words(name)): name for name in board.get("impassable", ())}
        spellings = [
            (_words(name), code)
            for code, entry in provinces.items()
            for name in (entry["name"], *entry.get("aliases", ()))
        ]
        self._exact = {"".join(words): code for words, code in spellings}
        self._exact |= {code.lower(): code for code in provinces}
        # By their first letters, since each word of an order is looked up several times.
        self._spellings: dict[str, list[tuple[tuple[str, ...], str]]] = {}
        for words, code in spellings:
            self._spellings.setdefault("".join(words)[:1], []).append((words, code))
        self._shortened: dict[str, list[str]] = {}
        for name in self._exact:
            self._shortened.setdefault(name[:SHORTEST_PREFIX], []).append(name)
        self._powers = {
            "".join(_words(alias)): name
            for name, entry in board["powers"].items()
            for alias in (name, *entry.get("aliases", ()))
        }

    def exactly(self, word: str) -> str | None:
        return self._exact.get(word)

    def phrase(self, words: Sequence[str]) -> list[str]:
        """The provinces that several words could name, each word being whole or cut short."""
        spellings = self._spellings.get(words[0][:1], ())
        whole = {code for name, code in spellings if name == tuple(words)}
        return sorted(
            whole
            or {
                code
                for name, code in spellings
                if len(name) >= len(words) and all(map(str.startswith, name, words))
            }
        )

    def word(self, word: str) -> list[str]:
        """The provinces that one word could name: whole, cut short, or without its vowels."""
        if word in self._exact:
            return [self._exact[word]]
        if len(word) < SHORTEST_PREFIX:
            return []
        found = self._beginning(word)
        if not found and len(word) < 12 and not set(word[1:]) & set("aeiou"):
            found = {code for code, name in self.names.items() if _contracts(word, name)}
        return sorted(found)

    def widen(self, typed: str, codes: list[str]) -> list[str]:
        """With the provinces that a whole name could also be short for, as Tyr is for two."""
        is_wide = codes and len(typed) >= SHORTEST_PREFIX
        return sorted({*codes, *self._beginning(typed)}) if is_wide else codes

    def _beginning(self, start: str) -> set[str]:
        names = self._shortened.get(start[:SHORTEST_PREFIX], ())
        return {self._exact[name] for name in names if name.startswith(start)}

    def choose(self, typed: str, codes: list[str]) -> str:
        if len(codes) == 1:
            return codes[0]
        if codes:
            listed = ", ".join(f"{self.names[code]} ({code})" for code in codes)
            raise MalformedOrder(
                "ambiguous-name", f"{quote(typed)} could be any of: {listed}. Say which."
            )
        for key, name in self._impassable.items():
            if len(typed) >= SHORTEST_PREFIX and key.startswith(typed):
                raise MalformedOrder("bad-syntax", f"{name} is impassable. Choose another way.")
        hint = suggest(typed.title(), self.names.values())
        raise MalformedOrder(
            "bad-syntax",
            f"{quote(typed)} is no province and no word of an order.{hint} "
            "`empire rules diplomacy` lists both.",
        )

    def power(self, text: str) -> str | None:
        """The power that a name, an adjective or the start of one means."""
        word = "".join(_words(text))
        if word in self._powers or len(word) < SHORTEST_PREFIX:
            return self._powers.get(word)
        found = {power for name, power in self._powers.items() if name.startswith(word)}
        return found.pop() if len(found) == 1 else None


def _contracts(word: str, name: str) -> bool:
    letters = "".join(_words(name))
    rest = iter(letters)
    return letters[:1] == word[0] and all(letter in rest for letter in word)
