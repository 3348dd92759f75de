from typing import Any

from .side import Side, Unit

WAKE_CAUSES: tuple[str, ...]

def check(side: Side, kind: str, data: dict[str, Any]) -> object: ...
def needs_orders(side: Side, unit: Unit) -> bool: ...
