"""What happened in a game, in the same plain terms for all rules. `Ruleset.facts` gives them.

Seats are by name, and pieces by type. A `unit` is a piece's id, or None where it is not known.
"""

from typing import NamedTuple

Place = list[int] | str  # a square's x and y, or a province's code


class Fight(NamedTuple):
    turn: int
    at: Place
    attacker: str
    attacker_type: str
    attacker_unit: str | None
    defender: str | None  # None for a neutral city
    defender_type: str  # or "city"
    defender_unit: str | None
    chance: float | None  # the attacker's, beforehand; None in a game whose fights have no dice
    won: bool  # by the attacker
    exact: bool = True  # False if `chance` guesses at the damage of an enemy that was not seen


class Capture(NamedTuple):
    """A city, a supply centre or a capital is taken."""

    turn: int
    at: Place
    name: str
    seat: str
    loser: str | None


class Loss(NamedTuple):
    turn: int
    at: Place
    seat: str
    type: str
    unit: str | None
    cause: str  # "fight", or one of the game's own
    by: str | None  # the other seat that brought it about


class Build(NamedTuple):
    turn: int
    at: Place
    seat: str
    type: str
    unit: str | None


Fact = Fight | Capture | Loss | Build
