"""Orders for one city, a list of them, or all."""

from collections.abc import Callable, Iterator

from ...errors import OrderRefused
from ...ruleset import Json, Step
from ..known import NO_SQUARE, RALLY_ORDERS, Side, Town, check
from .places import city_names, find_list, find_place, partings


def build(side: Side, data: Json) -> Iterator[Step]:
    def order(city: int) -> Step:
        return Step("build", {"city": side.board.xy(city), "type": data["type"]})

    return _for_each(side, data["place"], order)


def rally(side: Side, words: list[str]) -> Iterator[Step]:
    if words[-1] in ("off", *RALLY_ORDERS):
        cities, goal = " ".join(words[:-1]).removesuffix(" to"), None
    else:
        cities, goal = _part(side, words)
    standing = {"order": words[-1]} if words[-1] in RALLY_ORDERS else {}
    alone = not _is_all(side, cities) and len(find_list(side, cities)) == 1

    def order(city: int) -> Step | None:
        town, to = side.towns.get(city), goal
        if goal == city and not (alone and _sends_on(town)):
            to = None  # its new units are there already
        if town and town.building and not town.delegated:
            if standing and town.rally_order == words[-1]:
                return None
            if goal == city and not _sends_on(town):
                return None
        fields = {"city": side.board.xy(city), "to": None if to is None else side.board.xy(to)}
        return Step("rally", fields | standing)

    return _for_each(side, cities, order)


def _sends_on(town: Town | None) -> bool:
    return town is not None and (town.rally != NO_SQUARE or town.rally_order is not None)


def _part(side: Side, words: list[str]) -> tuple[str, int]:
    """The cities and the place of a rally."""
    refusals = []
    for cut, (cities, place) in enumerate(partings(words), 1):
        try:
            if not _is_all(side, cities):
                find_list(side, cities)
        except OrderRefused as refusal:
            refusals.append((0, refusal))
            continue
        try:
            return cities, find_place(side, place)
        except OrderRefused as refusal:
            refusals.append((cut, refusal))
    raise max(refusals, key=lambda each: each[0])[1]


def _is_all(side: Side, text: str) -> bool:
    return text in ("all", "cities", "all cities") and text not in city_names(side)


def _for_each(side: Side, text: str, order: Callable[[int], Step | None]) -> Iterator[Step]:
    """Cities that are named must all be able to obey. Of `all`, those that can do."""
    is_all = _is_all(side, text)
    own = (town.square for town in side.towns.values() if town.building)
    steps, refusals = [], []
    for step in filter(None, map(order, own if is_all else find_list(side, text))):
        try:
            check(side, *step)
        except OrderRefused as refusal:
            refusals.append(refusal)
        else:
            steps.append(step)
    if refusals and not (is_all and steps):
        raise refusals[0]
    yield from steps
