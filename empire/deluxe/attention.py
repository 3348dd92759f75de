"""What deserves a player's attention, and so stops a run of turns."""

from ..shapes import NewsItem, Stop
from .known import Side, needs_orders

# Kinds of news, the gravest first.
GRAVE = {
    "out": "a seat is out",
    "city-lost": "you have lost a city",
    "captured": "you have a new city",
    "defended": "you were attacked",
    "lost": "you have lost a unit",
    "repulsed": "an attack has failed",
    "attacked": "there was a fight",
    "city-bombed": "a city was bombed",
    "city-held": "a city was attacked",
    "sighted": "an enemy is sighted",
    "discovered": "you have found a city",
}


def needs_player(side: Side, news: list[NewsItem]) -> Stop | None:
    if any(item.get("cause") == "alarm" for item in news):
        return Stop(code="held", message="a unit has met an enemy")
    kinds = {item["kind"] for item in news if not _is_seen_to(side, item)}
    for kind, reason in GRAVE.items():
        if kind in kinds:
            return Stop(code="news", message=reason)
    if any(needs_orders(side, unit) for unit in side.units.values()):
        return Stop(code="idle", message="a unit needs orders")
    return None


def _is_seen_to(side: Side, item: NewsItem) -> bool:
    """Whoever has ordered `conquer` has already said what to do about neutral cities."""
    if item["kind"] not in ("discovered", "repulsed") or item["owner"] is not None:
        return False
    rallied = any(town.rally_order == "conquer" for town in side.towns.values())
    return rallied or any(unit.order == "conquer" for unit in side.units.values())
