"""A replay as the data of a page: every mark once, with the frames for which it lasts."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

from empire import Game
from empire.facts import Place
from empire.reading.text import find_name
from empire.ruleset import Json
from empire.shapes import Frame, MistakeEntry, NewsItem, Review, TurningPoint

from ..drawing import viewer
from ..output import plain
from .painting import Layer, Mark, Painting, Point, caption, painter_for
from .remarks import locate, mark_notes
from .svg import Svg

T = TypeVar("T", bound=Hashable)

# The number of its text, whose it is (for the referee), whether it is bold, and its place.
Line = tuple[int, str, bool, Point | None]

MOST_MISTAKES = 10

_ALWAYS_HEADLINES = ("message", "game-over")


class Stock(Generic[T]):
    """Things that recur, numbered in the order in which they first came."""

    def __init__(self, *first: T) -> None:
        self.numbers = {thing: number for number, thing in enumerate(first)}

    def number(self, thing: T) -> int:
        return self.numbers.setdefault(thing, len(self.numbers))


class Reel:
    """One track for each onlooker. A track is made from that onlooker's replay and review."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._painter = painter_for(game.rules)
        self._shapes: Stock[tuple[Layer, Svg]] = Stock()
        self._notes, self._events = Stock(""), Stock[str]()
        self._tracks: list[Json] = []
        self._sheet: Json = {}

    def record(
        self, seat: str | None, since: int, review: Review | None, tick: Callable[[int], None]
    ) -> None:
        # Columns of like numbers compress far better than rows.
        columns: dict[str, list[int]] = {name: [] for name in ("shape", "x", "y", "note", "life")}
        showing: dict[Mark, int] = {}  # each mark's row in the columns
        key: dict[str, Svg] = {}
        frames: list[Json] = []
        for frame, unfinished in _moments(self._game.replay(seat, since)):
            view = frame["view"]
            painting = self._painter.paint(view, frame["news"])
            before, rows = showing, len(columns["life"])
            notes = frame.get("notes", [])
            showing = dict.fromkeys([*painting.marks, *mark_notes(notes, painting)], 0)
            for mark in showing:
                row = showing[mark] = before[mark] if mark in before else self._add(columns, mark)
                columns["life"][row] += 1
            key |= painting.key
            frames.append(
                {
                    "turn": view["turn"],
                    "caption": plain(caption(view, painting) + " (so far)" * unfinished),
                    "born": len(columns["life"]) - rows,
                    "tallies": list(painting.tallies.values()),
                    "events": self._tell(frame, painting),
                    "remarks": [self._remark(note, painting) for note in notes],
                }
            )
            tick(view["turn"])
        self._sheet, turns = _sheet(painting), [frame["turn"] for frame in frames]
        self._tracks.append(
            {
                "seat": view["seat"],
                "viewer": viewer(view),
                "focus": painting.focus,
                "charts": list(painting.tallies),
                "key": list(key.items()),
                "frames": frames,
                "marks": columns,
                "review": review and self._review(review, turns, painting),
            }
        )

    def data(self) -> Json:
        notes = ["\n".join(map(plain, note.split("\n"))) for note in self._notes.numbers]
        return self._sheet | {
            "layers": [
                {"opacity": it.opacity, "ground": it <= Layer.FOG, "pieces": it is Layer.PIECES}
                for it in Layer
            ],
            "shapes": list(self._shapes.numbers),
            "notes": notes,
            "events": list(self._events.numbers),
            "tracks": self._tracks,
        }

    def _add(self, columns: dict[str, list[int]], mark: Mark) -> int:
        shape, note = self._shapes.number((mark.layer, mark.shape)), self._notes.number(mark.note)
        for column, value in zip(columns.values(), (shape, *mark.at, note, 0), strict=True):
            column.append(value)
        return len(columns["life"]) - 1

    def _review(self, review: Review, turns: list[int], painting: Painting) -> Json:
        """A row of percentages for each frame, and the moments that lie within the frames."""
        seats = [player["name"] for player in review["players"]]
        owners = [find_name(owner.name, seats) or "" for owner in painting.owners]
        chances = {each["turn"]: each["chance"] for each in review["chances"]}

        def moment(item: TurningPoint | MistakeEntry, text: str) -> tuple[int, Line]:
            told = {"text": text, "seat": item["seat"]}
            return item["turn"], self._line(told, item["at"], painting)

        turning = sorted(review["turning_points"], key=lambda each: each["turn"])
        mistakes = [each for each in review["mistakes"] if each["turn"] >= turns[0]]
        return {
            "title": "Chance to win" + ("" if review["whole"] else f", as {review['seat']} knew"),
            "chances": [[round(100 * chances[turn][seat]) for seat in owners] for turn in turns],
            "turning": [
                moment(each, f"{each['text']} (+{each['swing']:.0%})")
                for each in turning
                if each["turn"] >= turns[0]
            ],
            "mistakes": [moment(each, each["text"]) for each in mistakes[:MOST_MISTAKES]],
        }

    def _tell(self, frame: Frame, painting: Painting) -> list[Line]:
        headlines = {*_ALWAYS_HEADLINES, *self._painter.HEADLINES}
        # The referee hears of a message from its sender, and again from each addressee.
        news = [
            it | {"seat": None} if it["kind"] == "message" else it
            for it in frame["news"]
            if it["kind"] != "message" or it.get("seat") in (None, it["from"])
        ]
        events = self._painter.events(frame["view"], news)
        return [self._line(it, it.get("at"), painting, it["kind"] in headlines) for it in events]

    def _remark(self, item: NewsItem, painting: Painting) -> Line:
        return self._line(item, item["note"].get("at", item["note"].get("from")), painting)

    def _line(
        self, item: Json, place: Place | None, painting: Painting, bold: bool = False
    ) -> Line:
        text = self._events.number(plain(item["text"]))
        return text, item.get("seat") or "", bold, locate(place, painting)


def _sheet(painting: Painting) -> Json:
    return {
        "size": painting.size,
        "square": painting.square,
        "patterns": painting.patterns,
        "owners": [owner._asdict() for owner in painting.owners],
    }


def _moments(frames: Iterable[Frame]) -> Iterator[tuple[Frame, bool]]:
    """Each frame, and whether it is of a turn under way. One that adds nothing is left out."""
    last = None
    for frame in frames:
        view = frame["view"]
        if view != last or frame["news"]:
            yield frame, bool(last and last["turn"] == view["turn"] and not view["outcome"])
        last = view
