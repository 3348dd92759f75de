"""The 1938 game as text. This package is a `Drawing`."""

from .map import draw_map
from .reports import (
    digest_news,
    draw_cities,
    draw_prompt,
    draw_score,
    draw_status,
    draw_units,
    idle_units,
)

CITIES = "sites"

__all__ = [
    "CITIES",
    "digest_news",
    "draw_cities",
    "draw_map",
    "draw_prompt",
    "draw_score",
    "draw_status",
    "draw_units",
    "idle_units",
]
