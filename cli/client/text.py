"""Text for the screen. It is always handed to Textual as `Text`, which is never read as markup."""

from collections.abc import Iterable

from rich.text import Text

from ..output import plain

KEY, WARNING = "bold color(222)", "bold color(216)"


def literal(words: str, style: str = "") -> Text:
    return Text.assemble((plain(words), style))


def drawn(lines: Iterable[str]) -> Text:
    """What a game's drawing made, with its colours."""
    return Text("\n").join(Text.from_ansi(line) for line in lines)


def key_hints(hints: str, columns: int = 1000) -> Text:
    """As many as fit, from the likes of "g go|? help": each key comes before its meaning."""
    while len(hints) + hints.count("|") > columns and "|" in hints:
        hints = hints.rpartition("|")[0]
    pairs = (hint.split(" ", 1) for hint in hints.split("|"))
    return Text("  ").join(Text.assemble((key, KEY), " ", meaning) for key, meaning in pairs)
