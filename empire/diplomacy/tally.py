"""What each seat has built, lost and killed, counted from the news."""

from collections.abc import Iterable
from itertools import groupby

from ..ruleset import Json, Tally

_TYPES = {"A": "army", "F": "fleet"}


def count_pieces(seats: tuple[str, ...], news: Iterable[Json]) -> list[Tally]:
    """A unit that does not survive being dislodged is killed. One removed in winter is not."""
    tallies = {seat.upper(): Tally() for seat in seats}
    ousters: dict[tuple[str, str], str] = {}  # the power that last dislodged each unit
    judged = (report for report in news if report["kind"] == "result" and report["unit"])
    for phase, group in groupby(judged, key=lambda report: report["phase"]):
        results = list(group)
        for result in results:
            power, unit = result["power"], result["unit"]
            kinds = [_TYPES[letter] for letter in unit.split()[0].split("/")]
            done = result["order"].split()[-1] if result["result"] == "succeeded" else None
            if result["result"] == "dislodged":
                by = result["reason"].removeprefix("by ").partition(",")[0]
                rivals = (each for each in results if each["power"] != power)
                ousters[power, unit] = next((e["power"] for e in rivals if e["unit"] == by), power)
            if done == "B" and phase[-1] == "A":
                tallies[power].built.update(kinds)
            elif result["destroyed"] or done == "D":
                tallies[power].lost.update(kinds)
                ouster = power if phase[-1] == "A" else ousters.get((power, unit)) or power
                if ouster != power:
                    tallies[ouster].killed.update(kinds)
    return list(tallies.values())
