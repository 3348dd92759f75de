"""A whole world that agrees with one seat's view. It is made from the view alone, so cannot leak.

The rules set out a position, as they do a scenario, and so work out who sees what. Then the seats
are given their past. Whatever is left that differs from the view is a contradiction in the view.
"""

import re
from collections import Counter

from ..._core import Dice
from ...reading.fields import BadField, fault
from ...reading.text import quote
from ...ruleset import Json, Sighting
from ..known import Side, needs_orders
from ..known.names import city_name
from ..rules import DeluxeState
from ..view import seat_view
from ..world.cities import city_count
from ._imagination import (
    Land,
    chart_around,
    recall_chart,
    recall_cities,
    recall_contacts,
    recall_units,
    set_clock,
    set_skipped,
    set_work,
)
from .enemies import Enemies
from .reading import Seen

FURTHEST_CHARTED = 12  # from an enemy's city
TURNS_A_SQUARE = 5  # that it takes to chart one square further

# A view that lacks these is still understood, and they are then guessed.
_OPTIONAL = ("numbered", "max_turns", "out", "work", "repeat", "skipped", "cargo")


def imagine(sighting: Sighting, secret: bytes) -> DeluxeState:
    seen, dice = Seen(sighting), Dice(secret, "imagine")
    living = _living_enemies(seen, sighting)
    rows, founded = _fill_map(seen, len(living), dice)
    enemies = Enemies(seen, living, rows, founded, dice)
    state = _set_out(seen, enemies, secret)

    playing = [seat for seat in range(len(seen.seats)) if state.in_play(seat)]
    if sighting.awaiting and len(playing) < 2:
        raise fault("awaiting", "names a seat, but too few are in play: mend it")
    if len(sighting.awaiting) > 1 or not set(sighting.awaiting) <= set(playing):
        raise fault("awaiting", "must name the one seat that is to move, which must be in play")
    mover = [*sighting.awaiting, *playing, 0][0]
    set_clock(state, seen.turn, mover, not sighting.awaiting)
    for seat in living:
        _give_a_past(state, state.sides[seat], dice)
    _recall(state, state.sides[seen.seat], seen)
    state.load(state.save())

    side = state.sides[seen.seat]
    for entry, unit in zip(sighting.view["units"], side.units.values(), strict=True):
        if "skipped" not in entry and unit.id not in seen.idle and needs_orders(side, unit):
            set_skipped(unit)
    for name, value in seat_view(side).items():
        if name in sighting.view:
            _require_equal(sighting.view[name], value, name)
    return state


def _living_enemies(seen: Seen, sighting: Sighting) -> list[int]:
    """Where the view does not say, a seat is in play unless it has lost a game of conquest."""
    outcome = sighting.view.get("outcome") or {}
    beaten = outcome.get("reason") in ("conquest", "no-survivors")
    gone = [
        beaten and name not in outcome["winners"] if out is None else out
        for name, out in zip(seen.seats, seen.out, strict=True)
    ]
    return [seat for seat, out in enumerate(gone) if seat != seen.seat and not out]


