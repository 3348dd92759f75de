"""What a seat is shown. The position is public; orders are shown only to their own seat."""

from collections.abc import Sequence
from typing import NamedTuple

from ..ruleset import Json
from .known import Power, phase_name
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
