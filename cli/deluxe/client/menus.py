"""The menus. Each entry comes to an order that could have been typed."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Protocol

from empire.deluxe.known import BY_NAME, PIECES
from empire.deluxe.view import CityEntry, UnitEntry

from ...client.dialogs import Entry, Menu
from ...client.seat import Host
from ...viewport import Square, label, square
from .scene import Scene


class Helm(Protocol):
    """What the menus ask of the screen that opens them."""

    scene: Scene

    @property
    def client(self) -> Host: ...

    def acting(self) -> AbstractContextManager[None]: ...

    def tell(self, words: str) -> None: ...

    def give(self, order: str) -> None: ...

    def legal(self, unit: str) -> list[str]: ...

    def attack(self, unit: str) -> None: ...

    def select(self, unit: str) -> None: ...

    def look_at(self, at: Square) -> None: ...

    def aim(
        self,
        question: str,
        answer: Callable[[Square], None],
        unit: str | None = None,
        corner: Square | None = None,
    ) -> None: ...


class Menus:
    def __init__(self, screen: Helm) -> None:
        self._screen = screen

    def _open(self, title: str, entries: list[Entry], first: int = 0) -> None:
        if entries:
            self._screen.client.open(Menu(title, entries, first))
        else:
            with self._screen.acting():
                self._screen.tell(f"{title}: none.")

    def _order(self, key: str, words: str, order: str) -> Entry:
        return Entry(key, words, partial(self._screen.give, order))

    def confirm(self, question: str, key: str, words: str, order: str) -> None:
        self._open(question, [Entry("n", "No", lambda: None), self._order(key, words, order)])

    def _ask(self, question: str, order: str, unit: str | None = None) -> None:
        """Finish an order with a square. With a unit, its route is shown."""
        self._screen.aim(question, lambda at: self._screen.give(f"{order} {label(at)}"), unit)

    # Units

    def goto(self, group: str) -> None:
        unit = group if group in self._screen.scene.units else None
        self._ask(f"Send {group} where?", f"goto {group}", unit)

    def _ferry(self, id: str) -> None:
        def landing(shore: Square) -> None:
            self._ask(f"And where does {id} land them?", f"ferry {id} {label(shore)}")

        self._screen.aim(f"On which shore does {id} pick troops up?", landing)

    def _escort(self, id: str) -> None:
        scene = self._screen.scene
        wards = [unit for unit in scene.units.values() if unit["id"] != id and not unit["aboard"]]
        wards.sort(key=lambda unit: unit["type"] != "transport")
        entries = [self._order("", scene.unit_line(u), f"escort {id} {u['id']}") for u in wards]
        self._open(f"Units for {id} to escort", entries)

    def unit(self, unit: UnitEntry) -> None:
        id, piece = unit["id"], BY_NAME[unit["type"]]
        legal = self._screen.legal(id)
        patrol = partial(self._ask, f"Patrol with {id} from here to where?", f"patrol {id}", id)
        disband = partial(self.confirm, f"Scrap {id} for good?", "y", "Yes", f"disband {id}")
        mobile, delegated = piece.move > 0, unit["standing"] == "delegate"
        can_attack = any(order.startswith("attack") for order in legal)
        offers = [
            (mobile, Entry("g", "Go to…", partial(self.goto, id))),
            (can_attack, Entry("a", "Attack…", partial(self._screen.attack, id))),
            (piece.troop, self._order("c", "Conquer", f"conquer {id}")),
            (mobile, self._order("x", "Explore", f"explore {id}")),
            (mobile, Entry("p", "Patrol to…", patrol)),
            (mobile, Entry("e", "Escort…", partial(self._escort, id))),
            (mobile, self._order("h", "Go home", f"home {id}")),
            (piece.name == "transport", Entry("f", "Ferry troops…", partial(self._ferry, id))),
            (piece.hold and mobile, self._order("t", "Wait until full", f"wait {id} full")),
            (unit["hits"] < piece.hits, self._order("r", "Repair", f"wait {id} repaired")),
        ]
        for key, words, verb in (
            ("s", "Stand sentry", "sentry"),
            ("i", "Skip this turn", "skip"),
            ("w", "Wake", "wake"),
            ("l", "Load", "load"),
            ("u", "Unload", "unload"),
            ("b", "Become an airbase", "airbase"),
        ):
            offers.append((f"{verb} {id}" in legal, self._order(key, words, f"{verb} {id}")))
        offers += [
            (not delegated, self._order("d", "Delegate to the computer", f"delegate {id}")),
            (delegated, self._order("d", "Reclaim from the computer", f"reclaim {id}")),
            (True, Entry("D", "Disband…", disband)),
        ]
        at = square(unit["at"])
        if self._screen.scene.own_city(at) or len(self._screen.scene.stack(at)) > 1:
            offers.append((True, Entry("o", "Others on this square…", partial(self.square, at))))
        self._open(f"{id} {piece.name}", [entry for offered, entry in offers if offered])

    def _selecting(self, units: list[UnitEntry]) -> list[Entry]:
        line, select = self._screen.scene.unit_line, self._screen.select
        return [Entry("", line(unit), partial(select, unit["id"])) for unit in units]

    def forces(self) -> None:
        idle = set(self._screen.scene.view["idle"])
        units = list(self._screen.scene.units.values())
        units.sort(key=lambda unit: (unit["id"] not in idle, BY_NAME[unit["type"]].index))
        self._open("Your units", self._selecting(units))

    # Cities

    def square(self, at: Square) -> None:
        scene = self._screen.scene
        entries: list[Entry] = []
        if city := scene.own_city(at):
            place = label(at)
            question = f"Send the new units of {city['name']} where?"
            entries = [
                Entry("p", "Production…", partial(self.production, city)),
                Entry("r", "Rally point…", partial(self._ask, question, f"rally {place}")),
                self._order("c", "New troops conquer", f"rally {place} conquer"),
                self._order("x", "New units explore", f"rally {place} explore"),
                *[self._order("o", "No rally", f"rally {place} off")] * bool(city["rally"]),
                self._order("d", "Reclaim from the computer", f"reclaim {place}")
                if city["delegated"]
                else self._order("d", "Delegate to the computer", f"delegate {place}"),
            ]
            if scene.stack(at):
                entries.append(Entry("a", "All units here…", partial(self._group, f"in {place}")))
        title = city["name"] if city else f"Your units at {label(at)}"
        self._open(title, entries + self._selecting(scene.stack(at)))

    def production(self, city: CityEntry) -> None:
        place = label(city["at"])
        entries: list[Entry] = []
        first = 0
        for piece in PIECES:
            key, order = piece.letter.lower(), f"build {place} {piece.name}"
            if piece.name == city["building"]:
                first = len(entries)  # choosing it again must not throw the work away
                words = f"{piece.name:11} ready in {city['turns_left']}"
                entries.append(Entry(key, words, lambda: None))
            elif piece.first and (city["port"] or not piece.is_ship):
                words = f"{piece.name:11}{piece.first:3}, then {piece.repeat}"
                entries.append(self._order(key, words, order))
        self._open(f"{city['name']} builds", entries, first)

    def cities(self, then: Callable[[CityEntry], None]) -> None:
        def entry(city: CityEntry) -> Entry:
            def choose() -> None:
                self._screen.look_at(square(city["at"]))
                then(city)

            work = f"{city['building']} in {city['turns_left']}"
            notes = " port" * city["port"] + " delegated" * city["delegated"]
            return Entry("", f"{city['name']:14} {label(city['at']):7} {work:16}{notes}", choose)

        self._open("Your cities", [entry(city) for city in self._screen.scene.own_cities])

    # Many at once

    def army(self) -> None:
        def group(key: str, words: str) -> Entry:
            return Entry(key, f"{words.capitalize()}…", partial(self._group, words))

        resign = partial(self.confirm, "Leave the game for good?", "y", "Yes, resign", "resign")
        entries = [
            group("i", "idle units"),
            group("t", "idle troops"),
            group("s", "idle ships"),
            group("f", "idle aircraft"),
            group("a", "all units"),
            Entry("y", "All of one type…", self._types),
            Entry("b", "All in a box…", self._box),
            Entry("e", "Every city…", self._every_city),
            self._order("n", "Carry out standing orders now", "auto"),
            self._order("c", "Delegate every city", "delegate cities"),
            self._order("d", "Delegate everything", "delegate all"),
            self._order("r", "Reclaim everything", "reclaim all"),
            Entry("R", "Resign…", resign),
        ]
        self._open("Many at once", entries)

    def _every_city(self) -> None:
        builds = [
            self._order(piece.letter.lower(), piece.name, f"build all {piece.name}")
            for piece in PIECES
            if piece.first
        ]
        entries = [
            Entry("p", "Production…", partial(self._open, "Every city that can builds", builds)),
            Entry(
                "r", "Rally point…", partial(self._ask, "Send all new units where?", "rally all")
            ),
            self._order("c", "New troops conquer", "rally all conquer"),
            self._order("x", "New units explore", "rally all explore"),
            self._order("o", "No rally", "rally all off"),
        ]
        self._open("Every city", entries)

    def _types(self) -> None:
        owned = {unit["type"] for unit in self._screen.scene.units.values()}
        entries = [
            Entry(piece.letter.lower(), piece.name, partial(self._group, f"all {piece.name}"))
            for piece in PIECES
            if piece.name in owned
        ]
        self._open("Your types of unit", entries)

    def _box(self) -> None:
        def from_corner(one: Square) -> None:
            def close(other: Square) -> None:
                self._group(f"all units in {label(one)}-{label(other)}")

            self._screen.aim("And the opposite corner?", close, corner=one)

        self._screen.aim("One corner of the box?", from_corner)

    def _group(self, group: str) -> None:
        orders = (
            ("c", "Conquer", "conquer"),
            ("x", "Explore", "explore"),
            ("s", "Stand sentry", "sentry"),
            ("i", "Skip this turn", "skip"),
            ("w", "Wake", "wake"),
            ("h", "Go home", "home"),
            ("d", "Delegate to the computer", "delegate"),
            ("r", "Reclaim from the computer", "reclaim"),
        )
        entries = [self._order(key, words, f"{verb} {group}") for key, words, verb in orders]
        self._open(group.capitalize(), [Entry("g", "Go to…", partial(self.goto, group)), *entries])
