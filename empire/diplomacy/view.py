"""What a seat is shown. The position is public; orders are shown only to their own seat."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ..errors import OrderRefused
from ..ruleset import Json
from .known import Position, Power, from_step, phase_name
from .news import tell_phase
from .shapes import Adjustment
from .world.atlas import STANDARD_NAME, Atlas
from .world.scenario import write_position


class Seat(NamedTuple):
    """A seat's knowledge."""

    power: Power
    atlas: Atlas
    turn_limit: int  # 0 for none


def seat_view(seat: Seat) -> Json:
    power, atlas = seat.power, seat.atlas
    view = _public(seat) | {
        "orders": [order.text() for order in power.orders],
        "idle": power.idle(),
        "offers_draw": power.offers_draw,
        "resigning": power.resigns,
        "disorder": "home" if power.position.homeward else "owned",
        "turn_limit": seat.turn_limit or None,
        "unit_order": power.position.unit_order(),
    }
    if atlas.document["name"] != STANDARD_NAME:
        view["aliases"] = atlas.aliases()
    return view


def referee_view(seats: Sequence[Seat]) -> Json:
    powers = dict(zip(seats[0].atlas.board.powers, (seat.power for seat in seats), strict=True))
    return _public(seats[0]) | {
        "orders": {
            name: [order.text() for order in power.orders]
            for name, power in powers.items()
            if power.orders
        },
        "idle": [unit for power in powers.values() for unit in power.idle()],
        "offers_draw": [name for name, power in powers.items() if power.offers_draw],
    }


def public_view(seat: Seat) -> Json:
    view = _public(seat)
    return view | {
        "orders": {},
        "idle": [],
        "offers_draw": list(view["draw_offers"]),
        "adjustments": _adjustments(seat.power.position),
    }


def _adjustments(position: Position) -> dict[str, Adjustment]:
    """What is due in winter, before any order is given."""
    due = {}
    for number, name in enumerate(position.board.powers):
        spare = position.center_count(number) - position.unit_count(number)
        if spare and phase_name(position.phase).endswith("A"):
            earned = max(spare, 0)
            # In 1958 any number may be built in one place.
            builds = earned if position.prototype else min(earned, _room(position, number))
            due[name] = Adjustment(builds=builds, no_room=earned - builds, disbands=max(-spare, 0))
    return due


def _room(position: Position, number: int) -> int:
    """How many centres the rules would let a power build in."""
    power, room = Power(number, position, [], []), 0  # type: ignore[call-arg]
    for code in position.describe()["centers"].get(position.board.powers[number], ()):
        with suppress(OrderRefused):
            power.complete(from_step(position.board, number, "build", {"type": "A", "at": code}))
            room += 1
    return room


def phase_names(seat: Seat) -> list[str]:
    """S1901M, Spring 1901 moves, and each less its last part, which means the season's first."""
    code = phase_name(seat.power.position.phase)
    words = tell_phase(code)
    names = [code, code[:-1], words, words.rpartition(" ")[0]]
    return names + [name.replace("Autumn", "Fall") for name in names[2:]]


def status(seat: Seat) -> Json:
    power, position = seat.power, seat.power.position
    return {
        "phase": phase_name(position.phase),
        "victory": {"units" if position.prototype else "centers": position.board.victory},
        "standings": [
            {
                "power": name,
                "centers": position.center_count(number),
                "units": position.unit_count(number),
                "offers_draw": number in power.offers,
                "resigned": number in power.resigned,
            }
            for number, name in enumerate(position.board.powers)
        ],
    }


def _public(seat: Seat) -> Json:
    power, names = seat.power, seat.atlas.board.powers
    return write_position(power.position) | {
        "draw_offers": [names[number] for number in power.offers],
        "resigned": [names[number] for number in sorted(power.resigned)],
        "board": seat.atlas.chart(),
    }
