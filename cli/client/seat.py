"""What every game's screen does for its seat: orders, undo, reports, news and messages."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, Protocol, cast

from rich.text import Text
from textual.screen import Screen
from textual.widgets import Static

from empire import BadInput, EmpireError
from empire.ruleset import find_ruleset
from empire.shapes import NewsItem

from .. import output, suggestions
from ..advice import advice_lines
from ..drawing import briefing_lines, headline, news_lines
from ..ordering import tell_stop
from .chair import Chair
from .dialogs import FRAME, Page
from .sound import Speaker
from .text import WARNING, drawn, literal

# What an order line takes beside orders. Each is the command of that name, and a `_do_` method.
WORDS = {
    "undo": ("", "Take back your last order."),
    "redo": ("", "Put it back."),
    "news": ("", "What you have seen since your last turn."),
    "status": ("", "The status report."),
    "units": ("", "List the units."),
    "cities": ("", "List the places worth holding."),
    "map": ("PLACE", "A close look at one place."),
    "legal": ("[UNIT]", "List the orders that are open."),
    "hint": ("[UNIT]", "What the master would do, and why."),
    "say": ("SEAT|all TEXT", "Send a message."),
    "ai": ("", "Play the computers that are awaited."),
    "help": ("", "This page."),
    "quit": ("", "Leave. Nothing is lost."),
}

WIDEST_PROSE = 76  # columns
LONGEST_WAIT = 20  # turns, unless a number is typed
END_TURNS = re.compile(r"end\s+--turns[\s=]+([1-9]\d{0,5})\s*", re.IGNORECASE)


class Host(Protocol):
    """What a seat's screen asks of the application."""

    speaker: Speaker | None

    def open(self, screen: Screen[None]) -> None: ...

    def pass_the_keyboard(self, chair: Chair) -> bool: ...


