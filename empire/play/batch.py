"""A batch of typed orders, given as one command."""

from collections.abc import Iterable, Iterator, Sequence

from ..errors import BadInput, MalformedOrder, OrderRefused
from ..ruleset import Json, Step
from ..shapes import OrderResult, Refusal
from . import views
from .turns import Play

MAX_ORDER = 1_000_000  # characters
MAX_REFUSALS_LISTED = 100_000
MAX_LETTER = 100_000  # characters. In a longer text, every line must be an order
ORDERS_KEPT = 10_000  # of a longer batch, the rest are read twice and never all held


def give_orders(
    play: Play,
    seat: int,
    texts: Sequence[str],
    keep_going: bool = False,
    one_turn: bool = False,
    reports: views.Reports | None = None,
) -> tuple[OrderResult, OrderRefused | None]:
    """The result, and the refusal that stopped the batch, if one did.

    Nothing is rolled back, or a player could test a fight and then take it back. With `one_turn`,
    orders past the end of the seat's turn are dropped. What every seat saw is added to `reports`.
    """
    orders = ((index, seat, order) for index, order in enumerate(_parse(play, seat, texts)))
    return _give(play, seat, orders, keep_going, one_turn, reports)


def give_letter(
    play: Play, seat: int | None, typed: Sequence[str], lines: Sequence[str], keep_going: bool
) -> tuple[OrderResult, OrderRefused | None]:
    """The same for typed orders and then a letter. With no seat, it has orders for any of them."""
    texts, seats = [*typed, *lines], range(len(play.state.seats)) if seat is None else [seat]
    letter = None
    if len(texts) + sum(map(len, texts)) <= MAX_LETTER:
        knowledge = {each: play.knowledge(each) for each in seats}
        letter = play.ruleset.read_letter(knowledge, texts, len(typed))
    if letter is None and seat is not None:
        return give_orders(play, seat, texts, keep_going)
    if letter is None:
        raise BadInput(
            "seat-needed",
            f"Only sealed orders, in up to {MAX_LETTER:,} characters, can be given for several "
            "seats at once. Say which seat you are with --as SEAT.",
        )
    result, refusal = _give(play, seat, letter.orders, keep_going, False, None)
    if letter.passed_over:
        result["passed_over"] = [{"index": n, "text": texts[n]} for n in letter.passed_over]
        if refusal:
            refusal.passed_over = result["passed_over"]
    return result, refusal


def result_of(refusal: OrderRefused) -> OrderResult:
    """What came of the batch that it stopped, as if that had returned."""
    refused = Refusal(code=refusal.code, message=refusal.message, index=refusal.index)
    result = OrderResult(applied=refusal.applied, news=refusal.news, refused=[refused])
    if refusal.passed_over:
        result["passed_over"] = refusal.passed_over
    return result


def _give(
    play: Play,
    reader: int | None,
    orders: Iterable[tuple[int, int, Step | None]],
    keep_going: bool,
    one_turn: bool,
    reports: views.Reports | None,
) -> tuple[OrderResult, OrderRefused | None]:
    result = OrderResult(applied=0, news=[], refused=[])
    state, turn, last = play.state, play.state.turn, reader
    for index, seat, order in orders:
        if seat != last:  # a command is one seat's
            play.begin_command()
            last = seat
        if one_turn and (state.turn != turn or seat not in state.awaiting()):
            break
        if order is None:
            continue
        try:
            for told in _carry_out(play, seat, order):
                views.add_news(result["news"], views.tell(play.setup, told, reader))
                if reports is not None:
                    reports += told
            result["applied"] += 1
        except OrderRefused as refusal:
            if refusal.code == "not-your-turn" and result["applied"] and not state.accepts(seat):
                refusal = _too_late(state.seats[seat])  # whoever is awaited may be about to move
            if not keep_going:
                refusal.index = index
                refusal.applied, refusal.news = result["applied"], result["news"]
                return result, refusal
            if len(result["refused"]) < MAX_REFUSALS_LISTED:
                result["refused"].append(
                    {"index": index, "code": refusal.code, "message": refusal.message}
                )
    return result, None


def _too_late(name: str) -> OrderRefused:
    return OrderRefused(
        "not-your-turn",
        f"An earlier order of this command ended {name}'s turn, and none is kept for the next. "
        "Give it again when the move comes back.",
    )


def _parse(play: Play, seat: int, texts: Sequence[str]) -> Iterator[Step | None]:
    """Every order is read before the first is given out."""
    parse, knowledge = play.ruleset.parse, play.knowledge(seat)
    kept: dict[str, Step | None] = {}
    for index, text in enumerate(texts):
        try:
            if len(text) > MAX_ORDER:
                raise MalformedOrder(
                    "bad-syntax", f"An order has up to {MAX_ORDER:,} characters. Give one a line."
                )
            if text not in kept:
                order = parse(knowledge, text)
                if len(kept) < ORDERS_KEPT:
                    kept[text] = order
        except OrderRefused as malformed:
            malformed.index = index
            raise
    return (kept[text] if text in kept else parse(knowledge, text) for text in texts)


def _carry_out(play: Play, seat: int, order: Step) -> Iterator[views.Reports]:
    state, turn = play.state, play.state.turn
    state.require_accepted(seat)
    own: list[Json] = []
    for step in play.ruleset.steps(play.knowledge(seat), order):
        yield (told := play.take(seat, step))
        if state.turn != turn or state.winners is not None or not state.accepts(seat):
            return
        own += views.addressed_to(seat, told)
    if remarks := [(seat, each) for each in play.ruleset.remarks(play.knowledge(seat), order, own)]:
        yield remarks
