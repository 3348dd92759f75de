"""Orders as they arrive by mail: among prose, quoted, and perhaps from several powers."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ...errors import BadInput, MalformedOrder, OrderRefused
from ...ruleset import Letter, Step
from ..known import VERBS, Power, phase_name
from ..world.atlas import Atlas
from .headings import Date, Headed, require_date, split_headings
from .lines import read_line, without_marks
from .prose import announced_dates, looks_like_an_order

_CLOSING = ("end", "resign")  # the steps that may close the phase


class _Order(NamedTuple):
    line: int
    seat: int | None  # None under no heading, in a letter for several powers
    steps: list[Step]
    is_quoted: bool


class _Heading(NamedTuple):
    line: int
    headed: Headed
    is_quoted: bool


def parse(power: Power, atlas: Atlas, text: str) -> Step | None:
    """One line alone, which must be orders or a heading."""
    name, dates, rest = _split(atlas, text)
    require_date(dates, phase_name(power.position.phase))
    if name not in (None, atlas.board.powers[power.number]):
        return Step("heading", {"power": name})
    return None if rest is None else Step("line", {"steps": read_line(power, atlas, rest)})


def _split(atlas: Atlas, text: str) -> tuple[str | None, list[Date], str | None]:
    """The power and the dates of a line's heading, and the rest if there is more."""
    headed = split_headings(atlas.gazetteer, without_marks(text))
    return (headed.power, headed.dates, headed.rest or None) if headed else (None, [], text)


def read_letter(
    powers: Mapping[int, Power], atlas: Atlas, lines: Sequence[str], typed: int
) -> Letter:
    """For one power, or for all. The first `typed` lines are never passed over."""
    reading = _Reading(powers, atlas)
    for number, text in enumerate(lines):
        with _blaming(number):
            reading.take(number, text, is_typed=number < typed)
    return reading.finish(typed)


@contextmanager
def _blaming(line: int) -> Iterator[None]:
    try:
        yield
    except OrderRefused as refusal:
        refusal.index = refusal.index or line
        raise


class _Reading:
    def __init__(self, powers: Mapping[int, Power], atlas: Atlas) -> None:
        self._powers, self._atlas = powers, atlas
        self._anyone = next(iter(powers.values()))
        self._phase = phase_name(self._anyone.position.phase)
        self._writer = self._anyone.number if len(powers) == 1 else None
        self._seat = self._writer  # whose orders these are, by the last heading
        self._pending: list[_Heading] = []  # which count only if orders follow them
        self._orders: list[_Order] = []
        self._passed: list[int] = []
        self._is_dated = False
        self._first_problem: MalformedOrder | None = None

    def take(self, line: int, text: str, is_typed: bool) -> None:
        if not text.strip("> \t"):
            return
        is_quoted = text.lstrip().startswith((">", "|"))
        name, dates, rest = _split(self._atlas, text)
        heading = _Heading(line, Headed(name, dates, ""), is_quoted)
        if not is_quoted:  # and with no year, it may be somebody's name
            self._check(line, [date for date in dates if date.year])
        if rest is None:
            self._passed += [] if name or dates or is_typed else [line]  # such as `My orders:`
            self._await_orders(heading)
            return
        governing = [each for each in (*self._pending, heading) if is_quoted or not each.is_quoted]
        names = [each.headed.power for each in governing if each.headed.power]
        seat = self._atlas.powers[names[-1]] if names else self._seat
        try:
            power = self._anyone if seat is None else self._powers.get(seat, self._anyone)
            steps = read_line(power, self._atlas, rest)
        except MalformedOrder as problem:
            if is_typed:
                raise
            if looks_like_an_order(self._atlas.gazetteer, rest):
                advice = " If the line is no order, put # before it."
                raise MalformedOrder(problem.code, problem.message + advice) from None
            self._check(line, [] if is_quoted else announced_dates(text))
            problem.index, self._first_problem = line, self._first_problem or problem
            self._passed.append(line)
            self._pending += [heading] if name else []
            return
        for each in governing:
            self._check(each.line, each.headed.dates)
            if each.headed.power and seat not in self._powers and each.headed.power == names[-1]:
                refusal = Step("heading", {"power": names[-1]})
                self._orders.append(_Order(each.line, self._writer, [refusal], False))
        self._passed += [each.line for each in self._pending if each not in governing]
        self._pending, self._seat = [], seat if seat in self._powers else self._writer
        if seat in self._powers or not name:
            self._orders.append(_Order(line, self._seat, steps, is_quoted))
        if is_typed and name:  # it heads that argument alone
            self._seat = self._writer

    def _await_orders(self, heading: _Heading) -> None:
        """A quoted date heads nothing if another comes before any order."""
        if heading.headed.dates:
            stale = [each for each in self._pending if each.is_quoted and each.headed.dates]
            self._passed += [each.line for each in stale]
            self._pending = [each for each in self._pending if each not in stale]
        self._pending.append(heading)

    def _check(self, line: int, dates: list[Date]) -> None:
        self._is_dated |= bool(dates)
        with _blaming(line):
            require_date(dates, self._phase)

    def finish(self, typed: int) -> Letter:
        if self._first_problem and not self._orders:
            raise self._first_problem
        # What is left over heads nothing. Another power's name there is a signature.
        for each in self._pending:
            name, dates, _ = each.headed
            is_foreign = name and self._atlas.powers[name] not in self._powers
            if each.is_quoted or is_foreign or not (name or any(date.year for date in dates)):
                self._passed.append(each.line)
        orders = self._addressed()
        if self._first_problem:  # a reply, so what it quotes is older than what it says
            orders.sort(key=lambda each: not (each.is_quoted and each.steps[0].kind in VERBS))
        typed_steps = (step for each in orders if each.line < typed for step in each.steps)
        is_closed_by_hand = any(step.kind in _CLOSING for step in typed_steps) and any(
            each.line >= typed for each in orders
        )
        if self._is_dated or self._writer is None or is_closed_by_hand:
            orders = self._closing_last(orders)
        given = [
            (line, seat, steps[0] if steps[0].kind == "heading" else Step("line", {"steps": steps}))
            for line, seat, steps, _ in orders
            if seat is not None
        ]
        return Letter(given, sorted(set(self._passed)))

    def _addressed(self) -> list[_Order]:
        """An `end` under no heading is for every power that has orders here."""
        headed = [order for order in self._orders if order.seat is not None]
        seats = list(dict.fromkeys(order.seat for order in headed))
        for order in self._orders:
            if order.seat is None and not (seats and order.steps == [Step("end", {})]):
                raise BadInput(
                    "seat-needed",
                    "Some orders come under no heading such as `France:`. Add one, or say which "
                    "seat you are with --as SEAT, one of: "
                    f"{', '.join(self._atlas.powers).lower()}.",
                )
            headed += [order._replace(seat=seat) for seat in seats if order.seat is None]
        return headed

    def _closing_last(self, orders: list[_Order]) -> list[_Order]:
        """So that no order meant for this phase falls into the next."""
        first, last = [], {}
        for order in orders:
            if steps := [step for step in order.steps if step.kind not in _CLOSING]:
                first.append(order._replace(steps=steps))
            for step in order.steps:
                if step.kind == "resign" or (step.kind == "end" and order.seat not in last):
                    last[order.seat] = order._replace(steps=[step])
        # Only the step of an awaited power can close it.
        awaited = {seat for seat, power in self._powers.items() if power.called and not power.ready}
        closing = sorted(last.values(), key=lambda order: order.seat in awaited)
        return first + [
            order
            for order in closing
            if order.seat in awaited or order.steps[0].kind == "resign" or self._writer is not None
        ]