class SeatScreen(Screen[None]):
    LINE_KEY: ClassVar[str] = ""  # what opens the order line, if it is not always open

    def __init__(self, chair: Chair) -> None:
        super().__init__()
        self.chair = chair
        self.forms = find_ruleset(chair.view["rules"]).orders
        self._typable = [*WORDS, *(form.verb for form in self.forms)]
        suggestions.typed_on_screen(self._typable)
        self.message, self.warning = Text(), False
        self.headline = Static(id="headline")

    @property
    def client(self) -> Host:
        return cast(Host, self.app)

    # For each game's screen to supply

    def show(self) -> None:
        """Draw the view and the message."""
        raise NotImplementedError

    def changed(self, news: list[NewsItem] | None) -> None:
        """Take in a new view: after an order, with its news, or else with None."""
        raise NotImplementedError

    def help(self) -> list[str]:
        raise NotImplementedError

    def listed_news(self) -> list[str]:
        return news_lines(self.chair.drawing.digest_news(self.chair.news, routine=False))

    # Acting

    def tell(self, words: str, warning: bool = False) -> None:
        if warning:  # anything else may be another seat's message
            words = self.reworded(suggestions.pasteable(words))
        self.message = literal(words, WARNING if warning else "")
        self.warning = warning

    def reworded(self, advice: str) -> str:
        """Advice that names a shell command, as it would be typed here."""
        known = "|".join(self._typable)
        return re.sub(rf"`empire (?=({known})\b)", f"`{self.LINE_KEY}", advice)

    @contextmanager
    def acting(self) -> Iterator[None]:
        """A refusal becomes the message. Then the screen is drawn, or given up to the next seat."""
        view = self.chair.view
        try:
            yield
        except EmpireError as error:
            if self.chair.view is not view:
                self.changed(None)
            self.tell(error.message, warning=True)
        if not self.client.pass_the_keyboard(self.chair):
            self.show()

    def give(self, order: str) -> None:
        with self.acting():
            self.changed(self.chair.order(order))

    def end_turns(self, turns: int = LONGEST_WAIT) -> None:
        with self.acting():
            result = self.chair.end_turns(turns)
            self.changed(result["news"])
            self.tell(f"{tell_stop(result)} {self.message.plain}".strip())

    def catch_up(self) -> None:
        """Nothing is drawn unless the seat can see a change, or the drawing would be a signal."""
        try:
            if not self.chair.look():
                return
            self.changed(None)
        except EmpireError as error:
            self.tell(error.message, warning=True)
        if not self.client.pass_the_keyboard(self.chair):
            self.show()

    def action_obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        word = {"?": "help"}.get(word, word.lower())
        if run := END_TURNS.fullmatch(line):
            self.end_turns(int(run[1]))
            return
        if word not in WORDS:
            self.give(line)
            return
        with self.acting(), output.pane(self.size.width - FRAME, self.size.height - 2):
            if rest.strip() and not WORDS[word][0]:
                raise BadInput("usage", f"Type `{word}` with nothing after it.")
            getattr(self, f"_do_{word}")(rest.strip())

    def other_words(self) -> list[str]:
        """The start of each thing that may be typed and is no order."""
        seats = [player["name"] for player in self.chair.view["players"]]
        says = [
            f"say {name} {form}"
            for name in ("all", *seats)
            if name != self.chair.seat
            for form in find_ruleset(self.chair.view["rules"]).deal_forms or [""]
        ]
        return [*says, *(word + " " * (word == "map") for word in WORDS if word != "say")]

    def show_headline(self, *notes: str) -> None:
        parts = [drawn([headline(self.chair.view)]).plain, *notes]
        text = literal(f" {'   '.join(parts)}")
        text.stylize("bold", 0, 1 + len(parts[0]))
        self.headline.update(text, layout=False)

    def page(self, title: str, lines: list[str]) -> None:
        self.client.open(Page(title, drawn(lines)))

    def brief(self, width: int) -> None:
        if self.chair.scenario:
            with output.pane(min(width - FRAME, WIDEST_PROSE)):
                self.page("Briefing", briefing_lines(self.chair.scenario))

    # The words

    def _do_undo(self, _: str) -> None:
        self._rewound("Took back", self.chair.undo())

    def _do_redo(self, _: str) -> None:
        self._rewound("Put back", self.chair.redo())

    def _rewound(self, done: str, orders: list[str]) -> None:
        self.changed(None)
        self.tell(f"{done}: {'; '.join(orders)}.")

    def _do_ai(self, _: str) -> None:
        self.chair.play_computers()
        self.changed(None)

    def _do_news(self, _: str) -> None:
        self.page("News", self.listed_news() or ["No news."])

    def _do_status(self, _: str) -> None:
        chair = self.chair
        mission = ["", *briefing_lines(chair.scenario)] if chair.scenario else []
        self.page("Status", [*chair.drawing.draw_status(chair.status()), *mission])

    def _do_units(self, _: str) -> None:
        self.page("Units", self.chair.drawing.draw_units(self.chair.view))

    def _do_cities(self, _: str) -> None:
        self.page("Places", self.chair.drawing.draw_cities(self.chair.view))

    def _do_map(self, rest: str) -> None:
        place = rest.removeprefix("--around").strip()
        around = None if place in ("", "--whole") else place
        lines = self.chair.drawing.draw_map(self.chair.view, around, not around, 0)
        self.page("Map", [self.reworded(line) for line in lines])

    def _do_legal(self, unit: str) -> None:
        self.page("Legal orders", self.chair.legal(unit or None) or ["None is open to you now."])

    def _do_hint(self, unit: str) -> None:
        self.page("The master would", advice_lines(self.chair.advice(unit or None)))

    def _do_say(self, rest: str) -> None:
        to, _, text = rest.removeprefix("--to ").partition(" ")
        sent, answers = self.chair.say([name for name in to.split(",") if name], text)
        self.changed([])
        self.tell(" ".join(item["text"] for item in answers) or f"Sent to {', '.join(sent)}.")
        if len(answers) > 1:
            self.page("Answers", news_lines(answers))

    def _do_help(self, _: str) -> None:
        forms = [(f"{form.verb} {form.arguments}", form.help) for form in self.forms]
        forms.append(("end --turns N", "End up to N turns, until something needs you."))
        words = [(f"{word} {arguments}", does) for word, (arguments, does) in WORDS.items()]
        lines = self.help()
        for title, rows in (("Orders to type", forms), ("Other words", words)):
            lines += ["", output.paint(title, bold=True)]
            for form, does in rows:
                lines += output.wrap(f"{form.strip():22}  {does}", " " * 24)
        self.page("Help", lines)

    def _do_quit(self, _: str) -> None:
        self.app.exit()
