"""Diplomacy as text. This package is a `Drawing`, a `BulletinDrawing` and a `VerdictDrawing`."""

from .bulletin import draw_bulletin
from .map import draw_map
from .reports import (
    draw_cities,
    draw_prompt,
    draw_score,
    draw_status,
    draw_units,
    idle_units,
)
from .results import digest_news, draw_verdict

CITIES = "centers"

__all__ = [
    "CITIES",
    "digest_news",
    "draw_bulletin",
    "draw_cities",
    "draw_map",
    "draw_prompt",
    "draw_score",
    "draw_status",
    "draw_units",
    "draw_verdict",
    "idle_units",
]
