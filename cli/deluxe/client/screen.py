"""Steering a war: the cursor, the unit in hand, and what each key does with them."""

from collections.abc import Callable, Collection
from functools import partial
from typing import ClassVar, NamedTuple, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList, Static

from empire import OrderRefused
from empire.deluxe.view import DeluxeView
from empire.shapes import NewsItem

from ...client.chair import Chair
from ...client.dialogs import Entry, Menu, Prompt
from ...client.order_line import OrderLine
from ...client.seat import SeatScreen
from ...client.text import key_hints, literal
from ...drawing import computer_is_awaited
from ...output import count
from ...viewport import Square, label, square
from ..digest import digest_news
from ..marks import own_sign
from ..reports import draw_odds
from . import keys, panel
from .maps import MapView, Minimap, Pointed
from .menus import Menus
from .scene import STEPS, Scene, beside, distance, domain

LEAP = 8  # squares

T = TypeVar("T")


def _after(ring: list[T], here: T, step: int) -> T:
    return ring[(ring.index(here) + step if here in ring else min(step, 0)) % len(ring)]


class Aim(NamedTuple):
    """A question that is answered with a square."""

    question: str
    answer: Callable[[Square], None]
    unit: str | None  # whose route to show
    corner: Square | None  # of a box to show
    start: Square
    striker: str | None = None  # whose odds to show


