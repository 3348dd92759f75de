"""What each seat has built, lost and killed, counted from the news."""

from collections.abc import Iterable

from ..ruleset import Json, Tally
from .known import PIECES

_KINDS = {piece.name for piece in PIECES}


def count_pieces(seats: tuple[str, ...], news: Iterable[Json]) -> list[Tally]:
    """Goods are no pieces, and what a seat scraps, or leaves by resigning, is not lost."""
    tallies = {seat: Tally() for seat in seats}
    for report in news:
        made = {"grew": "population", "fortified": "fort", "built": report.get("type")}
        if kind := made.get(report["kind"]):
            tallies[report["owner"]].built[kind] += 1
        for loss in report.get("losses", ()):
            if loss["type"] in _KINDS:
                tallies[loss["owner"]].lost[loss["type"]] += loss["count"]
                if loss["owner"] != report["owner"]:
                    tallies[report["owner"]].killed[loss["type"]] += loss["count"]
    return list(tallies.values())
