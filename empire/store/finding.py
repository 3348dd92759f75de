"""Narrowing a log to some turns, some kinds of entry, or one piece."""

from collections.abc import Collection, Iterator
from itertools import takewhile

from .._core import BOOKKEEPING, EVERYONE
from ..errors import BadInput
from ..reading.text import fold_case, mentions
from ..ruleset import Json, Step
from . import retelling
from .history import History


def find(
    history: History,
    seat: int | None,
    since: int,
    until: int | None,
    kind: str | Collection[str],
    unit: str | None,
) -> Iterator[Json]:
    """A seat's log, or the referee's. It is narrowed only by what the entries themselves say."""
    if until is not None and until < since:
        raise BadInput(
            "bad-option", f"A log from turn {since} cannot end at turn {until}. Give a later end."
        )
    if unit is not None and not unit.strip():
        raise BadInput("bad-option", "The unit has no name. Give one as `empire units` shows it.")
    if seat is None:
        entries = retelling.referee_log(history, since)
    else:
        entries = retelling.seat_log(history, seat, since)
    if until is not None:
        entries = _up_to(entries, until)
    if kinds := set(map(fold_case, [kind] if isinstance(kind, str) else kind)):
        entries = (entry for entry in entries if entry["kind"] in kinds)
    if unit is not None:
        entries = (entry for entry in entries if _concerns(history, entry, seat, unit))
    return entries


def _up_to(entries: Iterator[Json], until: int) -> Iterator[Json]:
    """After an undo, only the orders that stand are sure to come in the order of their turns."""
    entries = takewhile(lambda entry: entry["kind"] != "order" or entry["turn"] <= until, entries)
    return (entry for entry in entries if entry["turn"] <= until)


def _concerns(history: History, entry: Json, seat: int | None, unit: str) -> bool:
    ruleset, kind = history.ruleset, entry["kind"]
    if seat is None:
        is_order = entry["seat"] is not None and kind not in BOOKKEEPING
        return is_order and mentions(ruleset.phrase(Step(kind, entry["data"])), unit)
    if kind in ("order", "note"):
        return mentions(entry["text"], unit)
    seats = history.setup.seats
    owners = seats if seat == EVERYONE else [seats[seat]]  # for the public, anyone's of that name
    return kind != "message" and any(ruleset.concerns(entry, owner, unit) for owner in owners)
