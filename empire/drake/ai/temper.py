"""What sets the three levels apart. They all play the whole game, by the same rules."""

from typing import NamedTuple

from ..known import KINDS


class Temper(NamedTuple):
    whim: int  # how far from the best its choice of capital may be
    dawdling: int  # the percent of its dice that it lets lapse
    foresight: int  # births ahead for which it takes wheat
    watch: int  # how near a stranger must come before it guards its capital
    alarm: int  # how near a hostile army must come before one of its own stays home
    wary: bool  # whether it keeps out of the reach of armies
    prospects: bool  # whether it runs for more mines on doubles, before it produces
    dread: int  # what a rival's airplane is worth as a target, beyond its goods
    thrift: int  # the least worth on which it spends a bomb
    teamwork: int  # the further worth of bombing a capital's defender, with its own army near
    haste: int  # the merit of an army's step, against the errands of peace
    programme: tuple[tuple[int, int], ...]  # in order: a kind of piece, and the number to have


def _programme(text: str) -> tuple[tuple[int, int], ...]:
    """Each time that a piece is named, one more of it is wanted."""
    names = text.split()
    return tuple((KINDS.index(name), names[: n + 1].count(name)) for n, name in enumerate(names))


TEMPERS = {
    "easy": Temper(
        whim=25,
        dawdling=50,
        foresight=0,
        watch=7,
        alarm=0,
        wary=False,
        prospects=False,
        dread=0,
        thrift=40,
        teamwork=0,
        haste=250,
        programme=_programme("merchant fort fort army battleship fort army airplane bomb"),
    ),
    "standard": Temper(
        whim=12,
        dawdling=0,
        foresight=2,
        watch=14,
        alarm=10,
        wary=True,
        prospects=False,
        dread=0,
        thrift=40,
        teamwork=0,
        haste=250,
        programme=_programme(
            "army bomb merchant battleship airplane fort fort army fort army army"
        ),
    ),
    "expert": Temper(
        whim=1,
        dawdling=0,
        foresight=2,
        watch=14,
        alarm=10,
        wary=True,
        prospects=True,
        dread=100,
        thrift=100,
        teamwork=300,
        haste=900,
        programme=_programme(
            "army bomb battleship airplane army bomb airplane merchant fort fort fort army army"
        ),
    ),
}
TEMPERS["master"] = TEMPERS["expert"]  # the best that this game has
