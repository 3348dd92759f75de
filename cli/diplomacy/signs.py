"""Short names for the powers, which differ on any board."""

from collections.abc import Collection


def signs(powers: Collection[str]) -> dict[str, str]:
    """The first letter, or two, or a number: whichever first tells all powers apart."""
    numbers = {power: str(number) for number, power in enumerate(powers, 1)}
    return cut_short(powers, 1) or cut_short(powers, 2) or numbers


def cut_short(powers: Collection[str], length: int) -> dict[str, str] | None:
    """None if two would be alike."""
    names = {power: power[:length].title() for power in powers}
    return names if len(set(names.values())) == len(names) else None
