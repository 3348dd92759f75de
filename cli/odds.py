"""What the shell and the client share of `odds`."""

from collections.abc import Mapping, Sequence
from typing import Any

from empire import what_if
from empire.ruleset import Json


def supposed(attacker: str, target: Sequence[str]) -> Json | None:
    """The odds of a what-if, or None if the attacker is a unit and no type of piece."""
    if not attacker.isalpha():
        return None
    terrain = " ".join(word for word in target[1:] if word not in ("in", "on"))
    return what_if(attacker, target[0], terrain or None)


def tell_supposed(odds: Json) -> str:
    fight = "{attacker} beats {target} on {terrain} terrain".format_map(odds)
    return f"{fight.capitalize()} with {stated_chance(odds)}."


def stated_chance(odds: Mapping[str, Any]) -> str:
    chance = odds["chance"]
    percent = (
        "over 99.9%" if chance > 0.999 else "under 0.1%" if chance < 0.001 else f"{chance:.1%}"
    )
    return f"chance {odds['fraction']} ({percent})"
