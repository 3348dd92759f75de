"""What sets the three levels apart. They all play the whole game, by the same rules."""

from typing import NamedTuple


class Temper(NamedTuple):
    whim: int  # how far from the best its choice of capital may be
    dawdling: int  # the percent of its dice that it lets lapse
    foresight: int  # births ahead for which it takes wheat
    watch: int  # how near a stranger must come before it guards its capital
    alarm: int  # how near a hostile army must come before one of its own stays home
    wary: bool  # whether it keeps out of the reach of armies
    armies: int  # how many it builds with no special need
    bombers: int


TEMPERS = {
    "easy": Temper(25, 40, foresight=0, watch=7, alarm=0, wary=False, armies=2, bombers=1),
    "standard": Temper(12, 0, foresight=2, watch=14, alarm=10, wary=True, armies=4, bombers=1),
    "expert": Temper(6, 0, foresight=3, watch=14, alarm=20, wary=True, armies=8, bombers=2),
}
