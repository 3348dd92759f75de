"""Fights, captures, losses and builds, read from the news."""

from collections.abc import Iterable, Iterator

from ..facts import Build, Capture, Fact, Fight, Loss
from ..ruleset import Json
from .known import PIECES

_KINDS = {piece.name for piece in PIECES}
_BY_LETTER = {piece.letter: piece.name for piece in PIECES if piece.letter}
_CAUSES = {"destroyed": "fight", "bombed": "bombed", "stole": "aboard"}


def read_facts(news: Iterable[Json]) -> Iterator[Fact]:
    """Goods are no pieces, and what a seat scraps, or leaves by resigning, is not lost."""
    for report in news:
        kind, turn, seat = report["kind"], report["turn"], report.get("owner", "")
        made = {"grew": "population", "fortified": "fort", "built": report.get("type")}
        if piece := made.get(kind):
            yield Build(turn, report["at"], seat, piece, report.get("unit"))
        elif kind == "petrified":
            yield Capture(turn, report["at"], f"{seat}'s capital", report["by"][0], seat)
        elif kind in _CAUSES:
            yield from _fights(report) if kind != "stole" else ()
            yield from _losses(report)


def _fights(report: Json) -> Iterator[Fight]:
    """One with each seat that suffered, in the person of its first loss. An attack never fails."""
    turn, at, seat, unit = report["turn"], report["at"], report["owner"], report["unit"]
    met = {seat}
    for loss in report["losses"]:
        if loss["owner"] not in met:
            met.add(loss["owner"])
            defender = loss["owner"], loss["type"], loss["id"]
            yield Fight(turn, at, seat, _BY_LETTER[unit[0]], unit, *defender, None, True)


def _losses(report: Json) -> Iterator[Loss]:
    turn, at, cause = report["turn"], report["at"], _CAUSES[report["kind"]]
    for loss in report["losses"]:
        if loss["type"] in _KINDS:
            by = None if loss["owner"] == report["owner"] else report["owner"]
            yield Loss(turn, at, loss["owner"], loss["type"], loss["id"], cause, by)
