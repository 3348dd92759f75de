"""What a seat is shown. The position is public; orders are shown only to their own seat."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ..errors import OrderRefused
from ..ruleset import Json
from .known import Position, Power, from_step, phase_name
from .news import tell_phase
from .scores import scores
from .shapes import Adjustment
from .world.atlas import STANDARD_NAME, Atlas
from .world.scenario import write_position


class Seat(NamedTuple):
    """A seat's knowledge."""

    power: Power
    atlas: Atlas
    turn_limit: int  # 0 for none
    ending: tuple[Sequence[int], str] | None = None  # the winners, and why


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
    # These show only in a game that has them.
    rarer = {
        "via": power.position.walks and "land",
        "intent": power.position.explicit and "via",
        "dislodge_own": power.position.betrays and "via",
        "builds": power.position.anywhere and "anywhere",
        "proposes": power.stand().get("among"),
    }
    view |= {name: value for name, value in rarer.items() if value}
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
    power, room = Power(number, position, [], {}, []), 0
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
    power, position, proposals = seat.power, seat.power.position, _proposals(seat.power)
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
            | ({"proposes": proposals[name]} if name in proposals else {})
            for number, name in enumerate(position.board.powers)
        ],
    } | _ending(seat)


def _public(seat: Seat) -> Json:
    power, names = seat.power, seat.atlas.board.powers
    view = write_position(power.position) | {
        "draw_offers": [names[number] for number in power.offers],
        "resigned": [names[number] for number in sorted(power.resigned)],
        "board": seat.atlas.chart(),
    }
    return view | ({"proposals": _proposals(power)} if power.proposals else {}) | _ending(seat)


def _proposals(power: Power) -> dict[str, list[str]]:
    names = power.position.board.powers
    return {
        names[number]: [names[each] for each in among]
        for number, among in sorted(power.proposals.items())
    }


def _ending(seat: Seat) -> Json:
    """When the game will end, if a year is set, and its scores once it has."""
    year = seat.power.position.last_year
    fields: Json = {"last_year": year} if year else {}
    return fields | ({"scores": scores(seat.power, *seat.ending)} if seat.ending else {})
