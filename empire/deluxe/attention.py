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
    kinds = {item["kind"] for item in news}
    for kind, reason in GRAVE.items():
        if kind in kinds:
            return Stop(code="news", message=reason)
    if any(needs_orders(side, unit) for unit in side.units.values()):
        return Stop(code="idle", message="a unit needs orders")
    return None
