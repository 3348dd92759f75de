"""A tournament's report, as text."""

from collections import Counter
from typing import TYPE_CHECKING

from . import output

if TYPE_CHECKING:
    from empire.arena.standings import Report, Standing


def draw_report(report: "Report") -> list[str]:
    standings, turns = report["standings"], report["turns"]
    length = (
        f"Games took {turns['shortest']} to {turns['longest']} turns, {turns['median']} at the "
        f"median, and {turns['at_limit']:,} of {report['games']:,} reached the turn limit."
    )
    tables = (_scores(standings), _ratings(standings), _pieces(standings))
    return [*(line for table in tables if table for line in (*table, "")), *output.wrap(length)]


def _scores(standings: list["Standing"]) -> list[str]:
    headings = ("Entrant", "Score", "95% interval", "Games", "Won", "Drawn", "Lost", "Forfeits")
    rows = [
        (
            each["name"],
            f"{each['score']:.3f}",
            "{:.3f}-{:.3f}".format(*each["interval"]),
            *(each["games"], each["wins"], each["draws"], each["losses"]),
            each["forfeits"] or None,
        )
        for each in standings
    ]
    return output.table(headings, rows)


def _ratings(standings: list["Standing"]) -> list[str]:
    headings = ("By world", "Score, 95%", "Elo", "Elo, 95%", "Won by forfeit")
    rows = [
        (
            each["name"],
            "{:.3f}-{:.3f}".format(*each["paired_interval"]),
            _elo(each["elo"]),
            " to ".join(map(_elo, each["elo_interval"])),
            each["won_by_forfeit"] or None,
        )
        for each in standings
    ]
    return output.table(headings, rows)


def _elo(lead: float) -> str:
    from empire.arena.statistics import MAX_ELO

    return f"{lead if abs(lead) < MAX_ELO else lead * float('inf'):+.0f}"


def _pieces(standings: list["Standing"]) -> list[str]:
    """Built, lost and killed in a game, on average: a row for each type, commonest first."""
    deeds = [(each["built"], each["lost"], each["killed"]) for each in standings]
    types = sum((Counter(count) for counts in deeds for count in counts), Counter[str]())
    rows = [
        [kind]
        + [
            " / ".join(f"{count.get(kind, 0) / each['games']:4.1f}" for count in counts)
            for each, counts in zip(standings, deeds, strict=True)
        ]
        for kind, _ in types.most_common()
    ]
    return output.table(["Built / lost / killed, a game", *(e["name"] for e in standings)], rows)


def tell_verdict(report: "Report", first: str, second: str) -> str:
    test = report["sprt"]
    elo0, elo1 = f"{test['elo0']:+g}", f"{test['elo1']:+g}"
    finding = {
        "stronger": f"{first} is stronger than {second}: its Elo is likelier {elo1} than {elo0}",
        "not-stronger": f"{first} is not shown stronger than {second}: its Elo is likelier {elo0} "
        f"than {elo1}",
        "undecided": f"It is undecided whether {first} is stronger than {second}",
    }[test["verdict"]]
    text = (
        f"{finding}, after {output.count(report['games'], 'game')} "
        f"(LLR {test['llr']:.2f}; ±{test['bounds'][1]:.2f} decides)."
    )
    if gifts := next(each for each in report["standings"] if each["name"] == first)[
        "won_by_forfeit"
    ]:
        games = output.count(gifts, "game")
        return f"{text} {second} forfeited {games}, which the test counts against {first}."
    return text + (" Allow more --games." if test["verdict"] == "undecided" else "")
