"""Fights, captures, losses and builds, read from the news. A unit's id is its label: `A PAR`."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ..facts import Build, Capture, Fact, Fight, Loss
from ..ruleset import Json

_TYPES = {"A": "army", "F": "fleet"}
_OPPONENT = re.compile(r"\bby ([^,]+)")  # in the reason why a unit was bounced or dislodged


def read_facts(news: Iterable[Json]) -> Iterator[Fact]:
    ousters: dict[tuple[str, str], str | None] = {}  # the seat that last dislodged each unit
    for phase, group in groupby(news, key=lambda report: report.get("phase")):
        if phase is None:
            yield from (_capture(report) for report in group if report["kind"] == "captured")
            continue
        results = [each for each in group if each["kind"] == "result" and each["unit"]]
        for result in results:
            rival = _rival(result, results) if phase[-1] == "M" else None
            if result["result"] == "dislodged":
                ousters[result["power"], result["unit"]] = rival["power"].lower() if rival else None
            if rival and result["result"] == "dislodged":
                yield _fight(rival, result, result["from"], won=True)
            elif rival:
                yield _fight(result, rival, result["to"], won=False)
            yield from _fate(result, ousters.get((result["power"], result["unit"])))


def _capture(report: Json) -> Capture:
    center, loser = report["center"], report["loser"] and report["loser"].lower()
    return Capture(report["turn"], center, center, report["power"].lower(), loser)


def _rival(result: Json, results: list[Json]) -> Json | None:
    """The result of the foreign unit that bounced or dislodged this one."""
    named = _OPPONENT.search(result["reason"] or "")
    if named is None or result["result"] not in ("bounced", "dislodged"):
        return None
    foreign = (each for each in results if each["power"] != result["power"])
    return next((each for each in foreign if each["unit"] == named[1]), None)


def _fight(attacker: Json, defender: Json, site: str, won: bool) -> Fight:
    turn, at = attacker["turn"], _province(site)
    return Fight(turn, at, *_fighter(attacker), *_fighter(defender), None, won)


def _fighter(result: Json) -> tuple[str, str, str]:
    return result["power"].lower(), _types(result)[-1], result["unit"]


def _fate(result: Json, ouster: str | None) -> Iterator[Build | Loss]:
    """A unit that does not survive being dislodged is killed. One removed in winter is not."""
    turn, seat, unit = result["turn"], result["power"].lower(), result["unit"]
    at, is_winter = _province(unit.split()[-1]), result["phase"][-1] == "A"
    done = result["order"].split()[-1] if result["result"] == "succeeded" else None
    if done == "B" and is_winter:
        yield from (Build(turn, at, seat, kind, unit) for kind in _types(result))
    elif result["destroyed"] or done == "D":
        cause, by = ("disbanded", None) if is_winter else ("fight", ouster)
        yield from (Loss(turn, at, seat, kind, unit, cause, by) for kind in _types(result))


def _types(result: Json) -> list[str]:
    """A laden fleet is two pieces."""
    return [_TYPES[letter] for letter in result["unit"].split()[0].split("/")]


def _province(site: str) -> str:
    return site.partition("/")[0]
