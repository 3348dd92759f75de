"""What a scenario has beside its position: a name, a briefing, its own seats and a goal."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .._core import LAST_TURN
from ..reading.fields import fault, read_entries, read_number, read_object, read_square, read_word
from ..reading.options import COLORS, parse_player
from ..reading.order_words import SQUARE
from ..reading.text import find_name, fold_case, is_printable, is_storable, quote
from ..ruleset import KINDS, LEVELS, Json, Player, Setup
from ..shapes import ScenarioEntry
from .grids import SEATS

MAX_TITLE = 60
MAX_BRIEFING = 4000
MAX_HELD = 100

FIELDS = ("name", "briefing", "goal")
LOGGED = ("name", "briefing", "hold")  # in the position, if the scenario has them


class Goal(NamedTuple):
    hold: list[tuple[str, object]]  # cities, unchecked, each after the words that point to it
    share: int | None
    turns: int | None


def read_goal(fields: Json) -> Goal:
    goal = read_object(fields.get("goal", {}), "goal", Goal._fields)
    share, turns = goal.get("share"), goal.get("turns")
    return Goal(
        read_entries({"goal.hold": goal.get("hold", [])}, "goal.hold", MAX_HELD),
        None if share is None else read_number(str(share).rstrip("%"), "goal.share", 1, 100),
        None if turns is None else read_number(turns, "goal.turns", 1, LAST_TURN),
    )


def find_held(goal: Goal, position: Json) -> list[list[int]]:
    """The squares of the cities to hold, which a scenario gives by name or by square."""
    if not goal.hold:
        return []
    squares = {city["name"]: city["at"] for city in position["cities"]}
    held: list[list[int]] = []
    for where, place in goal.hold:
        if isinstance(place, str) and not SQUARE.fullmatch(fold_case(place)):
            at = squares.get(find_name(place, squares))
        else:
            at = read_square(place, where, position["map"])
        if at is None or at not in squares.values():
            raise fault(where, f"is {quote(place)}, which is no city: give one's name or square")
        held += [at] * (at not in held)
    return held


def read_texts(fields: Json) -> Json:
    """The name and the briefing. A briefing may be a list of paragraphs."""
    texts = {}
    for field, most in (("name", MAX_TITLE), ("briefing", MAX_BRIEFING)):
        value = fields.get(field, "")
        parts = value if field == "briefing" and isinstance(value, list | tuple) else [value]
        if not all(isinstance(part, str) for part in parts):
            raise fault(field, f"is {quote(value)}: give text")
        lines = [" ".join(line.split()) for line in "\n".join(parts).splitlines()]
        text = ("\n" if field == "briefing" else " ").join(filter(None, lines))
        if len(text) > most or not all(map(is_printable, lines)):
            raise fault(field, f"is {quote(text)}: give up to {most:,} printable characters")
        if text:
            texts[field] = text
    return texts


def is_logged(position: Json) -> bool:
    """Whether a stored position's own fields are as these readers give them."""
    name, briefing, held = (position.get(field) for field in LOGGED)
    return (
        ("name" not in position or _is_text(name, MAX_TITLE))
        and ("briefing" not in position or _is_text(briefing, MAX_BRIEFING, "\n"))
        and ("hold" not in position or (type(held) is list and 0 < len(held) <= MAX_HELD))
    )


def _is_text(text: object, most: int, allowed: str = " ") -> bool:
    return type(text) is str and 0 < len(text) <= most and is_storable(text.replace(allowed, ""))


# Seats


def own_seats(fields: Json) -> list[Player]:
    """The `seats` of a referee's view only describe the game that it came from."""
    entries = [] if "turn" in fields else read_entries(fields, "seats", len(SEATS))
    seats = []
    for where, entry in entries:
        if isinstance(entry, Mapping):
            if "out" in entry:  # a view's, without its head
                return []
            seat = read_object(entry, where, Player._fields, required=("name",))
            entry = f"{seat['name']}:{seat.get('kind', '')}"
        if not isinstance(entry, str):
            raise fault(where, f'is {quote(entry)}: give a seat as -p does, such as "blue:easy"')
        player = parse_player(entry)
        read_word(player.kind.strip(), f"{where}'s kind", KINDS)
        seats.append(player._replace(kind=player.kind.strip()))
    if len({fold_case(seat.name) for seat in seats}) < len(seats) or len(seats) == 1:
        raise fault("seats", "must be two or more, each with its own name")
    return seats


def seats_for_marks(marked: int) -> list[Player]:
    """For a grid, if nobody is named: a person against computers."""
    first, *others = COLORS[: max(marked, 2)]
    return [Player(first, "human"), *(Player(name, "standard") for name in others)]


def take_seats(own: list[Player], players: Sequence[Player]) -> list[Player]:
    """A player takes the seat of the same name, or else the first that is free.

    Computers play any that are left.
    """
    names = [seat.name for seat in own]
    taken: dict[str, Player] = {}
    others = []
    for player in players:
        if (name := find_name(player.name, names)) and name not in taken:
            taken[name] = player._replace(name=name)
        else:
            others.append(player)
    seated = []
    for seat in own:
        spare = seat if seat.kind in LEVELS or not players else seat._replace(kind="standard")
        seated.append(taken.get(seat.name) or (others.pop(0) if others else spare))
    return seated + others


# As a player is told of it


def describe(setup: Setup) -> ScenarioEntry | None:
    position = setup.position
    if position.keys().isdisjoint(LOGGED):
        return None
    names = {tuple(city["at"]): city["name"] for city in position["cities"]}
    held = [f"{names[x, y]} ({x},{y})" for x, y in position.get("hold", ())]
    share = setup.options["victory_share"]
    ways = [f"hold {' and '.join(held)}{' at once' * (len(held) > 1)}"] if held else []
    ways += [f"hold {share}% of all cities"] if share else []
    goal = f"To win, {', or '.join([*ways, 'put every rival out'])}."
    if setup.max_turns:
        goal += f" After turn {setup.max_turns}, most cities wins."
    return ScenarioEntry(name=position.get("name"), briefing=position.get("briefing"), goal=goal)
