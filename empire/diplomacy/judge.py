"""A judge with no game file: it plays out a case, and compares with what the case expects."""

from collections import Counter
from collections.abc import Iterator

from ..errors import BadInput, MalformedOrder
from ..reading.text import quote
from ..ruleset import Json
from .known import Order, Position, Reader, from_step, phase_name, unreadable
from .options import Terms
from .rules import adjudicate, outcomes
from .world.flaws import Flaw
from .world.scenario import read_phase, read_position, read_power

COMPARED = ("units", "dislodged", "retreats", "centers", "destroyed", "capitals")
OLDER_DISORDER = "; older judges remove unordered units as `--set disorder=home` does"


class Judge:
    def __init__(self, terms: Terms) -> None:
        self._terms, self._atlas = terms, terms.atlas
        self._reader = Reader(terms.atlas.board)

    def __call__(self, case: object) -> Json:
        try:
            position = read_position(self._terms, case)
            if not isinstance(case, dict) or not isinstance(case.get("steps"), list):
                raise Flaw("steps", "it must be a list of objects with phase and orders")
            steps = [self._play(position, step, index) for index, step in enumerate(case["steps"])]
        except Flaw as fault:
            raise BadInput("bad-case", f"In the case, {fault}. Mend it and try again.") from None
        return {"id": case.get("id"), "steps": steps}

    def _play(self, position: Position, step: object, index: int) -> Json:
        if not isinstance(step, dict) or not ("orders" in step or "expect" in step):
            raise Flaw(f"steps[{index}]", "it must be an object with phase and orders")
        try:
            pass_time(position, step.get("phase"))
            phase = phase_name(position.phase)
            judged = adjudicate(position, self.read(step.get("orders", {})))
            report = position.describe()
            report["phase"], report["results"] = phase, outcomes(position.board, judged, True)
            expected = step.get("expect", {})
            if found := _compare(expected, report, position, judged):
                if phase[0] == "W" and not position.homeward and _in_disorder(report):
                    found[0] += OLDER_DISORDER
                report["differences"] = found
        except Flaw as fault:
            raise Flaw(f"steps[{index}].{fault.field}", fault.problem) from None
        return report

    def read(self, given: object) -> list[Order]:
        """Orders by power; or lines of text under `Country:` headings."""
        if isinstance(given, str | list):
            given = self._under_headings(given.splitlines() if isinstance(given, str) else given)
        if not isinstance(given, dict):
            raise Flaw("orders", 'it must be an object like {"FRANCE": ["A PAR - BUR"]}')
        orders: list[Order] = []
        powers, read, interpret = self._atlas.powers, self._reader.read, self._interpret
        for name, texts in given.items():
            power = powers[name] if name in powers else read_power(self._atlas, name, "orders")
            if not isinstance(texts, list) and texts is not None:
                raise Flaw(f"orders.{name}", "it must be a list")
            orders += read(power, texts or [], interpret)
        return orders

    def _under_headings(self, lines: list[object] | list[str]) -> Json:
        from .orders.spelling import split_heading

        given: dict[str, list[str]] = {}
        power = None
        for line in lines:
            heading, rest = split_heading(self._atlas.gazetteer, str(line))
            power = heading or power
            if rest and power is None:
                raise Flaw("orders", f"{quote(line)} needs a heading such as France: before it")
            if rest and power:
                given.setdefault(power, []).append(rest)
        return given

    def _interpret(self, power: int, text: object) -> list[Order]:
        from .orders.spelling import read_order

        board = self._atlas.board
        if not isinstance(text, str):
            raise Flaw(f"orders.{board.powers[power]}", f"{quote(text)} must be text")
        orders = []
        for part in filter(str.strip, text.split(";")):
            try:
                orders.append(from_step(board, power, *read_order(self._atlas.gazetteer, part)))
            except MalformedOrder as problem:
                orders.append(unreadable(board, power, part.strip(), problem.message))
        return orders


def pass_time(position: Position, phase: object) -> None:
    """Play every phase before this one with no orders."""
    if phase == phase_name(position.phase):
        return
    number = read_phase(phase, "phase")
    if number < position.phase:
        raise Flaw("phase", f"{phase} is past, for the game is at {phase_name(position.phase)}")
    while position.phase < number:
        adjudicate(position, [])


def _in_disorder(report: Json) -> bool:
    return any(result.get("implied") for result in report["results"])


def _compare(expected: object, report: Json, position: Position, judged: list[Order]) -> list[str]:
    if not isinstance(expected, dict):
        raise Flaw("expect", "it must be an object")
    found: list[str] = []
    if expected.items() <= report.items():
        return found
    for field, wanted in expected.items():
        if field in ("phase", "results"):  # so that a verdict will do as an expectation
            continue
        if field not in COMPARED:
            raise Flaw("expect", f"{quote(field)} is none of {', '.join(COMPARED)}")
        if field == "destroyed":
            ours = destroyed(judged)
        else:
            ours = position.capitals() if field == "capitals" else report[field]
        found += differences(f"expect.{field}", wanted, ours, "expected")
    return [line.removeprefix("expect.") for line in found]


def destroyed(judged: list[Order]) -> Json:
    units: Json = {}
    for result in (order.outcome() for order in judged if order.destroyed):
        units.setdefault(result["power"], []).append(result["unit"])
    return units


def differences(field: str, theirs: object, ours: Json, source: str) -> Iterator[str]:
    """Between two tables of lists, in which neither order nor case matters."""
    wanted, got = entries(field, theirs), entries(field, ours)
    for key, item in sorted((wanted - got).elements()):
        yield f"{field}: {key} {item} is {source}, but the rules do not give it"
    for key, item in sorted((got - wanted).elements()):
        yield f"{field}: the rules give {key} {item}, but it is not {source}"


def entries(field: str, table: object) -> Counter[tuple[str, str]]:
    if not isinstance(table, dict):
        raise Flaw(field, "it must be an object")
    found: Counter[tuple[str, str]] = Counter()
    for key, items in table.items():
        listed = [items] if isinstance(items, str) else items
        if not (isinstance(listed, list) and all(isinstance(item, str) for item in listed)):
            raise Flaw(f"{field}.{key}", "it must be a list of text")
        found.update((str(key).strip().upper(), " ".join(item.upper().split())) for item in listed)
    return found
