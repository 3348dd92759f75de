"""What is on each square, and its signs. An owner shows as its seat's number, and in colour."""

from collections import defaultdict
from typing import NamedTuple

from empire.drake.known import PIECES, SYMBOLS
from empire.drake.view import DrakeView
from empire.shapes import NewsItem

from ..viewport import OWNER_COLORS, Colors, Square, square

SEA_COLORS, LAND_COLORS, PORT_COLORS = (33, 18), (71, 22), (159, 30)
STONE_COLORS, CHOSEN_COLORS = (16, 246), (16, 231)
TRACK, GOAL = ".", ">"
_RESOURCE_INKS = {"wheat": 227, "steel": 255, "oil": 215, "chemicals": 219, "gold": 220}

# Where a square holds several things, the first of these shows.
_PRECEDENCE = ("capital", "army", "battleship", "merchant", "airplane", "population")
_LETTERS = {piece.name: piece.letter for piece in PIECES} | {"capital": "@"}


class Thing(NamedTuple):
    type: str
    owner: str
    id: str = ""

    @property
    def letter(self) -> str:
        return _LETTERS[self.type]


class Scene:
    """A view, arranged by square."""

    def __init__(self, view: DrakeView) -> None:
        self.view, self.rows = view, view["map"]
        self.width, self.height = len(self.rows[0]), len(self.rows)
        self.numbers = {seat["name"]: str(n) for n, seat in enumerate(view["seats"], 1)}
        self.petrified = {seat["name"] for seat in view["seats"] if seat["state"] == "petrified"}
        self.colors = {seat["name"]: OWNER_COLORS[seat["color"]][0] for seat in view["seats"]}
        self.faint = {seat["name"]: OWNER_COLORS[seat["color"]][1] for seat in view["seats"]}
        self.colors |= dict.fromkeys(self.petrified, STONE_COLORS)
        self.things: dict[Square, list[Thing]] = defaultdict(list)
        for capital in view["capitals"]:
            self.things[square(capital["at"])].append(Thing("capital", capital["owner"]))
        for unit in view["units"]:
            if not unit["aboard"]:
                self.things[square(unit["at"])].append(
                    Thing(unit["type"], unit["owner"], unit["id"])
                )
        for things in self.things.values():
            things.sort(key=lambda it: (it.owner in self.petrified, _PRECEDENCE.index(it.type)))
        self.goods: dict[Square, list[str]] = defaultdict(list)
        for pile in view["goods"]:
            self.goods[square(pile["at"])].append(pile["type"])
        self.walls = {(square(wall["at"]), wall["edge"]): wall["owner"] for wall in view["walls"]}
        self.chosen: Square | None = None  # in the client
        self.tracks: dict[Square, tuple[str, str]] = {}  # a sign, and whose colour it has

    def trace(self, news: list[NewsItem]) -> None:
        """Mark where the rivals have gone, and where the seat's own pieces are bound."""
        seat = str(self.view["seat"])
        for item in news:
            if item["kind"] == "moved" and item["owner"] != seat:
                path = map(square, [item["from"], *item["path"]])
                self.tracks |= dict.fromkeys(path, (TRACK, item["owner"]))
        for journey in self.view.get("journeys", []):
            if not isinstance(journey["to"], str):
                self.tracks[square(journey["to"])] = GOAL, seat

    def ground(self, at: Square) -> tuple[str, str | None]:
        return SYMBOLS[self.rows[at[1]][at[0]]]

    def ground_colors(self, at: Square) -> Colors:
        ground, resource = self.ground(at)
        ink, paper = {"sea": SEA_COLORS, "land": LAND_COLORS, "seaport": PORT_COLORS}[ground]
        return (_RESOURCE_INKS[resource] if resource else ink), paper

    def wall(self, at: Square, edge: str) -> str | None:
        """The owner of the forts that close an edge. A view lists each edge only once."""
        x, y = at
        twin = {"n": ((x, y - 1), "s"), "w": (((x - 1) % self.width, y), "e")}
        return self.walls.get(twin.get(edge, (at, edge)))
