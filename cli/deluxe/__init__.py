"""Empire Deluxe as text. This package is a `Drawing` and an `OddsDrawing`."""

from .digest import digest_news
from .map import draw_map
from .reports import (
    draw_cities,
    draw_odds,
    draw_prompt,
    draw_score,
    draw_status,
    draw_units,
    idle_units,
)

CITIES = "cities"

__all__ = [
    "CITIES",
    "digest_news",
    "draw_cities",
    "draw_map",
    "draw_odds",
    "draw_prompt",
    "draw_score",
    "draw_status",
    "draw_units",
    "idle_units",
]
