"""Fights, captures, losses and builds, read from what one seat or every seat was told."""

from collections.abc import Iterable, Iterator

from ..facts import Build, Capture, Fact, Fight, Loss
from ..ruleset import UNTOLD, Json
from .known import PIECES

_TYPES = {piece.letter: piece.name for piece in PIECES}
# Whether the attacker won, where the kind of report says so.
_ATTACKS = {"attacked": None, "captured": True, "bombed": True, "repulsed": False}
_DEFENCES = {"defended": None, "city-lost": True, "city-bombed": True, "city-held": False}
_ACCIDENTS = ("fuel", "disbanded")


def read_facts(seats: tuple[str, ...], reports: Iterable[tuple[int, Json]]) -> Iterator[Fact]:
    """A fight is told to the attacker and straight after to the defender, so one may be held."""
    held: tuple[Fight, Json] | None = None
    foes: dict[str | None, str | None] = {}  # in the latest fight, which later losses follow from
    truth = None
    for to, report in reports:
        kind = report["kind"]
        if kind in _DEFENCES:
            fight = _defence(seats[to], report)
            if held and held[0].attacker != seats[to]:
                fight, held = held[0]._replace(defender_unit=fight.defender_unit), None
        if held:
            yield from _outcome(*held)
            held = None
        if to == UNTOLD:
            truth = report["chance"]
        elif kind in _ATTACKS:
            fight = _attack(seats[to], report)
            if truth is not None:
                fight, truth = fight._replace(chance=truth, exact=True), None
            held = fight, report
            foes = {fight.attacker: fight.defender, fight.defender: fight.attacker}
        elif kind in _DEFENCES:
            yield from _outcome(fight, report)
            foes = {fight.attacker: fight.defender, fight.defender: fight.attacker}
        elif kind in ("lost", "built"):
            unit = report["unit"]
            piece = report["turn"], report["at"], seats[to], _TYPES[unit[0]], unit
            if kind == "built":
                yield Build(*piece)
                continue
            foes = {} if report["cause"] in _ACCIDENTS else foes
            yield Loss(*piece, report["cause"], foes.get(seats[to]))
    if held:
        yield from _outcome(*held)


def _attack(seat: str, report: Json) -> Fight:
    unit, won = report["unit"], bool(report.get("won", _ATTACKS[report["kind"]]))
    sides = seat, _TYPES[unit[0]], unit, report["owner"], report.get("type", "city"), None
    return Fight(report["turn"], report["at"], *sides, report["chance"], won, report["exact"])


def _defence(seat: str, report: Json) -> Fight:
    unit = report.get("unit")
    won = not report["won"] if unit else bool(_DEFENCES[report["kind"]])
    sides = report["owner"], report["type"], None, seat, _TYPES[unit[0]] if unit else "city", unit
    return Fight(report["turn"], report["at"], *sides, 1 - report["chance"], won, report["exact"])


def _outcome(fight: Fight, report: Json) -> Iterator[Fact]:
    """Troops that take a city are used up, which is no loss."""
    yield fight
    turn, at, attacker, defender = fight.turn, fight.at, fight.attacker, fight.defender
    if not fight.won:
        yield Loss(turn, at, attacker, fight.attacker_type, fight.attacker_unit, "fight", defender)
    elif report["kind"] in ("captured", "city-lost"):
        yield Capture(turn, at, report["city"], attacker, defender)
    elif defender and fight.defender_type != "city":
        yield Loss(turn, at, defender, fight.defender_type, fight.defender_unit, "fight", attacker)
