from typing import Any

from .side import Side

def rehearse(side: Side, kind: str, data: dict[str, Any]) -> None: ...