class WarScreen(SeatScreen):
    LINE_KEY = ":"
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS: ClassVar = [(0, "narrow"), (120, "wide")]  # type: ignore[misc]
    VERTICAL_BREAKPOINTS: ClassVar = [(0, "short"), (36, "tall")]  # type: ignore[misc]
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self.scene = scene = Scene(self.view)
        homes = [city["at"] for city in scene.own_cities]
        homes += [unit["at"] for unit in scene.units.values()]
        self.cursor = square(homes[0]) if homes else (0, 0)
        self.unit: str | None = None  # with none in hand, the keys move the cursor
        self._aim: Aim | None = None
        self._attack: str | None = None  # the direction of a risky step that awaits a second key
        self._turn = 0
        self._heard: list[NewsItem] = []
        self._cued: str | None = None
        self._menus = Menus(self)
        self._map, self._minimap, self._news = MapView(scene), Minimap(scene), panel.NewsList()
        self._details, self._message = Static(id="details"), Static(id="message")
        self._hints = Static(id="keys")
        self.changed(None)

    @property
    def view(self) -> DeluxeView:
        return cast(DeluxeView, self.chair.view)

    def compose(self) -> ComposeResult:
        side = Vertical(self._minimap, self._details, self._news, id="side")
        yield self.headline
        yield Horizontal(self._map, side, id="middle")
        yield self._message
        yield self._hints

    def on_resize(self) -> None:
        self.call_after_refresh(self.show)

    def help(self) -> list[str]:
        return keys.help_lines()

    # Keeping up with the game

    def changed(self, news: list[NewsItem] | None) -> None:
        before, view = self.scene, self.view
        self.scene, self._aim, self._attack = Scene(view), None, None
        fresh, self._turn = view["turn"] != self._turn, view["turn"]
        if news is None or fresh:
            told = self._unheard()
        else:
            told = digest_news(news, routine=False) or digest_news(news, routine=True)
        told, self._heard = panel.gravest_first(told), self.chair.news
        self.tell(" ".join(item["text"] for item in told))
        if news is None and not fresh:  # as after an undo: go back to a unit that has moved back
            back = (id for id in view["idle"] if self.scene.units[id] != before.units.get(id))
            self.unit = next(back, self.unit)
        if fresh:
            self._cued = None
            if places := [item["at"] for item in told if item.get("at")]:
                self.unit, self.cursor = None, square(places[0])  # begin where the news is
        self._take_up(self.unit)
        taken = (square(item["at"]) for item in news or () if item["kind"] == "captured")
        city = next(filter(None, map(self.scene.own_city, taken)), None)
        if city and not (city["delegated"] or city["rally"]) and self.chair.awaited:
            self._menus.production(city)

    def _unheard(self) -> list[NewsItem]:
        """A turn's news can begin with the last orders of the turn before, which were told then."""
        heard = {(item["turn"], item["text"]) for item in self._heard}
        notable = digest_news(self.chair.news, routine=False)
        return [item for item in notable if (item["turn"], item["text"]) not in heard]

    def _take_up(self, wanted: str | None) -> None:
        """That unit if it needs orders, or else the nearest that does."""
        idle, units = self.scene.view["idle"] if self.chair.awaited else [], self.scene.units
        if wanted in units:
            self.cursor = square(units[str(wanted)]["at"])
        if wanted not in idle:
            wanted = min(idle, key=lambda id: distance(units[id]["at"], self.cursor), default=None)
        self.unit = wanted
        if wanted:
            self.cursor = square(units[wanted]["at"])

    def show(self, follow: bool = True) -> None:
        scene, chair, aim = self.scene, self.chair, self._aim
        idle = len(scene.view["idle"])
        notes = [count(len(scene.own_cities), "city", "cities"), count(len(scene.units), "unit")]
        self.show_headline(*notes, *[f"{idle} to order" if idle else "all ordered"] * chair.awaited)
        held = scene.units[self.unit] if self.unit and not aim else None
        route = self._route()
        sign = own_sign(held["type"], bool(scene.cargo(held))).text if held else None
        self._map.show(scene, self.cursor, sign, route, follow)
        self._minimap.show(scene, self._map.window)
        odds = panel.fights(chair, scene, held["id"]) if held else {}
        self._details.update(
            panel.details(scene, self.cursor, held and held["id"], odds), layout=False
        )
        self._news.show(digest_news(chair.news, routine=False))
        message = self.message
        if aim:
            found = f" {count(len(route), 'step')}." if route else " No way there by itself."
            moved = aim.unit is not None and self.cursor != aim.start
            fight = panel.odds_at(chair, aim.striker, self.cursor) if aim.striker else ""
            message = literal(aim.question + found * moved + fight, "bold")
        elif not held and not self.warning:
            message = message + literal(" " * bool(message) + self._advice(), "bold")
        self._message.update(message, layout=False)
        mode = "aim" if aim else "attack" if self._attack else "unit" if held else "look"
        mode = "target" if aim and aim.striker else mode
        self._hints.update(key_hints(keys.HINTS[mode], self.size.width), layout=False)
        if held and held["id"] != self._cued and self.client.speaker:
            self._cued = held["id"]
            self.client.speaker.cue(domain(held))

    def _advice(self) -> str:
        view = self.scene.view
        if view["outcome"]:
            return "r shows the report, and q quits."
        if not self.chair.awaited:
            return "e plays the computer's turn." * computer_is_awaited(self.chair.view)
        if view["idle"]:
            return "Looking around. Tab or Esc returns to a unit."
        if self.message:
            return "e ends the turn."
        return "Nothing needs orders: e ends the turn, and E waits until something does."

    def _route(self) -> Collection[Square]:
        aim = self._aim
        if aim and aim.corner:
            (left, right), (top, bottom) = map(sorted, zip(aim.corner, self.cursor, strict=True))
            rims = {(x, y) for x in range(left, right + 1) for y in (top, bottom)}
            return rims | {(x, y) for x in (left, right) for y in range(top, bottom + 1)}
        if aim and aim.unit:
            return self._way(aim.unit, label(self.cursor))
        standing = self.scene.units[self.unit]["standing"] if self.unit else None
        verb, _, place = (standing or "").partition(" ")
        return self._way(str(self.unit), place) if verb == "goto" else ()

    def _way(self, unit: str, place: str) -> set[Square]:
        try:
            return set(map(square, self.chair.route(unit, place)))
        except OrderRefused:  # another process has just lost it the unit
            return set()

    # The cursor

    def select(self, unit: str) -> None:
        self.unit, self.cursor = unit, square(self.scene.units[unit]["at"])
        self._calm()

    def look_at(self, at: Square, words: str = "") -> None:
        self.unit, self.cursor = None, self.scene.within(at)
        self._calm(words)

    def _calm(self, words: str = "") -> None:
        self._aim = self._attack = None
        self.tell(words)
        self.show()

    def aim(
        self,
        question: str,
        answer: Callable[[Square], None],
        unit: str | None = None,
        corner: Square | None = None,
    ) -> None:
        self._aim, self._attack = Aim(question, answer, unit, corner, self.cursor), None
        self.show()

    def attack(self, unit: str) -> None:
        """Begin on the nearest target."""
        start = self.cursor
        self._aim = Aim(
            "Attack what?",
            lambda at: self.give(f"attack {unit} {label(at)}"),
            None,
            None,
            start,
            unit,
        )
        self._slide(next(iter(self.scene.targets(start)), start))

    def _slide(self, at: Square, follow: bool = True) -> None:
        if self._aim:
            self.cursor = self.scene.within(at)
            self.show(follow)
        else:
            self.look_at(at)

    def action_step(self, direction: str) -> None:
        if self._aim or not self.unit:
            self._slide(beside(self.cursor, direction))
            return
        odds = panel.fights(self.chair, self.scene, self.unit).get(direction)
        risk = odds and f"{' '.join(draw_odds(odds))} The same key again attacks."
        if self.scene.is_last_return(self.scene.units[self.unit], direction):
            risk = risk or "The same key again flies on."
            risk = f"That is past {self.unit}'s point of no return. {risk}"
        if risk and self._attack != direction:
            self._attack = direction
            self.tell(risk, warning=True)
            self.show()
        else:
            self._attack = None
            self.give(f"move {self.unit} {direction}")

    def action_leap(self, direction: str) -> None:
        self._slide(beside(self.cursor, direction, LEAP))

    def action_next(self, step: int) -> None:
        if aim := self._aim:
            scene = self.scene
            ring = scene.targets(aim.start) if aim.striker else scene.goals(aim.start, aim.unit)
            self._slide(_after(ring, self.cursor, step) if ring else self.cursor)
        elif units := self.scene.view["idle"] or list(self.scene.units):
            self.select(_after(units, self.unit or "", step))
        else:
            self._calm()

    def action_look(self) -> None:
        if self.unit and not (self._aim or self._attack):
            self.look_at(self.cursor)
        elif self.unit:
            self.select(self.unit)
        else:
            self._take_up(None)
            self._calm()

    def action_choose(self) -> None:
        stack = self.scene.stack(self.cursor)
        if aim := self._aim:
            at, self._aim = self.cursor, None
            if self.unit:  # where it stays if the order is refused
                self.cursor = square(self.scene.units[self.unit]["at"])
            self.show()
            aim.answer(at)
        elif self._attack:
            self.action_step(self._attack)
        elif self.unit or (len(stack) == 1 and self.cursor not in self.scene.cities):
            self.select(self.unit or stack[0]["id"])
            self._menus.unit(self.scene.units[str(self.unit)])
        else:
            self._menus.square(self.cursor)

    def on_map_view_scrolled(self) -> None:
        self.show(follow=False)

    def on_pointed(self, event: Pointed) -> None:
        at, stack = event.at, self.scene.stack(event.at)
        ways = {beside(self.cursor, direction): direction for direction in STEPS}
        if not event.button:
            if self._aim and at != self.cursor:
                self._slide(at, follow=False)  # or the map would run away under the mouse
        elif event.afar:
            self._slide(at)
        elif event.button != 1:
            self.look_at(at)
            self.action_choose()
        elif at == self.cursor:
            self.action_choose()
        elif self._aim:
            self._slide(at, follow=False)
        elif self.unit and at in ways and (not stack or self._may_step(ways[at])):
            self.action_step(ways[at])
        elif self.unit and f"attack {self.unit} {label(at)}" in self.legal(self.unit):
            self.attack(self.unit)
            self._slide(at, follow=False)
        elif stack and not self.scene.own_city(at):
            self.select(stack[0]["id"])
        elif self.unit and not self.scene.own_city(at):
            self._menus.goto(self.unit)
            self._slide(at, follow=False)
        else:
            self.look_at(at)

    def legal(self, unit: str) -> list[str]:
        try:
            return self.chair.legal(unit)
        except OrderRefused:  # another process has just lost it the unit
            return []

    def _may_step(self, direction: str) -> bool:
        return f"move {self.unit} {direction}" in self.legal(str(self.unit))

    # Orders

    def _in_hand(self) -> str | None:
        """The unit that an order is for: when looking around, the one under the cursor."""
        stack = self.scene.stack(self.cursor)
        unit = self.unit or (stack[0]["id"] if stack else None)
        if unit:
            self.select(unit)
        else:
            self._calm("You have no unit here.")
        return unit

    def action_order(self, verb: str) -> None:
        if self._aim and verb == "skip":  # Space and 5 also confirm a square
            self.action_choose()
        elif unit := self._in_hand():
            self.give(f"{verb} {unit}")

    def action_goto(self) -> None:
        if self._aim:
            self.action_choose()
        elif unit := self._in_hand():
            self._menus.goto(unit)

    def action_attack(self) -> None:
        if self._aim:
            self.action_choose()
        elif unit := self._in_hand():
            self.attack(unit)

    def action_production(self) -> None:
        cities = self.scene.own_cities
        if city := self.scene.own_city(self.cursor) or (len(cities) == 1 and cities[0]):
            self._menus.production(city)
        else:
            self._menus.cities(self._menus.production)

    def action_cities(self) -> None:
        self._menus.cities(lambda city: self._menus.square(square(city["at"])))

    def action_forces(self) -> None:
        self._menus.forces()

    def action_army(self) -> None:
        self._menus.army()

    def action_type(self, begun: str) -> None:
        verbs = [f"{form.verb} " for form in self.forms if form.arguments.partition("[")[0]]
        line = OrderLine([*self.chair.legal(), *verbs], self.other_words(), begun)
        self.client.open(Prompt(line, self.action_obey))

    def other_words(self) -> list[str]:
        return [*super().other_words(), "odds "]

    def action_obey(self, line: str) -> None:
        match line.lower().split():
            case ["odds", attacker, *target] if target:
                with self.acting():
                    self.tell(panel.typed_odds(self.chair, attacker, target))
            case ["odds", *_]:
                self._calm("Type the likes of `odds I1 12,30` or `odds armor infantry forest`.")
            case _:
                super().action_obey(line)

    def action_end(self) -> None:
        idle = len(self.scene.view["idle"])
        if not self.chair.awaited and computer_is_awaited(self.chair.view):
            self.action_obey("ai")
        elif idle and self.chair.awaited:
            self._menus.confirm(f"{count(idle, 'unit')} still to order", "e", "End anyway", "end")
        else:
            self.give("end")

    def action_wait(self) -> None:
        if self.view["idle"] or not self.chair.awaited:
            self.action_end()
        else:
            self.end_turns()

    # News

    def action_news(self) -> None:
        news = panel.gravest_first(digest_news(self.chair.news, routine=False))
        if news:
            entries = [Entry("", item["text"], partial(self._visit, item)) for item in news]
            self.client.open(Menu("News: Enter jumps to the square", entries))
        else:
            self._calm("No news.")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._news.highlighted = None
        self._visit(self._news.items[event.option_index])

    def _visit(self, item: NewsItem) -> None:
        self.look_at(square(item.get("at") or self.cursor), item["text"])
