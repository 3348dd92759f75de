"""Writing SVG. Words become markup only through this module, which escapes them."""

from collections.abc import Iterable
from html import escape
from typing import NewType

from ..output import plain

Svg = NewType("Svg", str)

INK, PAPER, WHITE = "#1c2127", "#f7f3e8", "#ffffff"
FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"


def text(words: str) -> Svg:
    """XML cannot hold a control character at all, so each is spelled out."""
    return Svg("\n".join(escape(plain(line)) for line in words.split("\n")))


def tag(name: str, /, *children: Svg, **attributes: str | float) -> Svg:
    """An attribute's `_` is written `-`, and a last one is dropped: `stroke_width`, `class_`."""
    opening = name + "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
    )
    return Svg(f"<{opening}>{''.join(children)}</{name}>" if children else f"<{opening}/>")


def _value(value: str | float) -> str:
    return text(value) if isinstance(value, str) else f"{round(value, 2):g}"


def join(*shapes: Svg) -> Svg:
    return Svg("".join(shapes))


def placed(shape: Svg, x: float = 0, y: float = 0, scale: float = 1) -> Svg:
    return tag("g", shape, transform=f"translate({x:g} {y:g}) scale({scale:g})")


def points(line: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in line)


def label(words: str, size: float, fill: str = INK, y: float = 0, **more: str | float) -> Svg:
    """Centred on the origin. Not every viewer knows `dominant-baseline`, so it is not used."""
    style: dict[str, str | float] = {
        "font_size": size,
        "font_weight": 700,
        "text_anchor": "middle",
        "fill": fill,
    }
    return tag("text", text(words), y=y + size * 0.36, **(style | more))


def haloed(words: str, size: float, y: float = 0, **more: str | float) -> Svg:
    """A label that can be read on any ground."""
    halo: dict[str, str | float] = {
        "stroke": PAPER,
        "stroke_width": size / 4,
        "stroke_linejoin": "round",
    }
    return label(words, size, INK, y, paint_order="stroke", **halo, **more)