def _fill_map(seen: Seen, enemies: int, dice: Dice) -> tuple[list[str], list[int]]:
    """The whole map, and the cities that are founded where it was blank."""
    held = Counter(city.owner for city in seen.cities)
    needed = enemies
    if share := seen.terms.victory_share:  # or the game would be won already
        most = max(held[seat] for seat in range(len(seen.seats)))
        needed = max(needed, 100 * max(most, 1) // share + 1 - len(seen.cities))
    land = Land(seen.board, seen.rows, [city.square for city in seen.cities], needed, dice)
    squares, whole, known = seen.board.width * seen.board.height, land.rows(), seen.rows
    dry = squares - "".join(whole).count("~")
    known_dry = squares - sum(row.count("~") + row.count(" ") for row in known)
    usual = city_count(squares, dry) * (dry - known_dry) // max(dry, 1)
    founded = land.found_cities(max(usual, needed))
    return land.rows(), founded


def _set_out(seen: Seen, enemies: Enemies, secret: bytes) -> DeluxeState:
    units = _own_units(seen) + enemies.units
    position = {"map": enemies.rows, "cities": _cities(seen, enemies), "units": units}
    try:
        return DeluxeState(seen.terms, position, secret, seen.terms.max_turns)
    except BadField as error:
        # The view's cities and units keep their places in the lists. Its contacts do not.
        match = re.fullmatch(r"units\[([0-9]+)\]", error.where)
        if match is None or int(match[1]) < len(seen.units):
            raise
        squares = [contact.square for contact in seen.contacts]
        square = seen.board.locate(units[int(match[1])]["at"])
        where = f"contacts[{squares.index(square)}]" if square in squares else "sight"
        raise fault(where, error.problem) from None


def _cities(seen: Seen, enemies: Enemies) -> list[Json]:
    """Those of the view, in its order, and then the new."""
    known = {city.square: city for city in seen.cities}
    names = {city.name for city in seen.cities}
    entries = []
    for square in [city.square for city in seen.cities] + [*enemies.owners][len(known) :]:
        at, owner, city = seen.board.xy(square), enemies.owners[square], known.get(square)
        name = city.name if city else city_name(*at)
        if city is None and name in names:
            name = f"New {name}"
        if city is None or owner != seen.seat:
            in_play = owner in enemies.living
            building = enemies.choose_piece(square, 2 * seen.turn).name if in_play else "infantry"
        else:
            building = city.building
        entries.append(
            {
                "at": at,
                "name": name,
                "owner": seen.terms.owner_name(owner),
                "efficiency": city.efficiency if city else 100,
                "building": building,
            }
        )
    return entries


def _own_units(seen: Seen) -> list[Json]:
    """A position numbers its pieces in the order of its list."""
    counts: Counter[str] = Counter()
    ids = {}
    for unit in seen.units:
        counts[unit.piece.letter] += 1
        ids[unit.id] = f"{unit.piece.letter}{counts[unit.piece.letter]}"
    for index, unit in enumerate(seen.units):
        if unit.aboard is not None and unit.aboard not in ids:
            raise fault(f"units[{index}].aboard", f"is {quote(unit.aboard)}: give a unit's id")
    return [
        {
            "type": unit.piece.name,
            "owner": seen.seats[seen.seat],
            "at": seen.board.xy(unit.square),
            "hits": unit.hits,
            "fuel": unit.fuel,
            "aboard": unit.aboard and ids[unit.aboard],
        }
        for unit in seen.units
    ]


def _give_a_past(state: DeluxeState, side: Side, dice: Dice) -> None:
    """An enemy has charted the way round its cities, and has work in hand."""
    towns = [town for town in side.towns.values() if town.building]
    for town in towns:
        set_work(town, dice.below(min(side.build_time(town), state.turn)))
    radius = min(state.turn // TURNS_A_SQUARE, FURTHEST_CHARTED)
    chart_around(state, side, [town.square for town in towns], radius)
    chart_around(state, side, [unit.square for unit in side.units.values()], radius // 4)


def _recall(state: DeluxeState, side: Side, seen: Seen) -> None:
    if side.out and seen.units:
        raise fault("units", "has pieces of a seat with no city and no troops: remove them")
    recall_chart(state, side, seen.rows)
    recall_cities(side, seen.cities)
    for index, city in enumerate(seen.cities):
        if side.towns[city.square].work < 0:
            raise fault(f"cities[{index}].turns_left", "is more than the piece takes: lower it")
    recall_contacts(side, seen.contacts)
    recall_units(side, seen.units, seen.numbered)


def _require_equal(given: object, found: object, where: str) -> None:
    """Name the first field in which the view differs from that of the imagined world."""
    if given == found:
        return
    if isinstance(given, dict) and isinstance(found, dict):
        for name, value in found.items():
            if name in given or name not in _OPTIONAL:
                _require_equal(given.get(name), value, f"{where}.{name}")
    elif isinstance(given, list) and isinstance(found, list) and not where.endswith("at"):
        for index, (one, other) in enumerate(zip(given, found, strict=False)):
            _require_equal(one, other, f"{where}[{index}]")
        if len(given) != len(found):
            raise fault(
                where, f"has {len(given)} entries, but the rest implies {len(found)}: mend it"
            )
    else:
        raise fault(where, f"is {quote(given)}, but the rest implies {quote(found)}: mend it")
